"""Rows of cells, from CSV or TSV text or from a spreadsheet."""

import csv
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, tee
from typing import Any

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.errors import EntropyError, invalid
from entropy_core.lazy import lazy_property

from ..views.model import Cell

DELIMITERS = ",;\t|"
TOP_ROWS = 30  # how far down a header is looked for
NO_DELIMITER = "\x1f"

Row = tuple[int, list[str]]  # a line, and its cells


def refuse_long(rows: Iterable[object]) -> None:
    """Refuse a list that is past the limit whatever its header, before any work is done on each row."""
    if next(islice(filter(None, rows), MAX_COUNT + TOP_ROWS, None), None):
        raise EntropyError(
            "limit_exceeded", f"The list has more than {MAX_COUNT:,} entries, which is the limit.", "file"
        )


class Grid(ABC):
    hidden_lines: Collection[int] = ()

    @abstractmethod
    def rows(self, delimiter: str) -> Iterator[Row]:
        """The rows that are not blank, without the spaces around their cells."""

    @abstractmethod
    def delimiters(self) -> str:
        """What might separate its cells."""

    @abstractmethod
    def lone_delimiter(self) -> str:
        """The delimiter to use if it has one column."""

    def swallowed_line(self, delimiter: str) -> int | None:
        """Where a quotation mark joins lines into one row, although each of them is a whole row by itself."""
        return None

    def top(self) -> list[tuple[str, Row]]:
        """The first rows, as each delimiter would read them."""
        found = []
        for delimiter in self.delimiters():
            with suppress(EntropyError):
                for row in islice(self.rows(delimiter), TOP_ROWS):
                    found.append((delimiter, row))
        return found


class TextGrid(Grid):
    """`quotes` is "text" if quotation marks have no meaning, and "csv" if they enclose cells."""

    def __init__(self, text: str, quotes: str | None = None) -> None:
        self._text, self._quotes = text, quotes
        if text.count("\n") + text.count("\r") > MAX_COUNT:
            with suppress(csv.Error):
                refuse_long("".join(cells).strip(DELIMITERS + " ") for cells in csv.reader(self._lines()))

    def _lines(self) -> Iterator[str]:
        return (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", self._text))

    @lazy_property
    def _is_plain_tsv(self) -> bool:
        """Many programs write TSV with no quoting. That is the only reading of one whose quotes enclose no cells."""
        if self._quotes is None and "\t" in self._text and '"' in self._text:
            try:
                deque(csv.reader(self._lines(), delimiter="\t", skipinitialspace=True, strict=True), maxlen=0)
            except csv.Error:
                return True
        return False

    def _has_quoting(self, delimiter: str) -> bool:
        return not (self._quotes == "text" or (delimiter == "\t" and self._is_plain_tsv))

    def rows(self, delimiter: str) -> Iterator[Row]:
        quoting: Any = csv.QUOTE_MINIMAL if self._has_quoting(delimiter) else csv.QUOTE_NONE
        lines, same_lines = tee(self._lines())
        reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
        last_line = 0
        try:
            for cells in reader:
                text, last_line = "".join(islice(same_lines, reader.line_num - last_line)), reader.line_num
                stripped = [cell.strip() for cell in cells]
                if stripped != cells or text.startswith(" ") or f"{delimiter} " in text:
                    stripped = _keeping_spaces(stripped, cells, text, delimiter, quoting)
                if any(stripped):
                    yield last_line, stripped
        except csv.Error as error:
            advice = "If they are part of the text, add --quotes text."
            raise invalid("file", f"Line {reader.line_num}: check the quotes ({error}). {advice}") from None

    def swallowed_line(self, delimiter: str) -> int | None:
        if self._quotes or '"' not in self._text or not self._has_quoting(delimiter):
            return None
        counts = [(number, line.count(delimiter)) for number, line in enumerate(self._lines(), 1) if line.strip()]
        reader, start = csv.reader(self._lines(), delimiter=delimiter, skipinitialspace=True), 1
        for cells in reader:
            if reader.line_num > start:
                at = bisect_left(counts, (start, 0))
                own = [count for _, count in counts[at : bisect_left(counts, (reader.line_num + 1, 0))]]
                if len(own) > 1 and set(own) == {len(cells) - 1}:
                    return start
            start = reader.line_num + 1
        return None

    def delimiters(self) -> str:
        return DELIMITERS

    def lone_delimiter(self) -> str:
        """One that splits nothing, so that `Smith, Ann` and `0,5` stay whole."""
        for delimiter in DELIMITERS:
            if not re.search(rf"{re.escape(delimiter)}\w|, ", self._text):
                return delimiter
        return NO_DELIMITER


def _keeping_spaces(stripped: list[str], cells: list[str], text: str, delimiter: str, quoting: Any) -> list[str]:
    """Each cell remembers the spaces around it, for a table that gives it back."""
    with suppress(csv.Error):
        spaced = next(csv.reader([text], delimiter=delimiter, quoting=quoting), [])
        if [cell.strip() for cell in spaced] == stripped:  # or else a space stands before an opening quote
            cells = spaced
    return [bare if bare == cell else Cell(bare, cell) for bare, cell in zip(stripped, cells, strict=True)]


class RoundedNumber(Cell):
    """A cell that held a number too long for a spreadsheet to keep. It is no use as an id."""


class UncomputedCell(str):
    """A formula whose value the file does not store."""


class MergedCell(Cell):
    """The text of a merged cell, in a row other than its first."""
