"""Finding a table's header and its columns. No row is dropped or drawn on a guess."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid, require

from ..intent.patterns import matches
from .grids import Grid, Row
from .numbers import NUMBER, is_number

# A cell of one of these kinds is data, and no heading.
KINDS = NUMBER, re.compile(r"[^\s@]+@\S+"), re.compile(r"@\S+"), re.compile(r"https?://\S+")
_NOTE = re.compile(r"(\S+\s+){3}|[^:]*:|#|.*\d{4}|.*[.!]$")

Column = list[tuple[int, str]]


class Table(NamedTuple):
    """`places` has the position of each column that was asked for. Every row is as wide as `header`."""

    header: list[str]
    rows: list[Row]
    places: dict[str, int]
    delimiter: str = ""
    has_header: bool = True

    def column(self, name: str) -> Column:
        place = self.places[name]
        return [(line, cells[place]) for line, cells in self.rows]

    def filled_column(self, name: str, advice: str = "Fill it in, or remove the row.") -> Column:
        column = self.column(name)
        for line, cell in column:
            if not cell:
                raise invalid("file", f"Line {line} has no {name}. {advice}")
        return column


def fold(name: str) -> str:
    return " ".join(name.replace("_", " ").lstrip("\ufeff").casefold().split())


def is_heading(cell: str) -> bool:
    return bool(matches("column_name", fold(cell)))


def may_be_heading(cell: str) -> bool:
    return bool(matches("heading", fold(cell)))


def width(cells: list[str]) -> int:
    """How many cells there are, without the empty ones at the end."""
    count = len(cells)
    while not cells[count - 1]:
        count -= 1
    return count


def widest_row(grid: Grid) -> tuple[str, Row]:
    top = grid.top()
    if not top:
        next(grid.rows(grid.lone_delimiter()), None)  # which says what is wrong with it
    require(top, "file", "The file has no entries.")
    return max(top, key=lambda found: width(found[1][1]))


def looks_like_data(cells: list[str], below: list[str]) -> bool:
    """Whether a row has a number, an address or a link where the next row has one too, and no common heading."""
    if any(is_heading(cell) for cell in cells):
        return False
    return any(kind.fullmatch(a) and kind.fullmatch(b) for a, b in zip(cells, below, strict=False) for kind in KINDS)


def read_table(grid: Grid, names: Sequence[str]) -> Table:
    """The header is the widest early row that has every name. What stands above it is a title."""
    wanted = [fold(name) for name in names]
    top = grid.top() if any(wanted) else [widest_row(grid)]  # any row may have an empty cell
    headers = [(delimiter, row) for delimiter, row in top if set(wanted) <= set(map(fold, row[1]))]
    if not headers:
        raise _no_such_column(grid, names)
    delimiter, (start, header) = max(headers, key=lambda found: (width(found[1][1]), len(found[1][1])))
    if len(header) == 1:
        delimiter = grid.lone_delimiter()
    folded = [fold(cell) for cell in header]
    for name in wanted:
        require(folded.count(name) == 1, "column", f"Line {start}: two columns are called {quote(name)}. Rename one.")
    places = {name: folded.index(fold(name)) for name in names}
    rows = [row for row in grid.rows(delimiter) if row[0] > start]
    first = places[names[0]] if names else 0
    if rows and looks_like_data(header, rows[0][1]):
        place = first + 1
        advice = f"To keep that entry, use --no-header --column {place}. If it is a header, give its columns names."
        raise invalid("column", f"Line {start} looks like an entry, and not like a header. {advice}")
    table = Table(header, rows, places, delimiter)
    _check_rows(table, first)
    return table


def _no_such_column(grid: Grid, names: Sequence[str]) -> EntropyError:
    """A row that has some of the names is the header, and so only the others are at fault."""
    rows = [cells for _, (_, cells) in grid.top() if set(map(fold, names)) & set(map(fold, cells))]
    header = max(rows, key=width) if rows else widest_row(grid)[1][1]
    missing = " or ".join(quote(name) for name in names if fold(name) not in map(fold, header))
    seen = ", ".join(map(quote, header[:10]))
    if rows:
        return invalid("column", f"The file has no column {missing}. Its columns are {seen}.")
    advice = "If the file has no header, add --no-header and number its columns from 1."
    return invalid("column", f"No header row has {missing}. The widest row starts: {seen}. {advice}")


def read_numbered(grid: Grid, numbers: Sequence[str]) -> Table:
    """A table with no header, whose columns are named by their numbers."""
    delimiter, (_, widest) = widest_row(grid)
    if len(widest) == 1:
        delimiter = grid.lone_delimiter()
    header = [str(number) for number in range(1, len(widest) + 1)]
    for number in numbers:
        message = f"With --no-header, a column is a number from 1 to {len(header)}, and not {quote(number)}."
        require(number in header, "column", message)
    places = {number: header.index(number) for number in numbers}
    table = Table(header, list(grid.rows(delimiter)), places, delimiter, has_header=False)
    _check_rows(table, places[numbers[0]] if numbers else 0)
    return table


def is_labelled_total(cells: list[str]) -> bool:
    label = cells[0] or next(filter(None, cells), "")
    return bool(matches("total", label)) and (len(cells) == 1 or any(map(is_number, cells)))


def _check_rows(table: Table, place: int) -> None:
    """Refuse a row that is no entry. One that only leaves out its last cells, as when typed by hand, is filled."""
    columns, heading = len(table.header), fold(table.header[place])
    for line, cells in table.rows:
        if len(cells) != columns:
            _fit(line, cells, table)
        if line != table.rows[-1][0] and is_labelled_total(cells):  # the last row is asked about later
            raise invalid("file", f"Line {line} looks like a total and not an entry. Remove it.")
        if table.has_header and heading and len(cells[place]) <= 2 * len(heading) + 1 and fold(cells[place]) == heading:
            raise invalid("file", f"Line {line} looks like a second header. Remove it.")


def _fit(line: int, cells: list[str], table: Table) -> None:
    columns = len(table.header)
    may_be_a_note = len(cells) == 1 < width(table.header) and (
        _NOTE.match(cells[0][:200]) or matches("total", cells[0]) or any(mark in cells[0] for mark in ",;\t|")
    )
    if width(cells) > columns or may_be_a_note:
        problem = f"Line {line} has {len(cells)} cells, and the table has {columns} columns."
        raise invalid("file", f"{problem} Remove a note, or quote a value that holds {table.delimiter!r}.")
    cells[:] = cells[:columns] + [""] * (columns - len(cells))
