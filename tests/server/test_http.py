"""The MCP server over Streamable HTTP, as a real process on loopback."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from filelock import FileLock

from entropy_mcp import call, draw, issuer_key, verify_chain
from support.clients import http_server, post, result, tool_call
from support.forge import PICK

TOKEN = {"Authorization": "Bearer sesame"}
ROLL = {"operation": "int", "params": {"min": 1, "max": 6}, "seed": "s"}
WAIT = tool_call("commitment", {"operation": "draw", "draw_spec": PICK, "reveal_at": "+4s"})


def once_logged(log):
    while not log.exists():
        time.sleep(0.02)


def test_the_token_guards_the_tools_and_nothing_public():
    with http_server(ENTROPY_TOKEN="sesame") as server:
        for given in (
            {},
            *({"Authorization": text} for text in ("Bearer sesam", "Bearer", "Basic sesame", b"Bearer \xe9")),
        ):
            assert post(server, tool_call("random", ROLL), **given).status_code == 401
        assert result(post(server, tool_call("random", ROLL), **TOKEN)) == call("random", ROLL)
        assert httpx.get(f"{server.url}/health").json() == {"status": "ok"}
        assert httpx.get(f"{server.url}/.well-known/entropy-issuer").json() == {"issuer": issuer_key()}


@pytest.mark.parametrize(
    ("setting", "value", "named"), [("ENTROPY_HOST", "0.0.0.0", "ENTROPY_TOKEN"), ("ENTROPY_PORT", "x", "ENTROPY_PORT")]
)
def test_it_refuses_to_start_unsafely(setting, value, named):
    env = os.environ | {setting: value, "ENTROPY_TOKEN": " "}
    done = subprocess.run(["entropy-mcp", "--http"], env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, named in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("bind", ["127.0.0.1", "0.0.0.0"])
def test_host_and_origin_are_checked_on_any_bind(bind):
    with http_server(ENTROPY_HOST=bind, ENTROPY_TOKEN="sesame", ENTROPY_ALLOWED_HOSTS="draws.example") as server:
        for headers, status in [
            ({"Host": "evil.example"}, 421),
            ({"Host": "localhost.evil.example"}, 421),
            ({"Origin": "http://evil.example"}, 403),
            ({"Origin": "null"}, 403),
            ({"Host": "draws.example", "Origin": "https://draws.example"}, 200),
            ({"Origin": server.url}, 200),
        ]:
            assert post(server, tool_call("random", ROLL), **TOKEN, **headers).status_code == status, headers


def test_bad_bodies_get_an_error_and_no_seed_reaches_the_log():
    with http_server() as server:
        held = result(post(server, tool_call("commitment", {"operation": "commit", "draw_spec": PICK})))
        seed = held["seed"]
        request = tool_call(
            "commitment", {"operation": "reveal", "commitment_record": held["commitment"], "seed": seed}
        )
        for body, status in [
            (json.dumps(request)[:-2].encode(), 400),
            (request | {"jsonrpc": "1.0"}, 400),
            (request | {"params": {"name": [seed], "arguments": seed}}, 200),
            (b"[" * 100_000, 400),
            (request | {"padding": "x" * (5 << 20)}, 413),
        ]:
            response = post(server, body)
            assert (response.status_code, "error" in response.json()) == (status, True)
        assert verify_chain(result(post(server, request)))["valid"]
        server.terminate()
        server.wait(60)
        assert seed[:16] not in server.output.read_text()


@pytest.mark.heavy
def test_waits_hold_up_no_other_call(relay, log):
    with http_server() as server, ThreadPoolExecutor() as pool:
        distant = tool_call("commitment", {"operation": "draw", "draw_spec": PICK, "anchor_beacon": True})
        relay.paused = time.time()
        waiting = [pool.submit(post, server, distant) for _ in range(2)]
        once_logged(log)
        assert result(post(server, tool_call("random", ROLL))) == call("random", ROLL)
        assert not any(future.done() for future in waiting)
        relay.paused = None
        assert all(result(future.result())["verification"]["valid"] for future in waiting)


def test_a_locked_log_holds_up_only_the_calls_that_need_it(log):
    draw(PICK)
    with http_server() as server, ThreadPoolExecutor() as pool:
        with FileLock(f"{log}.lock"):
            listing = pool.submit(post, server, tool_call("commitment", {"operation": "list"}))
            for _ in range(10):
                assert result(post(server, tool_call("random", ROLL))) == call("random", ROLL)
            assert httpx.get(f"{server.url}/.well-known/entropy-issuer").json() == {"issuer": issuer_key()}
            assert not listing.done()
        assert result(listing.result())["issuer"] == issuer_key()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("streaming", [False, True])
@pytest.mark.heavy
def test_shutdown_finishes_a_draw_in_flight(relay, log, streaming):
    request = WAIT | {"params": WAIT["params"] | ({"_meta": {"progressToken": 1}} if streaming else {})}
    with http_server() as server, ThreadPoolExecutor() as pool:
        waiting = pool.submit(post, server, request, Accept="application/json, text/event-stream")
        once_logged(log)
        server.terminate()
        reply = json.loads(waiting.result().text.rpartition("\ndata: ")[2])
        assert reply["result"]["structuredContent"]["verification"]["valid"]
        assert ("notifications/progress" in waiting.result().text) == streaming
        assert server.wait(60) == 0
        assert "Traceback" not in server.output.read_text()
