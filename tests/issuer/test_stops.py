"""However a call ends, a logged commitment's seed is not lost, and a stopped call notes no reveal."""

import json
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp.common.caller import Caller
from entropy_mcp.issuer.stores.file import ledger
from support.clients import Stdio, cli, cli_json, refusal, tool_call
from support.forge import PICK

linux = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs POSIX signals and /dev/full")


def once_logged(log):
    while not (log.exists() and log.read_bytes().endswith(b"\n")):
        time.sleep(0.002)


def heed_signals():
    """The tests may have been started under nohup, or in the background."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def finish(stderr):
    assert "Traceback" not in stderr
    return cli_json(*shlex.split(re.search("Finish it with: entropy (.*)", stderr)[1]))


def test_an_odd_item_cannot_break_the_warnings():
    spec = {"operation": "shuffle", "params": {"items": [{"wei": 10**20, "share": 0.5}] * 2}}
    with Stdio() as server:
        reply = server.ask(tool_call("commitment", {"operation": "commit", "draw_spec": spec}))["result"]
    assert ("seed" in reply["structuredContent"], "duplicate" in reply["structuredContent"]["notices"][0]) == (
        True,
        True,
    )


@linux
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_in_a_beacon_wait(relay, log, stop):
    command = ["entropy", "draw", "bytes", "--reveal-at", "+20s"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_signals) as running:
        once_logged(log)
        running.send_signal(getattr(signal, stop))
        stderr = running.stderr.read()
    assert (running.returncode, len(entropy_mcp.audit()["unrevealed"])) == (2, 1)
    relay.ahead = 60
    assert finish(stderr)["verification"]["valid"]


@linux
@pytest.mark.parametrize("verb", ["commit", "draw"])
def test_ctrl_c_just_after_a_long_list_is_logged(log, verb):
    Path("names.txt").write_text("".join(f"name {number}\n" for number in range(100_000)))
    command = ["entropy", verb, "shuffle", "--from", "names.txt", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed_signals) as running:
        once_logged(log)  # it cannot end yet, since nothing is reading its output
        running.send_signal(signal.SIGINT)
        _, stderr = running.communicate()
    assert running.returncode == 2, stderr
    assert finish(stderr.decode())["verification"]["valid"]


@linux
@pytest.mark.parametrize("words", ["commit bytes", "commit bytes --json", "draw bytes", "draw bytes --brief"])
def test_a_full_standard_output(words):
    done = subprocess.run(f"entropy {words} > /dev/full", shell=True, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert finish(done.stderr)["verification"]["valid"]


@linux
def test_with_nowhere_to_print_the_seed_goes_to_a_private_file(log):
    assert subprocess.run("entropy commit bytes >&- 2>/dev/null", shell=True).returncode == 2
    assert not log.exists()
    assert subprocess.run("entropy commit bytes > /dev/full 2>&1", shell=True).returncode == 2
    (kept,) = Path().glob("unfinished-*.json")
    assert kept.stat().st_mode & 0o777 == 0o600
    assert cli_json("reveal", kept)["verification"]["valid"]


@pytest.mark.parametrize("written", [False, True])
def test_an_interrupt_in_the_write_hands_over_only_what_is_stored(monkeypatch, written):
    def interrupted(*arguments, write=ledger.write_durably, **options):
        if written:
            write(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises((KeyboardInterrupt, entropy_mcp.EntropyError)) as caught:
        patch.setattr(ledger, "write_durably", interrupted)
        entropy_mcp.commit(PICK, topic="t")
    assert bool(getattr(caught.value, "held", None)) == written
    assert entropy_mcp.commit(PICK, topic="t")["commitment"]["topic"]["attempt"] == 1 + written


@pytest.mark.heavy
def test_a_cancelled_draw_stops_and_can_be_finished(relay, log):
    with Stdio() as server:
        server.send(tool_call("commitment", {"operation": "draw", "draw_spec": PICK, "reveal_at": "+3s"}, "slow"))
        once_logged(log)
        server.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": "slow"}})
        record = json.loads(log.read_bytes())
        while relay.latest() < record["beacon_anchor"]["round"] + 1:
            time.sleep(0.1)
        assert [row["revealed"] for row in server.call("commitment", operation="list")["commitments"]] == [False]
        assert server.call("commitment", operation="reveal", commitment_id=record["commitment_id"])["verification"][
            "valid"
        ]


@pytest.mark.parametrize(
    "phrase", ["good luck \u2764\ufe0f", "it's  $HOME `x` \\n!", "two\nlines", "-5", " ", "caf\u00e9"]
)
def test_a_printed_command_reproduces_the_draw(phrase):
    held = entropy_mcp.commit({"operation": "bytes"}, await_challenge=True)
    shown = cli("reveal", "-", "--challenge", phrase, stdin=json.dumps(held)).stdout.splitlines()
    assert shown[-1].isascii()
    assert cli(*shlex.split(shown[-1])[1:]).stdout.splitlines()[0] == shown[0]


def test_a_short_receipt_cannot_ask_for_a_long_draw(monkeypatch):
    spec = {
        "operation": "sample",
        "params": {"distribution": "binomial", "params": {"trials": 1e15, "p": 0.5}, "n": 10**6},
    }
    receipt = entropy_mcp.draw(PICK)
    receipt["commitment"]["draw_spec"] = spec
    monkeypatch.setattr(entropy_mcp.DrawSpec, "draw", None)
    assert entropy_mcp.verify_chain(receipt)["checks"]["outcome_reproducible"] is False


def test_long_work_reports_progress_and_can_be_stopped():
    heard = []

    def progress(step):
        heard.append(step)
        if len(heard) == 2:
            raise entropy_mcp.EntropyError("interrupted", "Enough.")

    spec = {"operation": "sample", "params": {"distribution": "poisson", "params": {"rate": 1e15}, "n": 10**6}}
    assert refusal(entropy_mcp.call, "random", spec, Caller(on_progress=progress)).code == "interrupted"
    assert 0 < heard[0][0] < heard[1][0] < heard[1][1]


@pytest.mark.heavy
def test_the_server_bounds_work_by_cost(log):
    def binomials(trials):
        params = {"distribution": "binomial", "params": {"trials": trials, "p": 0.5}, "n": 10_000}
        return {"operation": "sample", "params": params}

    with Stdio() as server:
        assert len(server.call("random", **binomials(100))["samples"]) == 10_000
        assert "random words" in server.call("random", **binomials(1e15))["error"]["message"]
        code = entropy_mcp.commit(binomials(1e15), seed="s", brief=True)["code"]
        assert (
            server.call("commitment", operation="reveal", commitment_id=code, seed="s")["error"]["code"]
            == "limit_exceeded"
        )
        assert (
            "JSON values"
            in server.call("random", operation="shuffle", params={"items": [[]] * 900_000})["error"]["message"]
        )


@linux
@pytest.mark.parametrize("output", ["--table a.csv", "--table a.xlsx", "-o a.json"])
def test_a_limit_on_the_size_of_files_loses_no_result(output):
    command = f"ulimit -f 20; exec entropy draw int 1 1000000000 -n 20000 {output}"
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True, timeout=120)
    assert (done.returncode, "Traceback" in done.stderr, "cannot save" in done.stderr) == (2, False, True)
    assert (len(done.stdout.splitlines()) > 20_000, list(Path().glob("a.*"))) == (True, [])
