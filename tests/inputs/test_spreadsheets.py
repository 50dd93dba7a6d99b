"""What a spreadsheet shows its user is what is drawn from, and the rest is asked about."""

import tracemalloc

import openpyxl
import pytest
import xlsxwriter

from support.clients import cli, cli_json
from support.lists import read, write_ods, write_xls, write_xlsx

ROWS = [["id", "name", "tickets"], [101, "Bj\u00f6rn", 3], [102, "Smith, Cy", 1.5], [103, "007", 1200]]
LIST = {"items": ["Bj\u00f6rn", "Smith, Cy", "007"], "weights": [3, 1.5, 1200]}
each_format = pytest.mark.parametrize(
    ("name", "write"), [("a.xlsx", write_xlsx), ("a.xls", write_xls), ("a.ods", write_ods)]
)
BONUS = "--column", "name", "--bonus", "extra"


@each_format
def test_spreadsheets(name, write):
    write(name, {"Entries": [["Spring raffle"], *ROWS], "Empty": []})
    assert read(None, "--column", "name", "--weights", "tickets", name=name)[0] == LIST
    assert read(None, "--column", "id", name=name)[0] == {"items": ["101", "102", "103"]}
    write(name, {"Notes": [["hello"]], "Entries": ROWS})
    assert "--sheet: 'Notes', 'Entries'" in read(None, "--column", "name", name=name, code=2)
    assert read(None, "--column", "name", "--sheet", "entries", name=name)[0]["items"] == LIST["items"]
    write(name, {"Entries": [["id"], [1.234567890123456e17]]})
    assert "too long for a spreadsheet" in read(None, name=name, code=2)
    assert "cannot be read" in read("name\nAnn\n", name=name, code=2)


@each_format
def test_hidden_rows_are_asked_about(name, write):
    write(name, {"Entries": [["name", "n"], ["Ann", 1], ["Bob", 2], ["Cy", 4], ["Dee", 5]]}, hidden=[3, 4])
    told = read(None, "--column", "name", name=name, code=2)
    assert all(words in told for words in ("2 hidden rows", "--hidden-rows skip", "--hidden-rows include"))
    options = "--column", "name", "--weights", "n", "--hidden-rows"
    assert read(None, *options, "skip", name=name)[0] == {"items": ["Ann", "Dee"], "weights": [1, 5]}
    assert read(None, *options, "include", name=name)[0]["weights"] == [1, 2, 4, 5]
    assert "Line 3 is hidden" in cli("test", name, "--column", "n", code=2).stderr


@each_format
def test_a_merged_cell_counts_for_each_of_its_rows(name, write):
    rows = [["name", "home"], ["Ann", "Hill"], ["Bob"], ["Cy", "Farm"], ["Dee"], ["Eve"], ["Fay"]]
    write(name, {"Entries": rows}, merged=[(2, 2, 3), (2, 4, 6)])
    drawn = cli_json("draw", "match", "--from", name, "--column", "name", "--apart", "home")
    assert drawn["commitment"]["draw_spec"]["params"]["apart"] == [["Ann", "Bob"], ["Cy", "Dee", "Eve"]]
    assert "Line 3: the home is merged" in read(None, "--column", "home", name=name, code=2)


@each_format
def test_a_cell_that_shows_an_error_is_refused_where_it_is_used(name, write):
    write(name, {"Entries": [["name", "extra"], ["Ann", 2], ["Bob", "#N/A"]]})
    assert "Line 3: the extra shows the error #N/A" in read(None, *BONUS, name=name, code=2)
    assert "Line 3" in read(None, "--column", "extra", "--skip-blank", name=name, code=2)
    assert read(None, "--column", "name", name=name)[0] == {"items": ["Ann", "Bob"]}


def test_a_formula_needs_a_stored_value():
    def write(value):
        with xlsxwriter.Workbook("a.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["name", "Ann", "Bob"])
            sheet.write(0, 1, "extra")
            sheet.write_formula(1, 1, "=1+1", None, value)

    write_xlsx("a.xlsx", {"Entries": [["name", "extra"], ["Ann", "=1+1"], ["Bob"]]})
    assert "Line 2: the extra is a formula with no stored value" in read(None, *BONUS, name="a.xlsx", code=2)
    write(0)  # what this library stores for a formula that it cannot compute
    assert "no stored value" in read(None, *BONUS, name="a.xlsx", code=2)
    write(2)
    assert read(None, *BONUS, name="a.xlsx")[0]["weights"] == [3, 1]


@pytest.mark.parametrize("stray", ["Z1048576", "XFD1048576"])
def test_memory_follows_the_filled_cells(stray, monkeypatch):
    monkeypatch.setattr("entropy_mcp.lists.decoding.MAX_TEXT_BYTES", 1 << 20)  # reading reserves that much, untouched
    book = openpyxl.Workbook()
    for cell, value in {"A1": "name", "A2": "Ann", "A3": "Bob", stray: "x"}.items():
        book.active[cell] = value
    book.save("a.xlsx")
    assert "Line 1048576 has no entry" in read(None, name="a.xlsx", code=2)
    tracemalloc.start()
    try:
        assert read(None, "--skip-blank", name="a.xlsx")[0] == {"items": ["Ann", "Bob"]}
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()
