"""The filled cells of one sheet, with what its user may not see."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any, NamedTuple

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.errors import within

from ...views.model import Cell, original
from ..grids import TOP_ROWS, MergedCell, RoundedNumber

MAX_CELLS = 20_000_000
LEAST_ROUNDED = 10**15  # a spreadsheet keeps only 15 digits


class Merged(NamedTuple):
    """A cell that covers several rows."""

    column: int
    first_line: int
    last_line: int


@dataclass
class Sheet:
    """Lines and columns count from 1."""

    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)
    merged: list[Merged] = field(default_factory=list)
    _cells: int = 0

    def put(self, line: int, column: int, text: str) -> None:
        if text:
            self.rows.setdefault(line, {})[column] = text
            self._cells += 1
            within(len(self.rows), MAX_COUNT + TOP_ROWS, "The number of rows in a sheet", "file")
            within(self._cells, MAX_CELLS, "The number of cells in a sheet", "file")

    def fill_merged_cells(self) -> None:
        """A merged cell counts for each of its rows that has anything else in it."""
        lines = sorted(self.rows)
        for column, first, last in self.merged:
            if text := self.rows.get(first, {}).get(column):
                for line in lines[bisect_right(lines, first) : bisect_right(lines, last)]:
                    self.put(line, column, MergedCell(text, *original(text)) if type(text) in (str, Cell) else text)


def cell_of(value: Any, number_format: str | None = None) -> str:
    """A value as text. Unless it is that very text, the cell also keeps the value."""
    if isinstance(value, int | float) and abs(value) >= LEAST_ROUNDED:
        return RoundedNumber(str(value), value, number_format)
    text = _text(value)
    return text if value is None or text == value else Cell(text, value, number_format)


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value).strip()
