"""What has two readings is asked about, what is innocent is not, and a replay is only warned."""

import csv
import json
import re
from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp import specs
from entropy_mcp.giveaway.prizes import require_one_reading
from support import ROOT
from support.clients import Stdio, cli, cli_json, refusal

CASES = json.loads((ROOT / "tests/list-cases.json").read_bytes())
QUESTIONS = {
    "heading": "header",
    "total": "looks like a total",
    "cell_error": "shows the error|too narrow",
    "counts": "--as-chances",
    "duplicates": "more than once",
    "addresses": "email addresses",
}


def from_file(text, name="list.csv"):
    Path(name).write_text(text, "utf-8")
    return "--from", name


def params(*words):
    return cli_json("draw", *words)["commitment"]["draw_spec"]["params"]


def asked(*words):
    return cli("draw", *words, code=2).stderr


@pytest.mark.parametrize("case", CASES["lists"], ids=lambda case: "/".join(case["lines"]))
def test_the_lists_that_the_draw_page_also_reads(case, log):
    words = "choose", *from_file("\n".join(case["lines"]), "list.txt")
    if case["asks"] is None:
        assert params(*words) == {"items": case["lines"]}
        return
    assert re.search(QUESTIONS[case["asks"]], asked(*words))
    assert not log.exists()
    if "chances" in case:
        answered = params(*words, "--as-chances")
        assert dict(zip(answered["items"], answered["weights"], strict=True)) == case["chances"]
        assert params(*words, "--as-typed") == {"items": case["lines"]}


@pytest.mark.parametrize("case", CASES["prizes"], ids=lambda case: case["text"])
def test_the_prizes_that_the_draw_page_also_reads(case):
    if case["asks"]:
        assert "two readings" in refusal(require_one_reading, case["text"]).message
    else:
        assert require_one_reading(case["text"]) is None


def test_a_replay_a_repeat_and_a_reveal_are_not_asked(monkeypatch):
    source = from_file("Staff\nAnn x2\nBob\nBob\nTotal: 3\n", "list.txt")
    question = asked("choose", *source)
    assert all(flag in question for flag in ("--no-header", "--last-row", "--as-chances", "--keep-duplicates"))
    replay = cli("random", "choose", *source, "--seed", "s")
    assert "Warning: Line 1, 'Staff'" in replay.stderr
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("entropy_mcp.lists.questions.about", lambda *arguments: [])
        drawn = cli_json("draw", "choose", *source, "--request-id", "r")
        held = cli_json("commit", "choose", *source)
    assert cli_json("draw", "choose", *source, "--request-id", "r")["outcome"] == drawn["outcome"]
    assert asked("choose", *source, "--request-id", "another") == question
    cli("reveal", held["commitment"]["commitment_id"], "--seed", held["seed"], *source, "--table", "out.csv")
    assert Path("out.csv").read_text().count("\n") == 6


@pytest.mark.parametrize("groups", ["0.7,0.3", "70,30", "50,50", "70%,30%", "a:2,b:1", "a,b=0.2"])
def test_shares_are_not_taken_for_names(groups):
    assert "train=80%" in asked("split", "-n", 10, "--groups", groups)


def test_percentages_must_cover_everyone():
    assert "add up to 90%" in asked("split", "-n", 10, "--groups", "a=70%,b=20%")


@pytest.mark.parametrize(
    ("groups", "sizes"),
    [("a=70%,b=30%", [7, 3]), ("a=0.7,b=0.3", [7, 3]), ("2024,2025", [5, 5]), ("0,1", [5, 5]), ("9:00,9:30", [5, 5])],
)
def test_groups_that_say_what_they_mean(groups, sizes):
    assert list(cli_json("random", "split", "-n", 10, "--groups", groups)["counts"].values()) == sizes


def records(**kind):
    return {"operation": "records", "params": {"fields": [{"name": "x", **kind}]}}


def uniform(low, high, decimals, **more):
    return records(distribution="uniform", params={"low": low, "high": high}, decimals=decimals, **more)


