"""The installed commands, on Windows. On Linux, `.ci/wine` runs these tests under wine."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

import entropy_mcp
from entropy_mcp.issuer.stores.file import ledger
from entropy_mcp.service.witness.state import StateFolder
from support import ROOT, missing
from support.clients import Stdio, cli, cli_json, http_server, random, tool_call
from support.forge import PICK
from support.reader import compare, examples
from support.witnesses import witness_process

AWKWARD = ["Ca$$h", "~", "100%%", "%PATH%", "*.txt", "what?", "[w]hat1"]
NAMES = ["Zoë", "李明", "Łukasz", "🎲"]


@pytest.fixture(autouse=True)
def installed(log):
    """With files for the wildcards to find."""
    if not shutil.which("entropy"):
        missing("entropy.exe on the PATH")
    for name in "notes.txt", "what1":
        Path(name).touch()


def run(command, code=0):
    """Run a list of words as a program would, or a line in cmd. Both outputs are redirected."""
    done = subprocess.run(command, shell=isinstance(command, str), input=b"", capture_output=True, timeout=180)
    assert done.returncode == code, done.stdout + done.stderr
    return (done.stdout + done.stderr).decode().replace("\r\n", "\n")


def entropy(*words, code=0):
    return run(["entropy", *words], code)


def printed_command(text):
    return re.search(r"entropy (reveal|giveaway close|prove) .*", text)[0]


@contextmanager
def briefly_open(path):
    """As a virus scanner, a backup or another of our processes would hold it."""
    closing = threading.Timer(1, path.open("rb").close)
    closing.start()
    yield
    closing.join()


def test_the_quick_start_prints_what_the_page_shows(monkeypatch):
    found = examples((ROOT / "docs/quick-start.md").read_text("utf-8"))
    assert len(found) > 3
    for example in found:
        output = ""
        for line in example["code"].replace("\\\n", "").splitlines():
            words = shlex.split(line, comments=True)
            if words[0] == "export":
                monkeypatch.setenv(*words[1].split("=", 1))
            else:
                output += run(subprocess.list2cmdline(words))
        varying = [words.split() for words in re.findall(r"<!-- varies: (.*) -->", example["comments"])]
        compare(example["shown"], output, varying)


def test_entries_and_seeds_are_taken_as_typed():
    drawn = json.loads(entropy("random", "shuffle", *AWKWARD, *NAMES, "--seed", "pa$$word", "--json"))
    assert drawn == random("shuffle", "pa$$word", items=AWKWARD + NAMES)


def test_a_phrase_is_taken_as_typed():
    held = cli_json("commit", "int", 1, 6, "--await-challenge")
    words = "reveal", held["commitment"]["commitment_id"], "--seed", held["seed"], "--challenge", "what?", "--json"
    assert json.loads(entropy(*words))["reveal"]["challenge"] == "what?"


def test_the_server_takes_words_as_typed_and_complains_in_utf_8():
    assert "(Łukasz *.txt)" in run(["entropy-mcp", "Łukasz", "*.txt"], code=2)


def test_redirected_output_is_utf_8():
    run(f"entropy draw shuffle {' '.join(NAMES)} > shown.txt")
    assert all(name in Path("shown.txt").read_text("utf-8") for name in NAMES)
    assert "李明.json" in entropy("verify", "李明.json", code=2)
    assert "█" in entropy("draw", "int", "1", "6", "--qr")


def test_a_printed_reveal_runs_in_cmd():
    held = cli_json("commit", "int", 1, 6, "--await-challenge")
    path = Path("old draws", "held.json")
    path.parent.mkdir()
    path.write_text(json.dumps(held))
    command = printed_command(entropy("reveal", str(path), "--challenge", "red,green"))
    assert r'"old draws\held.json"' in command
    assert '"red,green"' in command
    assert "Receipt saved" in run(command)


def test_a_giveaway(relay):
    Path("entrants.csv").write_text("\n".join(["name", *NAMES]), "utf-8-sig")
    options = "--column", "name", "-k", "4", "--sealed", "--reveal-at", "+1h", "-d", "Café", "-o", "R&D"
    opened = entropy("giveaway", "open", "entrants.csv", *options)
    assert "Café" in Path("R&D/announcement.txt").read_text("utf-8")
    assert b"\r\r" not in Path("R&D/tickets.csv").read_bytes()
    relay.ahead = 3610
    closed = run(printed_command(opened))
    assert all(name in closed and name in Path("R&D/winners.csv").read_text("utf-8-sig") for name in NAMES)
    assert "Confirmed" in entropy("giveaway", "check", "R&D")
    ticket = next(csv.DictReader(Path("R&D/tickets.csv").read_text("utf-8-sig").splitlines()))["link"]
    assert "Valid" in entropy("reveal", ticket)


def test_a_history_and_its_code():
    for _ in range(2):
        cli("draw", "shuffle", *NAMES, "--topic", "team/rota")
    shown = entropy("history", "team/rota", "-o", "history.json")
    assert "李明" in shown
    assert "Valid" in entropy("verify", re.search(r"entropy1\w+", shown)[0])
    assert "Valid" in entropy("verify", "history.json")
    assert "The chain is whole: 2" in run("entropy export | entropy audit -")


def test_a_witnessed_draw(relay, monkeypatch):
    key, issuer = entropy("witness", "key", "--state", "witness").strip(), entropy_mcp.issuer_key()
    with witness_process("witness", issuer) as witness:
        monkeypatch.setenv("ENTROPY_WITNESSES", f"{key} {witness.url}")
        shown = entropy("commit", "int", "1", "6", "--public", "--reveal-at", "+1h", "--witnessed", "--topic", "a/b")
        relay.ahead = 3610
        run(printed_command(shown))
    entropy("verify", "proof-a-b.json", "--issuer", issuer, "--topic", "a/b", "--witness", key, "--require", "fair")


def test_the_server_over_stdio():
    with Stdio() as server:
        drawn = server.call("random", operation="shuffle", params={"items": NAMES}, seed="test")
    assert drawn == random("shuffle", items=NAMES)


def test_a_caller_is_served_over_http_until_revoked(monkeypatch):
    monkeypatch.setenv("ENTROPY_CALLERS", "callers.json")
    token = re.search(r"entropy_\w+", entropy("callers", "add", "hr", "--topics", "hr/"))[0]
    call = tool_call("commitment", {"operation": "draw", "draw_spec": PICK, "topic": "hr/rota"})
    with http_server() as server, httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=60) as client:
        assert "reveal" in client.post(f"{server.url}/mcp", json=call).json()["result"]["structuredContent"]
        entropy("callers", "revoke", "hr")
        assert client.post(f"{server.url}/mcp", json=call).status_code == 401


def test_a_name_that_no_file_can_have_is_refused_before_the_draw(log):
    assert "on Windows" in cli("draw", "int", 1, 6, "-o", "draw-18:00.json", code=2).stderr
    assert not log.exists()


def test_a_draw_while_the_key_is_open(log):
    cli("draw", "int", 1, 6)
    key = Path(f"{log}.key")
    with briefly_open(key):
        cli("draw", "int", 1, 6)
    assert json.loads(key.read_bytes())["sequence"] == 2


def test_the_log_is_archived_and_retired_while_it_is_open(log, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_RECORDS", 1)
    cli("commit", "int", 1, 6)
    with briefly_open(log):
        cli("commit", "int", 1, 6)
    assert cli_json("audit")["commitments"] == 2
    with briefly_open(log):
        cli("issuer", "--new")
    assert not log.exists()


def test_a_caller_is_added_while_the_file_is_open(monkeypatch):
    monkeypatch.setenv("ENTROPY_CALLERS", "callers.json")
    cli("callers", "add", "hr", "--all-topics")
    with briefly_open(Path("callers.json")):
        cli("callers", "add", "sales", "--all-topics")
    assert len(cli_json("callers", "list")["callers"]) == 2


def test_a_witness_saves_while_its_state_is_open():
    folder = StateFolder(Path("witness"))
    folder.key()
    with briefly_open(Path("witness/witness.json")), folder.held() as state:
        state.trees["origin"] = 1, bytes(32)
        folder.save(state)
    with folder.held() as state:
        assert state.latest("origin") == (1, bytes(32))


def test_draws_from_several_processes_while_the_key_is_being_read():
    key = entropy_mcp.issuer_key()
    signer = entropy_mcp.Issuer().backend.services.signer
    script = f"import entropy_mcp\nfor _ in range(40): entropy_mcp.Issuer().draw({PICK!r})"
    with ThreadPoolExecutor() as pool:
        drawing = [pool.submit(run, [sys.executable, "-c", script]) for _ in range(2)]
        while not all(each.done() for each in drawing):
            assert signer.read().key.public == key
            time.sleep(0.001)
    assert [each.result() for each in drawing] == ["", ""]
    report = cli_json("audit")
    assert (report["whole"], report["commitments"]) == (True, 80)
