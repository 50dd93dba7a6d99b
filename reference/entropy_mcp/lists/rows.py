"""Rows that are in a table, but may not be entries. Each kind is asked about, and never guessed."""

import math
from collections.abc import Collection
from itertools import pairwise

from entropy_core.english import plural, quote
from entropy_core.errors import EntropyError, invalid

from ..intent.patterns import matches
from .grids import MergedCell, RoundedNumber, UncomputedCell
from .numbers import column_of_numbers, is_number
from .tables import Table, is_labelled_total

_FEWEST_SUMMED = 3


def hidden(table: Table, hidden_lines: Collection[int], answer: str | None) -> list[int]:
    """The hidden lines to leave out."""
    lines = [line for line, _ in table.rows if line in hidden_lines]
    if lines and answer is None:
        raise invalid(
            "hidden_rows",
            f"The sheet has {plural(len(lines), 'hidden row')}, from line {lines[0]}, as a filter makes. To draw only "
            "from the rows that show, add --hidden-rows skip. To draw from them all, add --hidden-rows include.",
        )
    return lines if answer == "skip" else []


def check_cells(table: Table, entry_columns: Collection[str]) -> None:
    """Refuse a cell that is in use, and whose value is not known."""
    for name in table.places:
        for line, cell in table.column(name):
            if isinstance(cell, UncomputedCell):
                problem = "is a formula with no stored value. Open the file in a spreadsheet program, and save it again"
            elif cell.startswith(("#", "Err:")) and cell.strip("#") and matches("cell_error", cell):
                problem = f"shows the error {cell}. Correct the cell, or clear it"
            elif name in entry_columns and isinstance(cell, RoundedNumber):
                problem = "is too long for a spreadsheet to keep whole. Format the column as text, and enter it again"
            elif list(entry_columns) == [name] and isinstance(cell, MergedCell):
                problem = "is merged with the one above, so it could be one entry or two. Give each entry one row"
            else:
                continue
            raise invalid("file", f"Line {line}: the {name} {problem}.")


def headings(table: Table, entry_columns: Collection[str]) -> list[int]:
    """The lines that may head a section: those with one cell above fuller rows, a colon, or capitals after a gap."""
    filled = [sum(map(bool, cells)) for _, cells in table.rows]
    is_lone = [own == 1 < below for own, below in pairwise([*filled, 0])]
    if 2 * sum(count > 2 for count in filled) < len(filled):
        # A second column may just be optional. It is then in use, or the table does not start with such a row.
        has_sections = is_lone[:1] == [True] and 1 < sum(is_lone) == filled.count(1)
        if not has_sections or len(table.places) > len(entry_columns):
            is_lone = [False] * len(filled)
    if len(table.header) == 1:
        is_lone = _starts_block_in_capitals(table)
    places = [table.places[name] for name in entry_columns]
    return [
        line
        for (line, cells), count, lone in zip(table.rows, filled, is_lone, strict=True)
        if count == 1 and any(cells[place] and (lone or cells[place].endswith(":")) for place in places)
    ]


def _starts_block_in_capitals(table: Table) -> list[bool]:
    """For each row of a plain list in which blank lines part the blocks, and just their first lines are in capitals."""
    lines = [line for line, _ in table.rows]
    starts = [line > before + 1 for before, line in pairwise([-1, *lines])]
    has_blocks = 1 < sum(starts) <= len(lines) / 2 and starts == [cells[0].isupper() for _, cells in table.rows]
    return starts if has_blocks else [False] * len(lines)


def total(table: Table, entry_columns: Collection[str]) -> EntropyError | None:
    """A last row may be the total of those above it, whatever language labels it."""
    if not table.rows:
        return None
    line, cells = table.rows[-1]
    entry_places = [table.places[name] for name in entry_columns]
    others = (place for place in range(len(cells)) if place not in entry_places)
    if is_labelled_total(cells) or any(_is_sum(table, place) for place in others):
        return invalid(
            "last_row",
            f"Line {line}, {quote(next(filter(None, cells), ''))}, looks like a total and not an entry. If it is one, "
            "remove it or add --last-row total. If it is an entry, add --last-row entry.",
        )
    return None


def _is_sum(table: Table, place: int) -> bool:
    if not is_number(table.rows[-1][1][place]):
        return False
    try:
        cells = [(line, cells[place]) for line, cells in table.rows if cells[place] not in ("", "-")]
        *above, last = column_of_numbers(cells, table.delimiter)
    except EntropyError:
        return False
    # In a column that is not in use, zeros do not count, or the ids 0, 1, 2 and 3 would be a sum.
    summed = len(above) if place in table.places.values() else len(above) - above.count(0)
    return summed >= _FEWEST_SUMMED and 0 < last < 1e300 and math.isclose(sum(above), last)