def unique_cases(first, second):
    cases = {
        name: {"min": low, "max": high, "unique": True} for name, (low, high) in zip("ab", (first, second), strict=True)
    }
    fields = [{"name": "kind", "one_of": ["a", "b"]}, {"name": "id", "given": "kind", "cases": cases}]
    return {"operation": "records", "params": {"fields": fields}}


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (specs.split(10, ["a=0.8", "b=0.2"]).to_dict(), "taken as a name"),
        (specs.split(7, size=2).to_dict(), "one of the 7 alone"),
        (records(alphabet="a-f0123", length=4), "Write abcdef"),
        (records(min=0.0, max=5.0), "only whole numbers"),
        (uniform(1, 5, 0), "half as often"),
        (uniform(0, 1, 1), "low -0.05, high 1.05"),
        (uniform(0.001, 99.999, 2), "outside"),
        (records(distribution="normal", params={"mean": 40}, min=18, max=90), "Give its sd"),
        (unique_cases((1, 9), (9, 20)), "could share a value"),
    ],
)
def test_a_spec_that_does_not_say_what_was_meant(spec, cause, log):
    assert cause in refusal(entropy_mcp.call, "random", spec).message
    assert cause in refusal(entropy_mcp.draw, spec).message
    assert cause in asked("--spec", json.dumps(spec))
    assert not log.exists()
    assert cause in entropy_mcp.call("random", spec | {"seed": "s"})["notices"][0]


@pytest.mark.parametrize(
    "spec",
    [
        specs.split(8, size=2).to_dict(),
        specs.split(7, size=3).to_dict(),
        records(alphabet="ABCxyz0123456789-_", length=4),
        records(min=0, max=1),
        uniform(1, 100, 2),
        uniform(-0.05, 1.05, 1, min=0, max=1),
        uniform(0.001, 99.999, 2, min=0.001, max=99.999),
        records(distribution="normal", params={"mean": 40, "sd": 9}, min=18.0, max=90.0),
        unique_cases((1, 9), (10, 20)),
    ],
)
def test_a_spec_that_is_innocent_or_follows_the_advice(spec):
    assert "notices" not in entropy_mcp.call("random", spec)


def test_pulls_with_no_reward_are_not_failures():
    request = {"arms": ["a", "b"], "state": {"a": {"pulls": 10}}}
    assert "no reward" in refusal(entropy_mcp.call, "explore", request).message
    assert entropy_mcp.call("explore", request | {"state": {"a": {"pulls": 10, "successes": 0}, "b": {"pulls": 0}}})


def test_quotation_marks_swallow_no_row():
    loose = from_file('id\tsize\na\t"big\nb\tsmall\nc\t5"\nd\ttiny\n', "loose.tsv")
    words = "shuffle", *loose, "--column", "id"
    assert "line 2" in asked(*words)
    assert params(*words, "--quotes", "text")["items"] == list("abcd")
    assert params(*words, "--quotes", "csv")["items"] == list("ad")
    assert params("shuffle", *from_file('id\tsays\na\t"no" twice\nb\tyes\n', "a.tsv"), "--column", "id")["items"] == [
        "a",
        "b",
    ]
    leading = "shuffle", *from_file('id,says\na,"no" twice\nb,yes\n'), "--column", "id"
    assert "--quotes text" in asked(*leading)
    assert params(*leading, "--quotes", "text")["items"] == ["a", "b"]
    assert params("shuffle", *from_file('id,note\na,"two\nlines"\nb,one\n'), "--column", "id")["items"] == ["a", "b"]


def test_headings_between_rows():
    words = "match", *from_file("name,room,year\nJuniors,,\nAnn,a,1\nBob,b,1\nSeniors,,\nCy,c,5\n"), "--column", "name"
    assert "'Juniors' (line 2), 'Seniors' (line 5)" in asked(*words)
    assert params(*words, "--heading-rows", "skip")["items"] == ["Ann", "Bob", "Cy"]
    assert len(params(*words, "--heading-rows", "include")["items"]) == 5
    optional = from_file("name,partner\nAnn,\nBob,Cy\nCy,Bob\nDee,\nEve,Fay\nFay,Eve\n")
    assert len(params("match", *optional, "--column", "name", "--apart", "partner")["items"]) == 6


@pytest.mark.parametrize("lines", ["UNDER 9\nAnn\nBob\n\nOVER 9\nCy\nDee", "Young:\nAnn\nBob\nOld:\nCy\nDee"])
def test_headings_in_a_plain_list(lines):
    words = "shuffle", *from_file(lines, "a.txt")
    assert "head" in asked(*words)
    assert params(*words, "--heading-rows", "skip")["items"] == ["Ann", "Bob", "Cy", "Dee"]
    assert len(params("shuffle", *from_file("IBM\nAnn\n\nBob\nCy", "a.txt"))["items"]) == 4


@pytest.mark.parametrize("entry", ["Fay x3 (paid)", "2x Fay", "Fay (4)", "Fay 4"])
def test_a_count_that_is_not_read_is_not_dropped(entry):
    assert entry in asked("choose", "Ann x3", entry, "--as-chances")
    assert params("choose", "Ann x3", "@fay99", f"{entry} x1", "--as-chances")["weights"] == [3, 1, 1]


