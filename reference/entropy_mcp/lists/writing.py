"""Tables for a spreadsheet, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

from entropy_core.errors import require

SUFFIXES = ".csv", ".tsv", ".xlsx"
_SHEET_CELL_CHARS = 32_767
# Spreadsheets run a cell that starts so, even in quotes and after spaces. A plain negative number is safe.
_FORMULA = re.compile(r"(?!-[0-9.,]+\Z)\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_SEPARATOR = re.compile("[,;\t]")
_FORMULA_INSIDE = re.compile(r"""[;\t](?=[ "]{0,50}[=+\-@])""")
WINNERS_HEADER = ["result", "entry", "number"]

Rows = Iterable[Sequence[str]]


def check_suffix(suffix: str, option: str) -> None:
    require(suffix.lower() in SUFFIXES, option, f"--{option} takes a file that ends in {', '.join(SUFFIXES)}.")


def with_columns(header: Sequence[str], added: Sequence[str]) -> list[str]:
    """A header with more columns. One of the user's own that has the same name keeps its place, under another."""
    taken = {name.casefold() for name in added}
    return [*(f"{name} (original)" if name.casefold() in taken else name for name in header), *added]


def write_table(file: BinaryIO, suffix: str, header: Sequence[str], rows: Rows, is_ascii: bool = False) -> None:
    """Rows are written as they come. Text other than ASCII gets a byte-order mark, without which Excel misreads it."""
    if suffix.lower() == ".xlsx":
        _write_sheet(file, chain([header], rows))
        return
    text = io.TextIOWrapper(file, "utf-8" if is_ascii else "utf-8-sig", newline="")
    delimiter = "\t" if suffix.lower() == ".tsv" else ","
    plain, quoting = csv.writer(text, delimiter=delimiter), csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    for cells in _defused(chain([header], rows)):
        (quoting if _SEPARATOR.search("".join(cells).replace(delimiter, "")) else plain).writerow(cells)
    text.detach()


def all_ascii(rows: Rows) -> bool:
    return all(map(str.isascii, chain.from_iterable(rows)))


def _defused(rows: Rows) -> Iterator[list[str]]:
    """An apostrophe is how a spreadsheet is told that a cell is text.

    One that expects another separator ignores the quotes of all but a row's first cell, and splits the others there.
    """
    for cells in rows:
        first, *others = (f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
        yield [first, *(_FORMULA_INSIDE.sub(r"\g<0>'", cell) for cell in others)]


def without_apostrophe(cell: Any) -> Any:
    """A cell of a table that we wrote, as it was before it was made safe."""
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def _write_sheet(file: BinaryIO, rows: Rows) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                fits = sheet.write_string(row, column, cell) == 0
                require(fits, "table", f"An .xlsx file takes {_SHEET_CELL_CHARS:,} characters a cell. Use .csv.")
