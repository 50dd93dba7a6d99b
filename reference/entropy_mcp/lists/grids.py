"""Rows of cells, from CSV or TSV text or from a spreadsheet."""

import csv
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.errors import EntropyError, invalid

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

    def top(self) -> list[tuple[str, Row]]:
        """The first rows, as each delimiter would read them."""
        found = []
        for delimiter in self.delimiters():
            with suppress(EntropyError):
                for row in islice(self.rows(delimiter), TOP_ROWS):
                    found.append((delimiter, row))
        return found


class TextGrid(Grid):
    def __init__(self, text: str) -> None:
        self._text = text
        if text.count("\n") + text.count("\r") > MAX_COUNT:
            with suppress(csv.Error):
                refuse_long("".join(cells).strip(DELIMITERS + " ") for cells in csv.reader(self._lines()))

    def _lines(self) -> Iterator[str]:
        return (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|\Z)", self._text))

    def rows(self, delimiter: str) -> Iterator[Row]:
        reader = csv.reader(self._lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    yield reader.line_num, cells
        except csv.Error as error:
            raise invalid("file", f"Line {reader.line_num}: check the quotes ({error}).") from None

    def delimiters(self) -> str:
        return DELIMITERS

    def lone_delimiter(self) -> str:
        """One that splits nothing, so that `Smith, Ann` and `0,5` stay whole."""
        for delimiter in DELIMITERS:
            if not re.search(rf"{re.escape(delimiter)}\w|, ", self._text):
                return delimiter
        return NO_DELIMITER


class RoundedNumber(str):
    """A cell that held a number too long for a spreadsheet to keep. It is no use as an id."""


class UncomputedCell(str):
    """A formula whose value the file does not store."""


class MergedCell(str):
    """The text of a merged cell, in a row other than its first."""
