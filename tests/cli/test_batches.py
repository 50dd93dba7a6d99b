"""Whole jobs in one command, with one receipt."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from support.clients import cli, cli_json


def table(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def listed(header, rows):
    Path("list.csv").write_text("\n".join([header, *rows]) + "\n")
    return "--from", "list.csv", "--column", header.partition(",")[0]


def test_named_rolls():
    made = cli_json("draw", "dice", "ann=1d20+3", "dragon=8d10>=7", "Orc 2=d%")
    parts = made["commitment"]["draw_spec"]["params"]["parts"]
    assert {part["name"]: part["draw_spec"]["params"]["notation"] for part in parts} == {
        "ann": "1d20+3",
        "dragon": "8d10>=7",
        "Orc 2": "d%",
    }
    assert cli("random", "dice", "ann=1d20+3", "bob=1d20").stdout.startswith("ann: ")
    assert cli_json("random", "dice", "3d6=6").keys() >= {"totals"}
    assert "In the part 'bob'" in cli("draw", "dice", "ann=1d20", "bob=1d0", code=2).stderr
    assert "Two parts are called 'ann'" in cli("draw", "dice", "ann=1d20", "ann=1d8", code=2).stderr
    assert len(cli_json("list")["commitments"]) == 1


def test_repeated_shuffles_take_a_row_each():
    made = cli_json("draw", "shuffle", *"ABCD", "--repeat", "200", "--table", "orders.csv")
    orders = [[row[place] for place in "1234"] for row in table("orders.csv")]
    assert orders == [each["shuffled"] for each in made["outcome"]["parts"][0]["outcomes"]]
    assert len(set(map(tuple, orders))) > 12


def test_a_sample_from_each_region():
    source = listed("invoice,region", [f"i{n},{'north' if n % 3 else 'south'}" for n in range(30)])
    made = cli_json("draw", "choose", *source, "--per", "region", "-k", "4", "--table", "sample.csv")
    picked = [row for row in table("sample.csv") if row["result"]]
    assert Counter(row["region"] for row in picked) == {"north": 4, "south": 4}
    drawn = {item for part in made["outcome"]["parts"] for item in part["outcomes"][0]["items"]}
    assert {row["invoice"] for row in picked} == drawn
    assert "'south' has 10" in cli("draw", "choose", *source, "--per", "region", "-k", "11", code=2).stderr


def test_tiers_sort_numbers_as_numbers():
    source = listed("id,priority", ["a,10", "b,2", "c,10", "d,2", '"Lee, Ann",1'])
    shown = cli("draw", "shuffle", *source, "--tiers", "priority", "--table", "waitlist.csv", "-o", "r.json")
    assert "Tiers, first to last: 1 (1), 2 (2), 10 (2)." in shown.stderr
    in_order = sorted(table("waitlist.csv"), key=lambda row: int(row["position"]))
    assert [(row["position"], row["priority"]) for row in in_order] == list(
        zip("12345", ["1", "2", "2", "10", "10"], strict=True)
    )
    verdict = cli_json("verify", "r.json")
    assert (verdict["doubts"], "one_outcome" in verdict["warnings"]) == ([], True)
    assert "In some parts of this batch" in verdict["summary"]


def test_tiers_of_words_need_their_order():
    words = "random", "shuffle", *listed("id,priority", ["a,low", "b,high", "c,low", "d,high"]), "--tiers", "priority"
    assert "--tier-order" in cli(*words, code=2).stderr
    assert "each priority once" in cli(*words, "--tier-order", "high", code=2).stderr
    assert [part["name"] for part in cli_json(*words, "--tier-order", "High, low")["parts"]] == ["high", "low"]


@pytest.mark.parametrize(
    ("rows", "said"), [(["a,x", "b,"], "has no group"), (["a,x", "b,X"], "look alike"), (["a,x", "b,x"], "do nothing")]
)
def test_a_column_that_cannot_divide_the_list(rows, said):
    assert said in cli("random", "choose", *listed("id,group", rows), "--per", "group", code=2).stderr


AGE = {"min": 18, "max": 90}


@pytest.mark.parametrize("fields", [[{"name": "age", **AGE}], {"fields": [{"name": "age", **AGE}]}, {"age": AGE}])
def test_records_from_a_file_of_fields(fields):
    Path("personas.json").write_text(json.dumps(fields), "utf-16")
    made = cli_json("draw", "records", "--fields", "personas.json", "-n", "5", "--seed", "s", "--table", "p.csv")
    assert made["commitment"]["draw_spec"]["params"] == {"fields": [{"name": "age", **AGE}], "n": 5}
    assert [int(row["age"]) for row in table("p.csv")] == [record["age"] for record in made["outcome"]["records"]]


def test_slips_for_ten_departments():
    source = listed("name,department", [f"person{n},d{n % 10}" for n in range(100)])
    cli("draw", "match", *source, "--apart", "department", "--slips", "slips")
    slips = [path.read_text().strip().split(", you give to ") for path in Path("slips").iterdir()]
    assert len({receiver for _, receiver in slips}) == 100
    assert all(giver[-1] != receiver[-1] for giver, receiver in slips)


@pytest.mark.parametrize("words", [("shuffle", "--tiers", "priority"), ("choose", "--per", "priority")])
def test_a_later_reveal_gives_the_same_table(words):
    source = listed("id,priority", ["a,2", "b,1", "c,2", "d,1", "e,1"])
    made = cli_json("draw", *words, *source, "--topic", "places", "--table", "now.csv")
    reveal = "reveal", made["commitment"]["commitment_id"]
    cli(*reveal, *source, "--table", "later.csv")
    assert table("later.csv") == table("now.csv")
    cli(*reveal, "--table", "bare.csv")
    result = list(table("now.csv")[0])[-1]
    assert {row["entry"]: row[result] for row in table("bare.csv")} == {
        row["id"]: row[result] for row in table("now.csv")
    }
    for rows in "abcd", "abcdef", "cbade":
        other = listed("id", list(rows))
        assert "not the list" in cli(*reveal, *other, "--table", "wrong.csv", code=2).stderr


def test_a_later_reveal_does_not_guess_between_two_rows_of_one_name():
    source = listed("id,priority", ["a,2", "a,1", "c,2", "d,1"])
    made = cli_json("draw", "shuffle", *source, "--tiers", "priority", "--topic", "places", "--keep-duplicates")
    refused = cli("reveal", made["commitment"]["commitment_id"], *source, "--table", "later.csv", code=2)
    assert "in two parts" in refused.stderr
