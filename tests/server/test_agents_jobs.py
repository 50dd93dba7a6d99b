"""An agent's jobs over stdio: small results, files, and first tries."""

import csv
import hashlib
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import entropy_mcp
from entropy_core.encoding import compact
from entropy_mcp.common.caller import Caller
from entropy_mcp.server.arguments import repair
from support.clients import Stdio, cli_json, refusal
from support.forge import PICK

ROLL = {"operation": "dice", "params": {"notation": "1d20+5"}}
ROWS = {"path": "rows.csv", "column": "id"}


@pytest.fixture
def server(tmp_path):
    (tmp_path / "shared").mkdir()
    with Stdio(ENTROPY_FOLDER=str(tmp_path / "shared")) as running:
        yield running


def test_thirty_quiet_rolls_and_their_history(server):
    rolls = [
        server.call("commitment", operation="draw", draw_spec=ROLL, topic="game", quiet=True, description=f"roll {n}")
        for n in range(30)
    ]
    assert sum(len(compact(each)) for each in rolls) <= 5000
    code = server.call("commitment", operation="history", topic="game", brief=True)["code"]
    draws = server.call("commitment", operation="verify", code=code)["draws"]
    assert [(row["description"], row["outcome"]["totals"], row["draw_spec"]) for row in draws] == [
        (f"roll {n}", each["outcome"]["totals"], ROLL) for n, each in enumerate(rolls)
    ]
    for options in {}, {"topic": "game", "seed": "mine"}:
        assert refusal(entropy_mcp.draw, ROLL, quiet=True, **options).parameter == "quiet"


def test_a_large_file_in_one_call(server):
    Path("shared/rows.csv").write_text("id,site\n" + "".join(f"row-{n:05},s{n % 4}\n" for n in range(40_000)))
    sample = server.call("random", operation="choose", params={"k": 50}, items_from=ROWS)
    assert (len(set(sample["items"])), len(compact(sample)) < 2000) == (50, True)

    spec = {"operation": "split", "params": {"groups": {"train": 0.8, "dev": 0.1, "test": 0.1}}}
    reply = server.call(
        "commitment", operation="draw", draw_spec=spec, items_from=ROWS | {"strata": "site"}, save_to="split.csv"
    )
    assert len(compact(reply)) < 2000
    assert reply["sha256"] == hashlib.sha256(Path("shared/split.csv").read_bytes()).hexdigest()
    with Path("shared/split.csv").open() as table:
        counts = Counter((row["site"], row["group"]) for row in csv.DictReader(table))
    assert (counts["s3", "dev"], reply["counts"]) == (1000, {"train": 32_000, "dev": 4000, "test": 4000})
    verdict = server.call("commitment", operation="verify", receipt_from=reply["receipt"])
    assert (verdict["valid"], verdict["first_rows"]) == (True, reply["first_rows"])
    again = server.call("commitment", operation="draw", draw_spec=PICK, save_to="split.csv")
    assert "never overwritten" in again["error"]["message"]
    assert len(cli_json("list")["commitments"]) == 1


def test_no_path_leaves_the_folder(server, tmp_path):
    Path("secret.txt").write_text("a\nb\n")
    Path("shared/.env").write_text("a\nb\n")
    Path("shared/names.txt").write_text("ann\nbob\ncy\n")
    Path("shared/out").symlink_to(tmp_path)
    Path("shared/dangling.json").symlink_to(tmp_path / "new.json")

    def said(**arguments):
        return server.call("random", operation="shuffle", **arguments)["error"]["message"]

    for place in "../", f"{tmp_path}/", "out/":
        there, absent = (said(items_from={"path": f"{place}{name}.txt"}) for name in ("secret", "absent"))
        assert there.replace("secret", "absent") == absent
        assert "outside the folder" in said(items_from={"path": "names.txt", "exclude_from": f"{place}secret.txt"})
        assert "outside the folder" in said(items_from={"path": "names.txt"}, save_to=f"{place}new.json")
    assert "no entry" in said(items_from={"path": "names.txt", "exclude": "secret.txt"})
    assert "hidden" in said(items_from={"path": ".env"})
    assert "outside the folder" in said(items_from={"path": "names.txt"}, save_to="dangling.json")
    assert not Path("new.json").exists()
    assert "200 bytes" in said(items_from={"path": "names.txt"}, save_to="x" * 250 + ".csv")
    kept = server.call(
        "random", operation="shuffle", items_from=json.dumps({"path": "names.txt", "exclude": ["Bob"]}), save_to=None
    )
    assert sorted(kept["shuffled"]) == ["ann", "cy"]


