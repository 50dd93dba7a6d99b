"""A result as a table, beside the rows of the user's own list."""

from typing import Any

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object

from ..views import Table, View, view_of
from ..views.model import cell
from .lists import EntryList
from .writing import with_columns


def table_of(spec: DrawSpec, outcome: Object, listed: EntryList | None) -> Table:
    """The rows that the entries came from, with the result beside each. A row that was left out gets none."""
    view = view_of(spec)
    if listed and listed.parts:
        header, rows = _by_entry(view, outcome, listed.parts)
    else:
        header, rows = view.table(outcome)
        if view.items is None:
            return Table(header, rows)
    listed = listed or EntryList.of(view.items or [])
    own = zip(listed.table.rows, listed.entry_of_row, strict=True)
    rows = [[*cells, *(["left out"] if entry is None else rows[entry])] for (_, cells), entry in own]
    return Table(with_columns(listed.table.header, header), rows)


def _by_entry(view: View[Any], outcome: Object, members: list[list[int]]) -> Table:
    """For a batch whose parts divide one list among them. Positions run on from each shuffle to the next."""
    rows: dict[int, list[str]] = {}
    for part, drawn, entries in zip(view.parts(), outcome["parts"], members, strict=True):
        (own,), before = drawn["outcomes"], len(rows)
        header, cells = part.view.table(own)
        rows.update(zip(entries, cells, strict=True))
        if "permutation" in own:
            rows |= {entries[at]: [cell(position)] for position, at in enumerate(own["permutation"], before + 1)}
    return Table(header, [rows[entry] for entry in range(len(rows))])
