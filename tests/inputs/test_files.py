"""Files as people save them give the draw of a clean one, or a message that names the cause."""

import json
from pathlib import Path

import pytest

from entropy_mcp import draw
from entropy_mcp.lists.sequences import read_sequence
from entropy_mcp.lists.sources import Source
from support.clients import cli, cli_json, refusal
from support.forge import SHUFFLE

NAMES, TICKETS = ["Ann Lee", "Bj\u00f6rn", "Smith, Cy", "007"], [3, 1.5, 1200, 2]
CLEAN = 'name,tickets\nAnn Lee,3\nBj\u00f6rn,1.5\n"Smith, Cy",1200\n007,2\n'
COLUMNS = "--column", "name", "--weights", "tickets"
SAVED = {
    "utf-8": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "markdown fence": lambda text: f"```text\n{text}```\n".encode(),
}


def params(name, content, *options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return json.loads(cli("spec", "choose", "--from", name, *options).stdout)["params"]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_how_a_file_was_saved_changes_nothing(save):
    assert params("a.csv", save(CLEAN), *COLUMNS) == {"items": NAMES, "weights": TICKETS}
    assert params("a.txt", save("\n".join(NAMES) + "\n")) == {"items": NAMES}
    assert params("a.json", save(json.dumps(NAMES, indent=1, ensure_ascii=False) + "\n")) == {"items": NAMES}
    Path("rolls.txt").write_bytes(save("1\n6\n3\n"))
    assert read_sequence(Source("rolls.txt")) == [1, 6, 3]

    result = draw({"operation": "shuffle", "params": {"items": NAMES}})
    Path("receipt.json").write_bytes(save(json.dumps(result, indent=4, ensure_ascii=False) + "\n"))
    assert cli_json("verify", "receipt.json") == result["verification"]
    assert cli_json("audit", "-", stdin=save(cli("export").stdout)) == cli_json("audit")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("semicolons.csv", "name;tickets\nAnn Lee;3\nBj\u00f6rn;1,5\nSmith, Cy;1200\n007;2\n"),
        ("tabs.tsv", "name\ttickets\nAnn Lee\t3\nBj\u00f6rn\t1.5\nSmith, Cy\t1200\n007\t2\n"),
        ("title.csv", "Spring raffle,\nExported on Monday,\n,\n" + CLEAN),
        ("excel.csv", "sep=,\n" + CLEAN),
        ("case.csv", CLEAN.replace("name,tickets", " Name , TICKETS ")),
        ("empty-rows.csv", CLEAN.replace("007", ",\n007") + ",\n,\n"),
        ("more-columns.csv", CLEAN.replace("\n", ",x\n")),
        ("rows.json", json.dumps({"rows": [{"Name": n, "tickets": t} for n, t in zip(NAMES, TICKETS, strict=True)]})),
    ],
)
def test_other_layouts_give_the_same_draw(name, text):
    assert params(name, text, *COLUMNS) == {"items": NAMES, "weights": TICKETS}