def test_the_issuers_key_is_not_in_the_folder(log):
    entropy_mcp.issuer_key()
    with Stdio(ENTROPY_FOLDER=str(log.parent)) as server:
        reply = server.call("random", operation="shuffle", items_from={"path": f"{log.name}.key", "format": "text"})
    assert "outside the folder" in reply["error"]["message"]


def test_files_are_offered_only_with_a_folder(server):
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    offered = compact(server.ask(listing))
    assert ("receipt_from" in offered, len(offered.encode()) < 14_000) == (True, True)
    with Stdio() as plain:
        assert "items_from" not in compact(plain.ask(listing))
        assert "Unknown name" in plain.call("random", operation="shuffle", items_from=ROWS)["error"]["message"]


def test_of_two_phrases_at_once_exactly_one_is_first(another):
    pending = another().commit(PICK, await_challenge=True)

    def first_of(phrase):
        secrets = {"seed": pending.seed, "challenge": phrase}
        return another().backend.reveal(pending.commitment, secrets, Caller()).first_challenge

    with ThreadPoolExecutor(6) as pool:
        (first,) = set(pool.map(first_of, "abcdef"))
    assert first == first_of("a later one") in "abcdef"


@pytest.mark.parametrize(
    ("operation", "tried", "meant"),
    [
        ("choose", {"items": [1], "n": "2"}, {"items": [1], "k": 2}),
        ("dice", {"notation": "d6", "n": 2}, {"notation": "d6", "count": 2}),
        (
            "sample",
            {"distribution": "normal", "mean": 1, "count": 2},
            {"distribution": "normal", "params": {"mean": 1}, "n": 2},
        ),
        (
            "sample",
            {"distribution": "uniform", "min": 1, "max": 2},
            {"distribution": "uniform", "params": {"low": 1, "high": 2}},
        ),
        (
            "records",
            {"fields": [{"distribution": "normal", "sd": 2, "min": 0}]},
            {"fields": [{"distribution": "normal", "params": {"sd": 2}, "min": 0}]},
        ),
        ("choose", {"items": [1], "n": 2, "k": 1}, None),
        ("split", {"items": [1], "k": 2}, None),
        ("dice", {"notation": "4d6", "k": 3}, None),
        ("sample", {"distribution": "gamma", "k": 3}, None),
    ],
)
def test_a_name_that_can_mean_only_one_thing(operation, tried, meant):
    assert repair("random", {"operation": operation, "params": tried}, print)["params"] == (meant or tried)


def test_a_record_under_any_of_its_names(server):
    made = server.call("commitment", operation="commit", draw_spec=PICK, brief=True)
    assert server.call("commitment", operation="inspect", commitment_id=made["commitment_id"])["valid"]
    assert server.call("commitment", operation="inspect", receipt=made["code"])["valid"]
    receipt = server.call("commitment", operation="reveal", receipt=made["code"], seed=made["seed"], brief=True)
    assert server.call("commitment", operation="verify", commitment_record=receipt["code"])["valid"]


def test_messages_that_lead_to_the_right_call():
    assert "Write 'campaign-1'" in refusal(entropy_mcp.draw, PICK, topic="Campaign 1").message
    advice = refusal(entropy_mcp.specs.sample, "normal", min=0).message
    assert ("`records`" in advice, "Did you mean" in advice) == (True, False)


@pytest.mark.parametrize(
    ("text", "values"),
    [("H T T H ", list("HTTH")), ("HTTH", list("HTTH")), ("A, B, B, A, ", list("ABBA")), ("3 1 6 2 ", [3, 1, 6, 2])],
)
def test_a_sequence_as_it_is_typed(text, values):
    as_text, as_list = (entropy_mcp.call("test", {"sequence": each}) for each in ((text * 10).strip(", "), values * 10))
    assert as_text == as_list
