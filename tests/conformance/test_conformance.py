"""The conformance kit passes right implementations, and no others."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from entropy_core.adapter import PROFILES, answer
from entropy_mcp.conformance import cases, runner
from support import ROOT
from support.clients import cli, cli_json
from support.wrong import WRONG

CASES = cases.load()[1]
ONE = next(case for case in CASES if case.get("error") == "invalid_json")


def adapter(reply, profiles=("draws",)):
    """A command that greets properly, and then runs `reply` on each request."""
    Path("adapter.py").write_text(f"""
import json, sys, time
def say(**members): print(json.dumps({{"seq": request["seq"], **members}}), flush=True)
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "start": say(result={{"name": "mock", "profiles": {list(profiles)}}})
    else: {reply}
""")
    return "--", sys.executable, "adapter.py"


def test_the_typescript_implementation_passes_every_profile(node):
    report = runner.run(node("reference/typescript/dist/adapter.mjs"))
    assert (report["claims"], report["failures"]) == (list(PROFILES), [])


@pytest.mark.parametrize("name", WRONG)
@pytest.mark.heavy
def test_a_wrong_implementation_fails_on_the_rule_that_it_breaks(name, monkeypatch):
    citing = [case for case in CASES if WRONG[name][0] in case["rules"]]
    monkeypatch.setattr(runner, "load", lambda: ("", citing))
    report = runner.run([sys.executable, "-m", "support.wrong", name])
    assert not report["passed"]
    assert any("expected" in failure["problem"] for failure in report["failures"])


@pytest.mark.parametrize("change", [{"summary": None}, {"rests_on": []}, {"surprise": 1}])
def test_a_verdict_must_fit_its_schema(change):
    case = next(case for case in CASES if case["op"] == "verify" and case.get("result", {}).get("route"))
    verdict = answer("verify", cases.input_bytes(case), cases.expect_bytes(case))["result"]
    assert cases.judge(case, {"result": verdict}) is None
    assert cases.judge(case, {"result": verdict | change})


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        ("sys.exit(1)", "exited without replying"),
        ("time.sleep(60)", "no reply within 3 seconds"),
        ("print('refused', flush=True)", "not JSON"),
        ("say()", "breaks the protocol"),
        ("say(seq=0, error={'code': 'invalid_json'})", "seq 0, not 1"),
        ("say(error={'code': 'unreadable'})", 'expected the error "invalid_json", got the error "unreadable"'),
        ("say(result={})", "got a result"),
    ],
)
def test_only_a_refusal_for_the_right_reason_passes(reply, problem, monkeypatch):
    monkeypatch.setattr(runner, "load", lambda: ("", [ONE]))
    shown = cli("conformance", "--timeout", 3, *adapter(reply), code=1).stdout
    assert f"FAIL {ONE['id']} ({', '.join(ONE['rules'])})" in shown
    assert problem in shown
    cli("conformance", *adapter("say(error={'code': 'invalid_json', 'message': 'any words'})"), code=0)


def test_the_adapter_sees_no_answer_and_is_restarted_after_a_crash():
    reply = "print(line, end='', file=open('seen', 'a')); sys.exit() if request['seq'] == 50 else say(result={})"
    report = json.loads(cli("conformance", "--json", *adapter(reply, ["receipts"]), code=1).stdout)
    seen = [json.loads(line) for line in Path("seen").read_text().splitlines()]
    assert {name for request in seen for name in request} == {"seq", "op", "data", "expect"}
    assert report["profiles"] == {"receipts": {"passed": 0, "failed": len(seen)}}
    assert report["claims"] == []


def test_a_failure_shows_the_first_difference():
    case = {"op": "random", "result": {"values": [1, 2, 3]}}
    assert cases.judge(case, {"result": {"values": [1, 5, 4]}}) == "result.values.1: expected 2, got 5"
    assert cases.judge(case, {"result": {"values": [True, 2, 3]}}) == "result.values.0: expected 1, got true"
    assert cases.judge(case, {"result": {"values": [1.0, 2, 3]}}) is None


def test_running_no_case_fails_and_a_part_earns_no_claim():
    assert "No case ran" in cli("conformance", *adapter("pass", []), code=1).stdout
    cli("conformance", "--match", "no such case", code=1)
    assert cli_json("conformance", "--match", ONE["id"])["claims"] == []


def test_trouble_with_the_harness_exits_2(monkeypatch, tmp_path):
    assert "Cannot start" in cli("conformance", "--", "no-such-program", code=2).stderr
    assert "start message" in cli("conformance", "--", sys.executable, "-c", "pass", code=2).stderr
    altered = shutil.copytree(ROOT / "vectors", tmp_path / "vectors") / "audits.json"
    altered.write_bytes(altered.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(cases, "DATA", tmp_path)
    assert "does not match its manifest" in cli("conformance", code=2).stderr


@pytest.mark.heavy
def test_the_reference_passes_every_vector_without_the_product():
    script = "import sys; sys.modules['entropy_mcp'] = None; from entropy_core.adapter import main; main()"
    report = runner.run([sys.executable, "-c", script])
    assert (report["claims"], report["failures"]) == (list(PROFILES), [])
