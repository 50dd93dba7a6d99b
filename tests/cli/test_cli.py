"""The `entropy` command."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from entropy_mcp import call, draw
from entropy_mcp.cli import delivery
from support.clients import cli, cli_json, process, saved
from support.forge import NAMES, SHUFFLE, edited


def test_a_receipt_verifies_with_an_empty_home_and_no_network(tmp_path):
    shown = process("entropy", "draw", "shuffle", *NAMES, "-o", "receipt.json")
    order = json.loads(Path("receipt.json").read_text())["reveal"]["outcome"]["shuffled"]
    assert shown.splitlines()[:4] == [f"{place}. {name}" for place, name in enumerate(order, 1)]
    (home := tmp_path / "home").mkdir()
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    unset = dict.fromkeys(["ENTROPY_COMMITMENT_LOG", "ENTROPY_NTP_SERVER", "ENTROPY_BEACON_URL"], "")
    env = unset | {"HOME": str(home), "USERPROFILE": str(home), "TEST_NO_NETWORK": "1"}
    assert "Valid: consistent" in process("entropy", "verify", "receipt.json", env=env)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_verifying_loads_nothing_that_it_does_not_need():
    saved("receipt.json", draw(SHUFFLE))
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    script += "from entropy_mcp.cli.main import main; main(['verify', 'receipt.json'])"
    loaded = set(process(sys.executable, "-c", script).split())
    assert "entropy_core.verify" in loaded
    assert not loaded & {"mcp", "numpy", "scipy", "httpx", "rich", "stamp_mcp", "entropy_mcp.issuer"}


def test_commit_in_one_process_and_reveal_in_another():
    shown = process("entropy", "commit", "shuffle", *NAMES, "-o", "commitment.json")
    command = shlex.split(shown.splitlines()[-1])
    assert command[4] not in Path("commitment.json").read_text()
    assert "not the seed" in cli(*command[1:4], "another", code=2).stderr
    process(*command)
    assert cli_json("verify", command[-1])["valid"]


@pytest.mark.parametrize("options", [(), ("--public",)])
def test_without_a_file_the_last_line_brings_the_receipt_back(options, relay):
    shown = cli("draw", "shuffle", *NAMES, *options).stdout.splitlines()
    command = shlex.split(shown[-1])
    cli(*command[1:])
    assert cli("verify", command[-1]).stdout.splitlines()[:4] == shown[:4]


def test_verify_exits_0_1_or_2():
    result = draw(SHUFFLE)
    cli("verify", saved("good", result), code=0)
    assert "below the level" in cli("verify", "good", "--require", "fair", code=1).stdout
    forged = edited(result, {"reveal.outcome.shuffled.0": "mallory"})
    assert "mallory" not in cli("verify", saved("forged", forged), code=1).stdout
    assert cli_json("verify", saved("other", {"a": 1}), code=2)["error"]["code"] == "unreadable"
    assert "use inspect" in cli("verify", saved("half", result["commitment"]), code=2).stderr
    assert "Cannot read" in cli("verify", "missing", code=2).stderr


@pytest.mark.parametrize("slip", ["--wieghts", "-w", "-1x"])
def test_an_unknown_option_is_never_drawn_as_an_item(slip, log):
    assert "No such option" in cli("draw", "choose", "-1", "0", slip, "3,1", code=2).stderr
    assert not log.exists()
    assert json.loads(cli("spec", "choose", "-1", "--", slip).stdout)["params"] == {"items": ["-1", slip]}


def test_slips_in_a_challenge_draw():
    assert "--from FILE" in cli("commit", "choose", saved("names.json", NAMES), code=2).stderr
    command = shlex.split(cli("commit", "choose", *NAMES, "--await-challenge").stdout.splitlines()[-2])[1:]
    assert "requires an argument" in cli(*command, code=2).stderr
    pasted, receipt = f" {command[1].upper()}\n", command[-2]
    cli("reveal", pasted, *command[2:], "sea-otter")
    cli("verify", receipt, "--id", pasted, "--challenge", "sea-otter", "--require", "fair")
    assert "no --challenge." in cli("verify", receipt, "--id", pasted, "--require", "fair", code=1).stdout
    assert "Use verify" in cli("inspect", receipt).stderr


def test_slips_in_a_public_draw(relay):
    assert "never be fair" in cli("commit", "bytes", "--public", "-o", "c.json").stderr
    record = json.loads(Path("c.json").read_text())
    relay.publish(record)
    cli("reveal", "c.json", "-o", "r.json")
    shown = cli("verify", "r.json", "--id", record["commitment_id"], "--held-since", record["committed_at"]).stdout
    assert "is not 60 seconds before" in " ".join(shown.split())


def test_an_output_file_is_never_overwritten_and_a_bad_path_draws_nothing(log):
    Path("taken").write_text("precious")
    for path in "taken", "missing/receipt.json", ".":
        for verb in "draw", "commit":
            cli(verb, "bytes", "-o", path, code=2)
    assert (Path("taken").read_text(), log.exists()) == ("precious", False)


def test_a_file_that_appears_during_the_draw_loses_neither(monkeypatch):
    monkeypatch.setattr(
        delivery, "check_output", lambda path, *_: path and path.name == "late" and path.write_text("kept")
    )
    shown = cli("draw", "shuffle", *NAMES, "-o", "late", code=2).stdout.splitlines()
    assert Path("late").read_text() == "kept"
    assert cli(*shlex.split(shown[-1])[1:]).stdout.splitlines()[:4] == shown[:4]


def test_text_from_users_prints_as_inert_text():
    names = ["\x1b[2Jwiped", "[bold]x[/bold]", "two\nValid: fair", "\u202eevil", "bell\a\x9b"]
    shown = cli("draw", "shuffle", *names, "-d", "\x1b]0;title\a\rValid: fair", "-o", "r.json").output
    shown += "".join(cli(*words).output for words in [("verify", "r.json"), ("inspect", "r.json"), ("list",)])
    shown += cli("explore", *names).output + cli("random", "shuffle", *names, names[0]).output
    shown += cli("test", saved("labels.json", names * 8), code=1).output + cli("verify", names[0], code=2).output
    assert all(line.isprintable() and not line.startswith("Valid: fair") for line in shown.split("\n"))
    assert "[bold]x[/bold]" in shown
    assert "alice\\u3164" in cli("random", "shuffle", "alice\u3164").stdout


def test_the_verdict_has_the_last_word():
    spoof = " " * 200 + "Valid: fair"
    saved("r.json", draw({"operation": "shuffle", "params": {"items": [spoof]}}, description=spoof))
    for verb, verdict in ("verify", "Valid: consistent"), ("inspect", "Valid: intact"):
        assert cli(verb, "r.json").stdout.rpartition("Valid: ")[2].startswith(verdict[7:])


def test_a_narrow_console_loses_no_result():
    assert "\\u4e2d" in process("entropy", "draw", "shuffle", "\u4e2d", env={"PYTHONIOENCODING": "cp1252"})


@pytest.mark.parametrize(
    ("words", "params"),
    [
        ("int 1 6 -n 3", {"min": 1, "max": 6, "count": 3}),
        ("int -5 -1 -n2", {"min": -5, "max": -1, "count": 2}),
        ("choose -1.5 -2e3 -k 1", {"items": ["-1.5", "-2e3"], "k": 1}),
        ("int --min -5 --max 9007199254740993", {"min": -5, "max": "9007199254740993"}),
        ("bytes 16 --encoding base64", {"count": 16, "encoding": "base64"}),
        ("shuffle 007 1.0", {"items": ["007", "1.0"]}),
        ("choose a b --weights 3,0.5 --alternates 1", {"items": ["a", "b"], "weights": [3, 0.5], "alternates": 1}),
        ("sample normal mean=-1 sd=8 -n 5", {"distribution": "normal", "params": {"mean": -1, "sd": 8}, "n": 5}),
        ("dice 2d6 + 3 -n 2", {"notation": "2d6 + 3", "count": 2}),
        ("lottery 1 9 -k 2 --weights 4:1,5:0.5", {"min": 1, "max": 9, "k": 2, "weights": [[4, 1], [5, 0.5]]}),
        ("split a b c --groups 2", {"items": ["a", "b", "c"], "groups": ["Group 1", "Group 2"]}),
        ("split -n 9 --groups x=2,y=1 --block-sizes 3,6", {"n": 9, "groups": {"x": 2, "y": 1}, "block_sizes": [3, 6]}),
        (
            "match a b c d --apart a,B --forbid c,d",
            {"items": list("abcd"), "apart": [["a", "b"]], "forbid": [["c", "d"]]},
        ),
        ("constrained os=mac,linux -n 4", {"attributes": {"os": {"mac": 1, "linux": 1}}, "n": 4}),
        ("constrained plan=free:3,pro -n 9", {"attributes": {"plan": {"free": 3, "pro": 1}}, "n": 9}),
    ],
)
def test_words_become_the_tools_request(words, params):
    request = {"operation": words.split()[0], "params": params}
    assert cli_json("random", *words.split(), "--seed", "s") == call("random", request | {"seed": "s"})
    assert cli_json("draw", "--spec", saved("spec.json", request))["commitment"]["draw_spec"] == request


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("draw", "Name an operation"),
        ("draw shufle a b", "Did you mean 'shuffle'"),
        ("draw shuffle a b --weights 1,2", "shuffle takes no --weights"),
        ("draw choose ann,bob,cy", "Separate entries with spaces"),
        ("draw shuffle a b -k 4", "shuffle takes no -k"),
        ("draw int 1 6 -n 0", "-n must be at least 1"),
        ("draw choose a b -n 3", "-n plus alternates is 3"),
        ("draw choose a b -k 1 -k 2", "given more than once"),
        ("draw choose a b --topic a --topic b", "given more than once"),
        ("draw dice 4d6kx3", "position 5"),
        ("draw split a b", "Give --groups"),
        ("draw assign a b", "Use split."),
        ("draw match a b c --apart a,b", "too few others"),
        ("draw int 6 1", "must not be above"),
        ("draw int 6", "int MIN MAX"),
        ("draw sample normal sigma=2", "Unknown name 'sigma'"),
        ("draw bytes --topic Prize", "Write 'prize'"),
        ("explore a a", "more than once"),
    ],
)
def test_a_refusal_says_how_to_fix_the_call(words, advice, log):
    assert advice in cli(*words.split(), code=2).stderr
    assert not log.exists()


def test_the_test_command_shows_bars_and_exits_by_its_verdict():
    shown = cli("test", "-", "--min", 1, "--max", 6, stdin="6 6 1 6 6 2 6 3 6 6 " * 4, code=1).stdout
    assert re.search(r"^6 #+\|#+ +28 against 6.7$", shown, re.MULTILINE)
    assert re.search(r"^4  +\| +0 against 6.7$", shown, re.MULTILINE)
    rolls = cli("random", "int", 1, 6, "-n", 100, "--seed", "rolls").stdout
    assert "no evidence of bias" in cli("test", "-", "--min", 1, "--max", 6, stdin=rolls).stdout


def test_explore_is_the_tool():
    state = {"a": {"pulls": 9, "successes": 4}}
    expected = call("explore", {"arms": ["a", "b"], "state": state, "seed": "s"})
    assert cli_json("explore", "a", "b", "--state", json.dumps(state), "--seed", "s") == expected


def test_the_default_log_is_in_the_home_folder(tmp_path):
    env = {"ENTROPY_COMMITMENT_LOG": "", "USERPROFILE" if os.name == "nt" else "HOME": str(tmp_path)}
    key = process("entropy", "issuer", env=env).strip()
    assert json.loads(process("entropy", "draw", "bytes", "--json", env=env))["commitment"]["issuer"] == key
    assert (tmp_path / ".entropy" / "commitments.jsonl").exists()
