"""What an operator relies on: readiness, metrics, the request log, and batches."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from click.testing import CliRunner
from filelock import FileLock
from prometheus_client.parser import text_string_to_metric_families

from entropy_mcp import call, draw, issuer_key
from entropy_mcp.main import main
from support.clients import Stdio, bearer, http_server, post, result, tool_call
from support.forge import PICK
from support.servers import HTTP

ROLL = {"operation": "int", "params": {"min": 1, "max": 6}, "seed": "s"}
KEY_ROUTE = "/.well-known/entropy-issuer"
BATCH = [
    tool_call("random", ROLL, "a"),
    {"jsonrpc": "2.0", "method": "notifications/initialized"},
    tool_call("random", ROLL | {"seed": "t"}, 2),
]


def get(server, path, **headers):
    return HTTP.get(server.url + path, headers=headers)


def lines_after_stopping(server):
    server.terminate()
    server.wait(60)
    return [json.loads(line) for line in server.output.read_text().splitlines()]


def test_ready_checks_the_log_and_the_key(log):
    draw(PICK)
    with http_server() as server:
        for path in log, Path(f"{log}.key"):
            whole = path.read_bytes()
            assert get(server, "/ready").status_code == 200
            path.write_bytes(b"")
            assert (get(server, "/ready").status_code, get(server, "/health").status_code) == (503, 200)
            if path != log:
                reply = get(server, KEY_ROUTE)
                assert (reply.status_code, reply.json()["error"]["code"]) == (503, "log_damaged")
                assert str(log.parent) not in reply.text + get(server, "/ready").text
            path.write_bytes(whole)
        assert get(server, "/ready").status_code == 200


def test_public_routes_answer_while_the_log_is_locked(log):
    with http_server(ENTROPY_TOKEN="sesame") as server, ThreadPoolExecutor(60) as pool, FileLock(f"{log}.lock"):
        waiting = [pool.submit(get, server, "/ready") for _ in range(50)]
        for reply in pool.map(lambda _: get(server, KEY_ROUTE, Origin="https://page.example"), range(50)):
            assert (reply.json(), reply.headers["Access-Control-Allow-Origin"]) == ({"issuer": issuer_key()}, "*")
        assert get(server, "/health").status_code == 200
        assert {each.result().status_code for each in waiting} == {503}


def test_metrics_and_the_request_log_count_calls_and_hold_nothing_private():
    with http_server(ENTROPY_TOKEN="sesame") as server:
        request = {"operation": "commit", "draw_spec": PICK, "topic": "private", "description": "private"}
        seed = result(post(server, tool_call("commitment", request), "sesame"))["seed"]
        post(server, tool_call("random", {"operation": "private"}), "sesame")
        post(server, tool_call("private", {}), "sesame")
        post(server, tool_call("random", ROLL), "private")
        get(server, "/private?private")
        assert get(server, "/metrics").status_code == 401
        metrics = get(server, "/metrics", **bearer("sesame")).text
        lines = lines_after_stopping(server)
    counted = {
        (sample.name, sample.labels["tool"], sample.labels.get("code")): sample.value
        for family in text_string_to_metric_families(metrics)
        for sample in family.samples
        if "tool" in sample.labels
    }
    assert counted["entropy_calls_total", "commitment", None] == counted["entropy_calls_total", "random", None] == 1
    assert counted["entropy_errors_total", "random", "invalid_argument"] == 1
    assert counted["entropy_call_seconds_sum", "commitment", None] > 0
    calls = [(line["status"], line["tool"], line["error"]) for line in lines if line.get("path") == "/mcp"]
    assert calls[:2] == [(200, "commitment", None), (200, "random", "invalid_argument")]
    assert (len(calls), calls[3][0]) == (4, 401)
    assert [secret for secret in ("private", "sesame", seed) if secret in metrics + json.dumps(lines)] == []


def test_an_aborted_upload_is_one_line():
    with http_server() as server:
        host, port = server.url.removeprefix("http://").split(":")
        with socket.create_connection((host, int(port))) as client:
            head = f"POST /mcp HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n"
            client.sendall(head.encode() + b"{")
            get(server, "/health")
        assert [line["status"] for line in lines_after_stopping(server) if line.get("path") == "/mcp"] == [None]


def test_serving_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "prometheus_client", None)
    monkeypatch.delitem(sys.modules, "entropy_mcp.service.http", raising=False)
    refused = CliRunner().invoke(main, ["--http"])
    assert (refused.exit_code, "[http]" in refused.output) == (1, True)


def check_batches(ask):
    answers = {reply["id"]: reply["result"]["structuredContent"] for reply in ask(BATCH)}
    assert answers == {"a": call("random", ROLL), 2: call("random", ROLL | {"seed": "t"})}
    for bad in [], [1], [BATCH], BATCH[:1] * 101:
        assert ask(bad)["error"]["code"] == -32600


def test_a_batch_over_http():
    with http_server() as server:
        check_batches(lambda batch: post(server, batch).json())
        assert post(server, BATCH[1:2]).status_code == 202


def test_a_batch_over_stdio():
    with Stdio() as server:

        def ask(batch):
            server.send(batch)
            return json.loads(server.process.stdout.readline())

        check_batches(ask)
