"""Relays that are slow, broken or hostile."""

import socketserver
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from entropy_core.documents.beacon import Chain
from entropy_mcp import commit
from entropy_mcp.common.settings import Settings
from entropy_mcp.issuer import Relay
from entropy_mcp.issuer import relay as relay_module
from support.clients import refusal
from support.forge import PICK

OK = b"HTTP/1.0 200 OK\r\n\r\n"


@contextmanager
def answering(start, again=b"", pause=0):
    """A server that sends `start`, and then `again` for as long as anyone listens."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            while self.rfile.readline().strip():
                pass
            with suppress(OSError):
                self.wfile.write(start)
                while again and not stopped.wait(pause):
                    self.wfile.write(again)

    stopped = threading.Event()
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"
        stopped.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        ((OK, b" ", 0.2), "took too long"),
        ((b"HTTP/1.0 200 OK\r\nX: ", b"x", 0.2), "took too long"),
        ((OK, b" " * 65_536), "over 65,536 bytes"),
        ((OK + b"[" * 5000,), "not JSON"),
        ((OK + b'{"round": "1"}',), "not a round"),
        ((b"HTTP/1.0 302 Found\r\nLocation: /elsewhere\r\n\r\n",), "status 302"),
        ((b"not http\r\n\r\n",), "ProtocolError"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_relay_is_given_up_on(reply, problem, monkeypatch, log):
    if "too long" in problem:
        monkeypatch.setattr(relay_module, "DEADLINE_SECONDS", 1)
    with answering(*reply) as url:
        monkeypatch.setenv("ENTROPY_BEACON_URL", url)
        error = refusal(commit, PICK, public=True)
    assert (error.code, problem in error.message, log.exists()) == ("beacon_unavailable", True, False), error


def test_a_wrong_round_is_named(relay):
    relay.alter = lambda _: {"round": 7, "signature": relay.chain.sign(7)}
    assert "round 7, which is the wrong round" in refusal(Relay(relay.url).fetch, Chain(relay.info), 8).message


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:1", "socks4://127.0.0.1:1", "http://[", "http://127.0.0.1:1"])
def test_a_proxy_that_cannot_be_used(relay, monkeypatch, proxy):
    monkeypatch.setenv("ALL_PROXY", proxy)
    assert refusal(commit, PICK, public=True).code == "beacon_unavailable"


def test_the_next_relay_is_tried(relay, monkeypatch):
    with answering(OK, b" ", 0.2) as slow:
        monkeypatch.setenv("ENTROPY_BEACON_URL", f"http://127.0.0.1:1, {slow} {relay.url}/")
        before = time.time()
        assert commit(PICK, public=True)["commitment"]["beacon_anchor"]["round"] > before - relay.info["genesis_time"]


def test_only_the_relays_that_are_set_are_contacted(monkeypatch):
    monkeypatch.setenv("ENTROPY_BEACON_URL", "http://user:sesame@127.0.0.1:1")
    assert Settings.from_env().beacon_urls == ("http://user:sesame@127.0.0.1:1",)
    assert "sesame" not in refusal(commit, PICK, public=True).message
    monkeypatch.setenv("ENTROPY_BEACON_URL", "")
    assert len(Settings.from_env().beacon_urls) == 4
