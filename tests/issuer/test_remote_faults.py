"""Whatever happens to a remote issuer's replies, each draw is logged once, and can be finished."""

import json
import re
import shlex
import signal
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import entropy_mcp
from entropy_mcp import Issuer, specs
from entropy_mcp.issuer import connection
from support.clients import cli, cli_json, http_server, refusal
from support.forge import PICK
from support.servers import HTTP, Running, free_port

FAULTS = "drop", "cut", "html", "drip", "delay", "408", "429", "502", "502 401", "502 404"
COMMANDS = {
    "draw": ("draw", "choose", "ann", "bob"),
    "commit": ("commit", "choose", "ann", "bob"),
    "deal": ("draw", "deal", "ann", "bob", "cy"),
}


class Proxy(Running, ThreadingHTTPServer):
    """Every request reaches the issuer. Each of `faults` then spoils one reply, and `lasting` all the others."""

    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.url, self.faults, self.lasting = target, f"http://127.0.0.1:{self.port}", [], None
        self.has_passed_on = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {"Accept": "application/json", "Content-Type": "application/json"}
        with suppress(Exception):  # either side may have gone
            body = HTTP.post(f"{self.server.target}/mcp", content=request, headers=headers).content
            self.server.has_passed_on.set()
            self._reply(body, self.server.faults.pop(0) if self.server.faults else self.server.lasting)

    def _reply(self, body, fault):
        if fault == "drop":
            return
        if fault == "delay":
            time.sleep(30)
        self.send_response(int(fault) if fault and fault.isdigit() else 200)
        self.end_headers()
        while fault == "drip":
            self.wfile.write(b" ")
            time.sleep(0.05)
        self.wfile.write({"cut": body[: len(body) // 2], "html": b"<html>Sign in</html>"}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy(monkeypatch):
    with http_server() as server, Proxy(server.url) as running:
        monkeypatch.setenv("ENTROPY_ISSUER_URL", running.url)
        monkeypatch.setattr(connection, "_FIRST_PAUSE", 0.01)
        yield running


def attempts(log, topic):
    return Issuer(log).recent(topic=topic)["commitments"]


def finish(stderr):
    assert "Traceback" not in stderr
    return cli_json(*shlex.split(re.search("Finish it with: entropy (.*)", stderr)[1]))


def test_a_passing_fault_is_outlasted(proxy, log, monkeypatch):
    monkeypatch.setattr(connection, "TRY_SECONDS", 1)
    for number, faults in enumerate(FAULTS):
        for name in ["draw"] if faults in ("drip", "delay") else COMMANDS:
            proxy.faults, topic = faults.split(), f"{name}/{number}"
            done = cli(*COMMANDS[name], "--topic", topic, "--json")
            (logged,) = attempts(log, topic)
            assert json.loads(done.stdout)["commitment"]["commitment_id"] == logged["commitment_id"]
            assert (proxy.faults, "not a new draw" in done.output) == ([], False)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_lasting_fault_gives_the_command_that_finishes_the_draw(proxy, log, monkeypatch, name):
    for fault in "drop", "cut", "html", "drip", "502":
        proxy.lasting = fault
        with monkeypatch.context() as patch:
            patch.setattr(connection, "DEADLINE_SECONDS", 0.3)
            failed = cli(*COMMANDS[name], "--topic", fault, code=2)
        proxy.lasting = None
        assert finish(failed.stderr)["commitment"]["topic"]["attempt"] == len(attempts(log, fault)) == 1


def test_a_program_gets_what_finishes_the_draw_and_a_reveal_can_be_repeated(proxy, log, monkeypatch):
    issuer, proxy.lasting = Issuer(), "cut"
    with monkeypatch.context() as patch:
        patch.setattr(connection, "DEADLINE_SECONDS", 0.3)
        error = refusal(issuer.commit, PICK, topic="t", await_challenge=True)
    assert isinstance(error, entropy_mcp.UnfinishedError)
    assert error.held["request_id"] not in f"{error} {error!r}"  # it would give the seed
    proxy.lasting = None
    pending = issuer.commit(PICK, topic="t", await_challenge=True, **error.held)
    proxy.faults = ["drop", "html"]
    assert issuer.reveal(pending, challenge="amber otter").verify(topic="t")
    assert len(attempts(log, "t")) == 1


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs POSIX signals")
@pytest.mark.parametrize("fault", ["delay", "502"])
def test_ctrl_c_in_a_try_or_between_tries(proxy, log, fault):
    proxy.lasting = fault
    command = ["entropy", *COMMANDS["draw"], "--topic", "t"]
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        assert proxy.has_passed_on.wait(60)
        process.send_signal(signal.SIGINT)
        stderr = process.communicate(timeout=60)[1]
    proxy.lasting = None
    assert finish(stderr)["verification"]["valid"]
    assert len(attempts(log, "t")) == 1


@pytest.mark.heavy
def test_a_server_that_is_killed_in_a_beacon_wait_and_comes_back(relay, log):
    port, words = free_port(), [*COMMANDS["draw"], "--topic", "t", "--reveal-at", "+5s", "--json"]
    with http_server(port) as server:
        command = ["env", f"ENTROPY_ISSUER_URL={server.url}", "entropy", *words]
        process = subprocess.Popen(command, stdout=subprocess.PIPE)
        while not (log.exists() and log.read_bytes().endswith(b"\n")):
            time.sleep(0.02)
    time.sleep(5)
    with http_server(port):
        assert json.loads(process.communicate(timeout=120)[0])["verification"]["valid"]
    assert len(attempts(log, "t")) == 1


@pytest.mark.heavy
def test_the_largest_spec_is_revealed_and_a_large_topic_has_its_history():
    with http_server() as server:
        issuer = Issuer(server.url)
        pending = issuer.commit(specs.choose([f"{n:04}" * 261 for n in range(4004)]))
        assert (4 << 20) - 4000 < len(pending.commitment.spec.canonical) < 4 << 20
        assert issuer.reveal(pending).verify()
        for _ in range(3):
            issuer.draw(specs.shuffle(range(40_000)), topic="large")
        assert len(issuer.history("large").attempts) == 3


def test_a_giveaway_whose_topic_was_refused_does_not_block_its_folder(relay, monkeypatch):
    with http_server() as server:
        monkeypatch.setenv("ENTROPY_ISSUER_URL", server.url)
        words = "giveaway", "open", "-", "--reveal-at", "+10m", "-o", "prize", "--topic"
        Issuer().draw(PICK, topic="used")
        assert "already has a draw" in cli(*words, "used", stdin="ann\nbob\n", code=2).output
        cli(*words, "new", stdin="ann\nbob\n")