def test_an_entry_in_two_parts_is_asked_about_and_then_shown():
    words = "shuffle", *from_file("id,tier\na,1\nb,1\na,2\nc,2\n"), "--column", "id", "--tiers", "tier"
    assert "'a' is in the list more than once (lines 2, 4)" in asked(*words)
    assert "in more than one part" in cli("draw", *words, "--keep-duplicates", "-o", "kept.json").stderr
    assert "In more than one part: a" in cli("verify", "kept.json").stdout
    assert "duplicate" in cli("draw", "shuffle", "ace", "ace", "king").stderr


def test_a_users_rows_stay_together_though_their_labels_differ():
    rows = "".join(f"u{n % 10},{'pos' if n % 3 else 'neg'}\n" for n in range(25))
    words = "split", *from_file(f"who,label\n{rows}"), "--column", "who", "--strata", "label", "--groups", "a=80%,b=20%"
    assert "--merge-duplicates" in asked(*words)
    cli("draw", *words, "--merge-duplicates", "--table", "out.csv")
    with Path("out.csv").open() as table:
        assert len({(row["who"], row["group"]) for row in csv.DictReader(table)}) == 10


def test_rows_go_by_number_where_no_column_names_them():
    source = from_file(",words,label\n0,x,pos\n1,x,pos\n2,y,neg\n3,z,neg\n")
    assert params("split", *source, "--strata", "label", "--groups", 2)["items"] == [1, 2, 3, 4]
    assert params("split", *source, "--column", "", "--groups", 2)["items"] == list("0123")
    assert "--by-row" in asked("choose", *source)
    assert params("choose", *source, "--by-row")["items"] == [1, 2, 3, 4]


def test_small_strata_and_the_order_of_tiers():
    source = *from_file('id,kind\na,"near, old"\nb,far\nc,far\nd,far\n'), "--column", "id"
    assert "--take-all" in asked("choose", *source, "--per", "kind", "-k", 2)
    parts = params("choose", *source, "--per", "kind", "-k", 2, "--take-all")["parts"]
    assert [part["draw_spec"]["params"]["k"] for part in parts] == [1, 2]
    order = "--tier-order", "far", "--tier-order", "staff", "--tier-order", "near, old"
    shown = cli("random", "shuffle", *source, "--tiers", "kind", *order)
    assert "near, old: 4. a" in shown.stdout
    assert "Nobody is in the tier 'staff'" in shown.stderr


@pytest.mark.parametrize("amount", ["-4", "lots", "", "1e999"])
def test_a_bad_weight_names_its_line_and_its_entry(amount):
    source = from_file(f"id,amount\na,1\nb,{amount}\nc,2\n")
    assert "Line 3, 'b'" in asked("choose", *source, "--column", "id", "--weights", "amount")
    assert "weight of 'b'" in refusal(specs.choose, ["a", "b"], weights=[1, -1]).message


def test_an_agent_is_asked_in_the_words_of_its_own_arguments(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (folder / "a.csv").write_text("id,kind\na x2,far\nb,far\nc,near\n")
    with Stdio(ENTROPY_FOLDER=str(folder)) as server:

        def call(operation, **options):
            return server.call("random", operation=operation, items_from={"path": "a.csv", "column": "id", **options})

        question = call("choose")["error"]["message"]
        assert ("as_chances" in question, "--" in question) == (True, False)
        assert [part["name"] for part in call("choose", per="kind", as_chances=True)["parts"]] == ["far", "near"]
        tiers = call("shuffle", tiers="kind", tier_order=["near", "far"], as_typed=True)["parts"]
        assert tiers[0]["outcomes"][0]["shuffled"] == ["c"]
        for operation, given, advice in [
            ("choose", {"n": 100, "k": 5}, "`lottery`"),
            ("shuffle", {"items": [1, 2], "count": 1}, "`choose`"),
            ("sample", {"items": [1, 2]}, "`choose`"),
            ("dice", {"notation": "8d6/2"}, "Roll 8d6,"),
        ]:
            assert advice in server.call("random", operation=operation, params=given)["error"]["message"]


@pytest.mark.parametrize(("text", "kind"), [("31415926535897932384626433" * 4, "integers"), ("ACGTTGCA" * 9, "labels")])
def test_the_advice_on_a_string_of_digits_or_letters_works(text, kind):
    Path("values.txt").write_text(text)
    assert kind in cli("test", "values.txt", code=2).stderr
    assert cli_json("test", "values.txt", "--input-type", kind, code=1)["n"] == len(text)
