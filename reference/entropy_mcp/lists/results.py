"""A result as a table, beside the rows of the user's own list."""

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object

from ..views.operations import RESULTS, Result, result_of
from .lists import EntryList
from .writing import with_columns


def table_of(spec: DrawSpec, outcome: Object, listed: EntryList | None) -> Result:
    """The rows that the entries came from, with the result beside each. A row that was left out gets none."""
    if listed and listed.parts:
        header, rows = _by_entry(spec.params["parts"], outcome["parts"], listed.parts)
    else:
        header, rows = result_of(spec, outcome)
        if "items" not in spec.params:
            return Result(header, rows)
    listed = listed or EntryList.of(spec.params["items"])
    own = zip(listed.table.rows, listed.entry_of_row, strict=True)
    rows = [[*cells, *(["left out"] if entry is None else rows[entry])] for (_, cells), entry in own]
    return Result(with_columns(listed.table.header, header), rows)


def _by_entry(parts: list[Object], drawn: list[Object], members: list[list[int]]) -> Result:
    """For a batch whose parts divide one list among them. Positions run on from each shuffle to the next."""
    rows: dict[int, list[str]] = {}
    for part, own, entries in zip(parts, drawn, members, strict=True):
        name, before = part["draw_spec"]["operation"], len(rows)
        result = RESULTS[name](part["draw_spec"]["params"], own["outcomes"][0])
        for entry, row in zip(entries, result.rows, strict=True):
            rows[entry] = [str(before + int(row[0]))] if name == "shuffle" else row
    return Result(result.header, [rows[entry] for entry in range(len(rows))])
