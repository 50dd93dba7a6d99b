"""A file of entries as a table, whether it is plain lines, CSV, a spreadsheet or JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid, reported_as, require
from entropy_core.lazy import lazy_property

from . import tables
from .decoding import decode, read_bytes, read_json, unfenced
from .grids import DELIMITERS, Grid, TextGrid, refuse_long
from .numbers import NUMBER
from .sheets import SheetGrid
from .tables import KINDS, Column, Table, fold, is_heading

LONE = "entry"  # the name of the column of a file that has only one
_SUFFIXES = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "table", ".tsv": "table", ".txt": "text"}
_SHEETS = ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"
_NUMERIC = re.compile(r"[-+]?\d[-\d/.,: ]*")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_BY_NUMBER = "Say which column holds the entries, such as --no-header --column 1."
_ONE_A_LINE = "Put each entry on a line of its own."
HEADER_ADVICE = "Name its column with --column, remove it, or pass --no-header if every line is an entry."


@dataclass(frozen=True)
class Source:
    """A file, or `-`, and how to read it."""

    name: str
    no_header: bool = False
    file_format: str | None = None
    sheet: str | None = None
    charset: str | None = None
    quotes: str | None = None

    @lazy_property
    def text(self) -> str:
        text = unfenced(decode(read_bytes(self.name), self.charset, has_option=True))
        advice = "Save it as CSV or text. If it is a spreadsheet, pass --format sheet."
        # An export can leave a few NULs in a text. A binary file has other control characters too.
        is_text = "\0" not in text or (10 * text.count("\0") < len(text) and not _CONTROL.search(text))
        require(is_text, "file", f"{self.name} is not a text file. {advice}")
        text = text.replace("\0", "")
        require(text.strip(), "file", f"{self.name} is empty.")
        return text

    @property
    def is_empty(self) -> bool:
        if Path(self.name).suffix.lower() in _SHEETS:
            return False
        return decode(read_bytes(self.name), self.charset, has_option=True).strip() in ("", "[]")

    @lazy_property
    def form(self) -> str:
        suffix = Path(self.name).suffix.lower()
        form = self.file_format or ("sheet" if suffix in _SHEETS else _SUFFIXES.get(suffix))
        require(
            form == "sheet" or self.sheet is None, "sheet", f"--sheet is for a spreadsheet, and {self.name} is not one."
        )
        if form is None:
            return "json" if re.match(r"""\s*(```|\{|\[\s*[-\d"{\[\]])""", self.text) else "text"
        return form

    @lazy_property
    def grid(self) -> Grid:
        return (
            SheetGrid(read_bytes(self.name), self.sheet) if self.form == "sheet" else TextGrid(self.text, self.quotes)
        )

    def json_list(self) -> list[Any]:
        """A list, the one list inside an object, or JSON Lines."""
        lines = lines_of(self.text)
        if Path(self.name).suffix.lower() in (".jsonl", ".ndjson") or (len(lines) > 1 and _is_json(lines[0][1])):
            return [_json_line(*line) for line in lines]
        values = read_json(self.text)
        if isinstance(values, dict) and len(lists := [each for each in values.values() if isinstance(each, list)]) == 1:
            values = lists[0]
        require(isinstance(values, list), "file", "The JSON must be a list, or an object that holds exactly one list.")
        return list(values)

    def table(self, names: Sequence[str]) -> Table:
        """The table that has these columns."""
        return (tables.read_numbered if self.no_header else tables.read_table)(self.grid, names)

    def lone_column(self, has_sections: bool = False) -> Table:
        """A file for which no column was named, unless one of its lines could be a header or a title."""
        if self.form != "text":
            return self._lone_table()
        entries = lines_of(self.text)
        if not self.no_header:
            _refuse_heading([row for row in entries if not (has_sections and row[1].endswith(":"))] or entries)
        return Table([LONE], [(line, [entry]) for line, entry in entries], {LONE: 0}, has_header=False)

    def _lone_table(self) -> Table:
        delimiter, (line, cells) = tables.widest_row(self.grid)
        is_stray = sum(map(bool, cells)) == 1 == tables.width(next(self.grid.rows(delimiter))[1])
        if tables.width(cells) > 1 and not is_stray:
            below = next((row for number, row in self.grid.rows(delimiter) if number > line), None)
            require(below, "column", f"The file has one line. {_ONE_A_LINE}")
            is_data = self.no_header or tables.looks_like_data(cells, below or [])
            require(not is_data, "column", f"This table has several columns and no header. {_BY_NUMBER}")
            named = f"Say which column with --column: {', '.join(map(quote, cells[:10]))}."
            others = "To draw the rows by number, add --by-row. If those are not headings, use --no-header --column 1."
            raise invalid("column", f"{named} {others}")
        rows = [(line, cells[:1]) for line, cells in self.grid.rows(self.grid.lone_delimiter())]
        first = rows[0][1][0]
        if not self.no_header and tables.may_be_heading(first):
            table = tables.read_table(self.grid, [first])
            return table._replace(places={LONE: table.places[first]})
        require(
            self.no_header or (NUMBER.fullmatch(first) and not _is_number_above([cells[0] for _, cells in rows])),
            "column",
            f"The first row, {quote(first)}, may be a header. {HEADER_ADVICE}",
        )
        return Table([LONE], rows, {LONE: 0}, has_header=False)


def _is_json(text: str) -> bool:
    try:
        read_json(text)
    except EntropyError:
        return False
    return True


def _json_line(number: int, text: str) -> Any:
    with reported_as("unreadable", f"Line {number}"):
        return read_json(text)


def member(row: Any, name: str) -> Any:
    """A JSON object's member, by a name in any letter case. None if it has no single one."""
    keys = [key for key in row if fold(key) == fold(name)] if isinstance(row, dict) else []
    return row[keys[0]] if len(keys) == 1 else None


def lines_of(text: str) -> Column:
    lines = list(map(str.strip, text.replace("\r\n", "\n").replace("\r", "\n").split("\n")))
    refuse_long(lines)
    return [(line, entry) for line, entry in enumerate(lines, 1) if entry]


def _has_heading(line: str) -> bool:
    return any(is_heading(cell.strip('" ')) for cell in re.split(f"[{DELIMITERS}]", line))


def _is_number_above(entries: list[str]) -> bool:
    """Whether the first entry is a number or a date, such as a year, and no other is."""
    numeric = (bool(_NUMERIC.fullmatch(entry)) for entry in entries)
    return len(entries) > 1 and next(numeric) and not any(numeric)


def _refuse_heading(entries: Column) -> None:
    if (
        len(entries) > 1
        and all(re.search(r"[,;|]\S|\t", entry) for _, entry in entries)
        and not _has_heading(entries[0][1])
    ):
        whole = "With --no-header alone, each line is an entry. If line 1 is a header, name its column with --column."
        raise invalid("column", f"This table has several columns and no header that we know. {_BY_NUMBER} {whole}")
    for line, entry in entries[:5]:
        titled = entry.startswith("# ") or entry.endswith(":") or re.fullmatch("[-=]{3,}", entry)
        require(
            not (_has_heading(entry) or titled),
            "column",
            f"Line {line}, {quote(entry)}, looks like a header. {HEADER_ADVICE}",
        )
    (line, first), last = entries[0], entries[-1][0]
    if len(entries) == 1 and re.search(f"[{DELIMITERS}]", first):
        raise invalid("file", f"The file's one line, {quote(first)}, looks like several entries. {_ONE_A_LINE}")
    apart = len(entries) > 2 and entries[1][0] > line + 1 and last - entries[1][0] == len(entries) - 2
    body = entries[2:] if len(entries) > 4 else entries[1:]  # a title may stand above the header
    unlike = len(body) > 1 and any(
        not kind.fullmatch(first) and all(kind.fullmatch(entry) for _, entry in body) for kind in KINDS
    )
    unlike = unlike or _is_number_above([entry for _, entry in entries])
    require(
        not (apart or unlike), "column", f"Line {line}, {quote(first)}, may be a header or a title. {HEADER_ADVICE}"
    )