@pytest.mark.parametrize("verb", ["draw", "commit", "random"])
def test_each_verb_reads_standard_input(verb):
    result = cli_json(verb, "choose", "--from", "-", *COLUMNS, "-k", 3, "--seed", "s", stdin=CLEAN)
    spec = {"operation": "choose", "params": {"items": NAMES, "weights": TICKETS, "k": 3}}
    if verb == "random":
        assert result["items"] == draw(spec, seed="s")["outcome"]["items"]
    else:
        assert result["commitment"]["draw_spec"] == spec


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (
            CLEAN.replace("1200", '"1,200"').replace("1.5", "1"),
            COLUMNS,
            "Line 4, 'Smith, Cy': the mark in '1,200' could mean decimals or thousands",
        ),
        ("name;tickets\nAnn;1.200\nBob;3\n", COLUMNS, "Line 2, 'Ann': the mark in '1.200'"),
        (CLEAN.replace("1.5", "n/a"), COLUMNS, "Line 3, 'Bj\u00f6rn': 'n/a' is not a plain number"),
        (CLEAN.replace("1.5", ""), COLUMNS, "Line 3, 'Bj\u00f6rn', has no tickets"),
        (CLEAN.replace('"', ""), COLUMNS, "Line 4 has 3 cells"),
        (CLEAN + "Total,1206.5\n", COLUMNS, "Line 6, 'Total', looks like a total"),
        (CLEAN + CLEAN, COLUMNS, "Line 6 looks like a second header"),
        (CLEAN.replace("name", "who"), COLUMNS, "no column 'name'"),
        ("name,tickets\n", COLUMNS, "has no entries"),
        (CLEAN, (), "Say which column with --column: 'name', 'tickets'"),
        ("Gewinner\nAnn\nBob\n", (), "'Gewinner', may be a header"),
        (CLEAN.encode("cp1252"), COLUMNS, "Save the file as UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00", COLUMNS, "not a text file"),
        ("", (), "is empty"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(content, options, cause, log):
    Path("a.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    assert cause in cli("draw", "choose", "--from", "a.csv", *options, code=2).stderr
    assert not log.exists()


@pytest.mark.parametrize("header", ["Name", "E-mail address", "Entrants:", "# Raffle", "Spring raffle\n"])
def test_a_header_is_never_drawn(header):
    text = f"{header}\nAnn\nBob\nCy\n"
    assert "header" in cli("random", "shuffle", "--from", "-", stdin=text, code=2).stderr
    assert len(params("a.txt", text, "--no-header")["items"]) == 4


@pytest.mark.parametrize("form", ["00{}", "p{}@example.org", "@p{}", "https://example.org/{}"])
def test_a_header_in_any_language_is_noticed_above_entries_of_one_kind(form):
    items = [form.format(number) for number in range(3)]
    for top in ["Teilnehmer"], ["Verlosung im Mai", "Teilnehmer"]:
        text = "\n".join(top + items)
        assert f"{top[0]!r}, may be a header" in cli("random", "shuffle", "--from", "-", stdin=text, code=2).stderr
        assert params("a.txt", text, "--column", "teilnehmer") == {"items": items}
        assert params("a.txt", text, "--no-header") == {"items": top + items}
    for entries in items, [*items, "Ann"], ["Ann", "Bob", items[0]]:
        assert params("a.txt", "\n".join(entries)) == {"items": entries}


@pytest.mark.parametrize("character", "1@a")
def test_a_very_long_line_is_an_entry(character):
    items = [character * 1_000_000 + " x", "Ann", "Bob"]
    assert params("a.txt", "\n".join(items)) == {"items": items}


def test_the_header_of_a_lone_column_is_left_out():
    assert params("a.csv", 'Name\nAnn\n"Smith, Cy"\n') == {"items": ["Ann", "Smith, Cy"]}


def test_duplicates_get_a_warning_and_stay():
    result = cli("draw", "shuffle", "Ann", "ann ", "Bob", "Cy", "--json")
    assert len(json.loads(result.stdout)["outcome"]["shuffled"]) == 4
    assert "'Ann' and 'ann '" in result.stderr
    assert "1 duplicate" in cli("spec", "shuffle", "Ann", "Ann").stderr
    assert not cli("draw", "shuffle", "Ann", "Bob").stderr


def test_a_receipt_pasted_from_a_chat_verifies():
    block = f"```json\n{json.dumps(draw(SHUFFLE))}\n```\n"
    assert cli_json("verify", "-", stdin=f"Here is the receipt:\n\n{block}\nGood luck!")["valid"]
    for two_readings in block * 2, f'{{"winner": "mallory"}}\n{block}', f'{block}{{"winner": "mallory"}}':
        assert "Keep only one" in cli("verify", "-", stdin=two_readings, code=2).stderr


@pytest.mark.parametrize(
    ("text", "column", "values"),
    [
        ("1, 6, 3\n", None, [1, 6, 3]),
        ("1 6\n3 2\n", None, [1, 6, 3, 2]),
        ("roll\n1\n6\n", None, [1, 6]),
        ("0,25\n0,5\n", None, [0.25, 0.5]),
        ("heads\ntails\nheads\n", None, ["heads", "tails", "heads"]),
        ("[1, 2.5]", None, [1, 2.5]),
        ("trial;Value\n1;0,25\n2;0,5\n", "value", [0.25, 0.5]),
    ],
)
def test_sequences(text, column, values):
    Path("values").write_text(text)
    assert read_sequence(Source("values"), column=column) == values


@pytest.mark.parametrize(("text", "cause"), [("1\n2\nn/a\n4\n", "Line 3"), ("1,2\n3,4\n", "two values or mark")])
def test_an_ambiguous_sequence_is_refused(text, cause):
    Path("values").write_text(text)
    assert cause in refusal(read_sequence, Source("values")).message
