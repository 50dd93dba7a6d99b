"""The log, and what is done to it by accident."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp import audit, commit, draw, reveal
from entropy_mcp.issuer import KeyFile
from entropy_mcp.issuer.stores.file import ledger as log_module
from support import forge
from support.clients import cli, level, random, refusal
from support.forge import PICK, SHUFFLE
from support.requests import places, replaced


def rows(**filters):
    return entropy_mcp.call("commitment", {"operation": "list", **filters})["commitments"]


def reveals(held):
    return reveal(held["commitment"]["commitment_id"], seed=held["seed"])["verification"]["valid"]


def test_no_seed_is_ever_stored_and_files_are_private(log):
    request_id = forge.sha("request")
    derived = [request_id, commit(PICK, request_id=request_id)["seed"], draw(PICK, topic="t")["reveal"]["seed"]]
    seeds = [
        *derived,
        draw(PICK)["reveal"]["seed"],
        commit(PICK)["seed"],
        draw(PICK, seed="my secret")["reveal"]["seed"],
    ]
    for path in log.parent.iterdir():
        assert not any(secret in path.read_bytes() for seed in seeds for secret in (seed.encode(), bytes.fromhex(seed)))
        assert b"my secret" not in path.read_bytes()
        assert os.name != "posix" or stat.S_IMODE(path.stat().st_mode) == 0o600, path
    assert os.name != "posix" or stat.S_IMODE(log.parent.stat().st_mode) == 0o700


def test_a_commitment_is_on_disk_before_any_outcome(log, monkeypatch):
    events, fsync, outcome = [], os.fsync, entropy_mcp.DrawSpec.draw
    monkeypatch.setattr(os, "fsync", lambda file: (fsync(file), events.append(os.fstat(file))))
    monkeypatch.setattr(entropy_mcp.DrawSpec, "draw", lambda *given: events.append(None) or outcome(*given))
    draw(PICK)
    assert any(os.path.samestat(synced, log.stat()) and synced.st_size for synced in events[: events.index(None)])


def test_revealing_twice_gives_the_same_outcome():
    held = commit(SHUFFLE)
    first, second = (reveal(held["commitment"], seed=held["seed"]) for _ in "12")
    assert first["outcome"] == second["outcome"]


def test_list_is_newest_first_and_filters():
    draw(PICK, topic="a", description="d" * 500)
    middle = commit(PICK, topic="b")["commitment"]
    commit(PICK, topic="a", await_challenge=True)
    assert [(row["sequence"], row["revealed"]) for row in rows()] == [(3, False), (2, False), (1, True)]
    assert [row["topic"]["attempt"] for row in rows(topic="a")] == [2, 1]
    assert [row["sequence"] for row in rows(since=middle["committed_at"], limit=2)] == [3, 2]
    assert (rows(since="9999-01-01"), len(rows(since="2020-01-01"))) == ([], 3)
    assert refusal(rows, since="yesterday").parameter == "since"


def test_rotation_keeps_everything(log, monkeypatch):
    monkeypatch.setattr(log_module, "MAX_RECORDS", 3)
    held = [commit(PICK, topic="t") for _ in range(8)]
    assert all(map(reveals, held))
    files = [log, *log.parent.glob("*.archive-*")]
    assert sorted(len(path.read_bytes().splitlines()) for path in files) == [1, 3, 3, 3, 3, 3]
    assert (audit()["whole"], audit()["repeated_topics"]) == (True, {"t": 8})
    Path(f"{log}.archive-000002").unlink()
    assert refusal(commit, PICK).code == "log_damaged"
    assert reveals(held[-1])


@pytest.mark.parametrize("cut", [1, 9, 200, -2])
def test_a_torn_last_line_is_set_aside(log, cut):
    first = commit(PICK)
    torn = log.read_bytes()[:cut]
    with log.open("ab") as file:
        file.write(torn)
    assert commit(PICK)["commitment"]["sequence"] == 2
    assert [json.loads(line)["sequence"] for line in log.read_bytes().splitlines()] == [1, 2]
    assert Path(f"{log}.torn").read_bytes() == torn + b"\n"
    assert reveals(first)
    assert audit()["whole"]


def test_a_whole_record_that_lost_only_its_newline_is_kept(log):
    first = commit(PICK)
    log.write_bytes(log.read_bytes().rstrip())
    assert reveals(commit(PICK))
    assert reveals(first)
    assert audit()["commitments"] == 2


def test_lines_of_other_programs_are_left_alone(log):
    foreign = [b'{"commitment_id": "theirs", "seed": "x"}\n', b"\xff not json\n\n[1]\n", b"no newline"]
    log.parent.mkdir()
    for text in foreign:
        with log.open("ab") as file:
            file.write(text)
        assert reveals(commit(PICK))
    assert all(text in log.read_bytes() for text in foreign)
    assert (audit()["whole"], audit()["commitments"]) == (True, 3)


@pytest.mark.parametrize("content", [None, b"", b"garbage" * 999, "older"], ids=["gone", "empty", "garbage", "older"])
def test_the_index_is_only_a_cache(log, content):
    index, first = Path(f"{log}.index"), commit(PICK, topic="t")
    older = index.read_bytes()
    draw(PICK, topic="t")
    index.unlink()
    if content is not None:
        index.write_bytes(older if content == "older" else content)
    assert entropy_mcp.Issuer(log).commit(PICK, topic="t").commitment.topic.attempt == 3
    assert [row["revealed"] for row in rows()] == [False, True, False]
    assert reveals(first)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"alice", b"alicf"), (b'"sequence":1', b'"sequence":[]'), (b'"signature":"', b'"signature":"0'), (b"{", b"?")],
)
def test_a_damaged_log_stops_commitments_until_it_is_restored(log, old, new):
    receipt, later = draw(PICK), commit(PICK)
    whole = log.read_bytes()
    log.write_bytes(whole.replace(old, new, 1))
    assert refusal(commit, PICK).code == "log_damaged"
    assert reveals(later)
    assert (level(receipt), len(random("bytes")["bytes"])) == ("consistent", 64)
    log.write_bytes(whole)
    assert commit(PICK)["commitment"]["sequence"] == 3


@pytest.mark.parametrize("content", [None, b"", b'{"schema": "entropy/v1/key"}', "another"])
def test_a_lost_or_wrong_key_is_never_replaced_in_silence(log, content):
    held, key = commit(PICK), Path(f"{log}.key")
    key.unlink()
    if content == "another":
        KeyFile(key).create()
    elif content is not None:
        key.write_bytes(content)
    assert refusal(commit, PICK).code == "log_damaged"
    assert reveals(held)


def test_a_new_key_keeps_the_old_commitments(log):
    old = commit(PICK, topic="t")
    key = cli("issuer", "--new").stdout.strip()
    new = commit(PICK, topic="t")["commitment"]
    assert (new["issuer"], new["sequence"], new["topic"]["attempt"]) == (key, 1, 1)
    assert key != old["commitment"]["issuer"]
    assert reveals(old)


def test_the_local_audit_knows_where_the_log_should_end(log):
    commit(PICK)
    shutil.copy(log, "older")
    commit(PICK)
    shutil.copy("older", log)
    assert "last id" in cli("audit", code=1).stdout


def test_an_error_after_logging_carries_the_commitment_and_seed(monkeypatch):
    def fail(*_):
        raise OSError(5, "Input/output error")

    entropy_mcp.issuer_key()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", fail)
        error = refusal(commit, PICK)
    assert error.code == "log_unavailable"
    assert reveals(error.as_json())
    assert commit(PICK)["commitment"]["sequence"] == 2


@pytest.mark.parametrize("odd", [[], {}, 2**70, "\ud800", None])
def test_a_record_of_the_wrong_shape_is_damage_and_no_crash(log, odd):
    record = draw(PICK, topic="t")["commitment"]
    note = json.loads(log.read_text().splitlines()[1])
    lines = [replaced(record, path, odd) for path in places(record)] + [note | {"commitment_id": odd}]
    if odd in ([], {}):  # and with a signature that holds
        lines += [forge.seal(forge.commit() | {name: odd}) for name in ("description", "sequence", "committed_at")]
    for line in lines:
        log.write_text(json.dumps(line) + "\n")
        Path(f"{log}.index").unlink(missing_ok=True)
        if line != record:
            assert refusal(draw, PICK).code == "log_damaged"


def _edit_the_list(log):
    log.write_bytes(log.read_bytes().replace(b"alice", b"alicf"))


def _drop_the_list(log):
    log.write_text(json.dumps(forge.omit(json.loads(log.read_text()), "draw_spec")) + "\n")


DAMAGE = {
    "an edited list": (_edit_the_list, "intact"),
    "no list": (_drop_the_list, "intact"),
    "no key": (lambda log: Path(f"{log}.key").unlink(), "key"),
    "an empty key": (lambda log: Path(f"{log}.key").write_text(""), "key"),
    "another key": (lambda log: KeyFile(f"{log}.key").create(), "issuer"),
    "no log": (lambda log: log.unlink(), "last_id"),
}


@pytest.mark.parametrize(("damage", "check"), DAMAGE.values(), ids=DAMAGE)
def test_audit_and_export_report_whatever_stops_a_draw(log, damage, check):
    commit(PICK)
    assert (cli("export").stderr, audit()["whole"]) == ("", True)
    damage(log)
    assert refusal(draw, PICK).code == "log_damaged"
    assert audit()["fault"]["check"] == check
    assert "Not whole" in cli("audit", code=1).stdout
    assert "Warning: This export may be incomplete" in cli("export").stderr


def test_a_strict_audit_fails_on_a_second_try():
    held = commit(PICK, await_challenge=True)
    words = "reveal", held["commitment"]["commitment_id"], "--seed", held["seed"], "--challenge"
    assert cli(*words, "one").stderr == cli(*words, "one").stderr == ""
    cli("audit", "--strict")
    assert "also revealed with another phrase" in cli(*words, "two").stderr
    cli("audit")
    cli("audit", "--strict", code=1)
    cli("issuer", "--new")
    draw(PICK, topic="t")
    cli("audit", "--strict")
    draw(PICK, topic="t")
    cli("audit", "-", "--strict", stdin=cli("export").stdout, code=1)


def test_a_line_from_a_later_version_stops_new_commitments(log):
    first = commit(PICK)
    with log.open("a") as file:
        file.write(json.dumps({"schema": "entropy/v2/commitment", "sequence": 2}) + "\n")
    assert refusal(draw, PICK).code == refusal(audit).code == "unsupported"
    assert reveals(first)


def test_reading_makes_no_key(log):
    assert entropy_mcp.call("commitment", {"operation": "list"}) == {"issuer": None, "commitments": []}
    for words in ["list"], ["export"], ["audit"]:
        cli(*words)
    cli("history", "t", code=2)
    assert not log.parent.exists()


def test_a_reveal_from_a_retired_log_is_noted_there():
    held, drawn = commit(PICK), draw(PICK, topic="t")
    _, folder = entropy_mcp.new_issuer()
    assert reveals(held)
    assert reveal(drawn["commitment"]["commitment_id"])["outcome"] == drawn["outcome"]
    assert entropy_mcp.Issuer(Path(folder, "commitments.jsonl")).audit()["unrevealed"] == []
