"""A user's table comes back cell for cell, and nothing in it can run. Other libraries read and write the files."""

import csv
import re
import tempfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.clients import cli
from support.lists import write_ods, write_xls, write_xlsx

TEXT = st.text(st.sampled_from("ab1 ,;\t\n\"'\u00e9\U0001f600.|"), max_size=6).filter(
    lambda text: text.strip() or not text
)
NUMBERS = st.integers(-(10**9), 10**9) | st.integers(-(10**6), 10**6).map(lambda n: n / 64)
DATES = st.datetimes(datetime(1950, 1, 1), datetime(2090, 1, 1)).map(lambda time: time.replace(microsecond=0))
ANSWERS = "--last-row", "entry", "--heading-rows", "include", "--quotes", "csv"


def tables(cells):
    rows = st.lists(st.lists(cells, min_size=2, max_size=2), min_size=2, max_size=5)
    return rows.map(lambda own: [["id", "x", "y"], *([f"row{n}", *row] for n, row in enumerate(own))])


def write_text(name, rows):
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t" if name.suffix == ".tsv" else ",").writerows(rows)


def read(name):
    if name.suffix == ".xlsx":
        return [["" if cell is None else cell for cell in row] for row in openpyxl.load_workbook(name).active.values]
    with open(name, newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file, delimiter="\t" if name.suffix == ".tsv" else ","))


def comes_back(write, source, target):
    folder = Path(tempfile.mkdtemp(dir="."))
    write(folder / f"in{source}")
    cli(
        "random",
        "shuffle",
        "--from",
        folder / f"in{source}",
        "--column",
        "id",
        *ANSWERS,
        "--table",
        folder / f"out{target}",
    )
    header, *rows = read(folder / f"out{target}")
    assert sorted(int(row[-1]) for row in rows) == list(range(1, len(rows) + 1))
    assert all(isinstance(row[-1], int) == (target == ".xlsx") for row in rows)
    return [row[:-1] for row in [header, *rows]]


@settings(max_examples=60)
@given(tables(TEXT), st.sampled_from([".csv", ".tsv"]), st.sampled_from([".csv", ".tsv", ".xlsx"]))
def test_any_table_of_text(rows, source, target):
    assert comes_back(lambda name: write_text(name, rows), source, target) == rows


@pytest.mark.parametrize(
    ("source", "write", "cells"),
    [
        (".xlsx", write_xlsx, TEXT | NUMBERS | DATES | st.booleans()),
        (".xls", write_xls, TEXT | NUMBERS | st.booleans()),
        (".ods", write_ods, TEXT | NUMBERS),
    ],
)
@settings(max_examples=25)
@given(st.data())
def test_any_sheet_keeps_its_types(source, write, cells, data):
    rows = data.draw(tables(cells))
    back = comes_back(lambda name: write(str(name), {"one": rows}), source, ".xlsx")
    assert back == rows
    assert [[isinstance(cell, bool) for cell in row] for row in back] == [
        [isinstance(cell, bool) for cell in row] for row in rows
    ]


def through_csv(cell, target=".csv"):
    rows = [["id", "x"], ["a", cell], ["b", "plain"]]
    return comes_back(lambda name: write_text(name, rows), ".csv", target)[1][1]


@pytest.mark.parametrize(
    "cell", ["-$12.00", "-5%", "-1e-7", "+44 20 7946", "@ann", "@ann hello", "+1 agree", "-", " x ", "to do:\n- milk"]
)
def test_what_cannot_run_is_left_alone(cell):
    assert through_csv(cell) == through_csv(cell, ".tsv") == cell


@pytest.mark.parametrize(
    "cell", ["=1+1", " =A1", "-2+3", "@SUM(A1)", "+A1", "x\n=1+1", "x;=1+1", 'x;"=1+1"', "x,\t-A1"]
)
@pytest.mark.parametrize("target", [".csv", ".tsv"])
def test_nothing_can_run_wherever_a_spreadsheet_splits_the_row(cell, target):
    own = "," if target == ".csv" else "\t"
    pieces = re.split("[" + ",;\t\n".replace(own, "") + "]", through_csv(cell, target))
    assert not any(piece.lstrip(' "\t').startswith(tuple("=+-@")) for piece in pieces)
    assert through_csv(cell, ".xlsx") == cell


def test_guarded_cells_are_counted_and_no_others_are_quoted():
    Path("a.json").write_text('["\\u0000=1+1", "a, 5\\"", "=2"]')
    shown = cli("random", "shuffle", "--from", "a.json", "--table", "out.tsv")
    assert "2 cells could run" in shown.stderr
    assert [line.split("\t")[0] for line in Path("out.tsv").read_text().splitlines()] == [
        "entry",
        "'\0=1+1",
        'a, 5"',
        "'=2",
    ]


def test_decimals_are_written_in_full():
    fields = '{"p": {"distribution": "exponential", "params": {"rate": 1e7}, "decimals": 9}}'
    cli("random", "records", "--fields", fields, "-n", 50, "--table", "out.csv")
    assert all(re.fullmatch(r"0\.\d{9}", cell) for (cell,) in read(Path("out.csv"))[1:])


def test_a_ticket_has_its_entry_as_typed_and_the_bonus_that_counts(relay):
    Path("a.csv").write_text("who,bonus\n@ann,1\n@bob,\n@ann,4\n")
    options = "--column", "who", "--bonus", "bonus", "--merge-duplicates", "--sealed", "--reveal-at", "+1h"
    cli("giveaway", "open", "a.csv", *options, "-o", "prize")
    assert [row[:2] for row in read(Path("prize/tickets.csv"))[1:]] == [["@ann", "4"], ["@bob", ""]]
