"""A list of entries from a file, with the rows that they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.english import as_text, plural, quote
from entropy_core.errors import invalid, require, within

from . import rows
from .numbers import column_of_numbers
from .sources import LONE, Source, member
from .tables import Table


@dataclass
class EntryList:
    """`entry_of_row` has each row's position in `items`, or None for a row that was left out.

    `remarks` says what was read and what was changed, for the user to check.
    """

    items: list[Any]
    table: Table
    entry_of_row: list[int | None]
    weights: list[int | float] | None = None
    labels: dict[str, list[str]] = field(default_factory=dict)  # further columns, with a cell for each entry
    remarks: list[str] = field(default_factory=list)
    excluded: list[Any] = field(default_factory=list)
    parts: list[list[int]] = field(default_factory=list)  # the entries of each part, if a batch divides them

    @classmethod
    def of(cls, items: Sequence[Any], weights: list[int | float] | None = None) -> "EntryList":
        """Entries that came from no file."""
        lines = [(line, [as_text(item)]) for line, item in enumerate(items, 1)]
        return cls(list(items), Table([LONE], lines, {LONE: 0}), list(range(len(items))), weights)

    def kept_rows(self) -> Table:
        """The table, without the rows that were left out."""
        pairs = zip(self.table.rows, self.entry_of_row, strict=True)
        return self.table._replace(rows=[row for row, entry in pairs if entry is not None])

    def leave_out(self, lines: Sequence[int], what: str, why: str = "") -> None:
        """Drop the entries of these lines, while each entry still has one row."""
        unwanted, places = set(lines), count()
        self.keep([None if line in unwanted else next(places) for line, _ in self.kept_rows().rows])
        self.remarks.append(f"Left out {plural(len(lines), what)}{why}: line {some(list(map(str, lines)))}.")

    def keep(self, new_place: Sequence[int | None]) -> None:
        """Give each entry a new position, or drop it. Of entries that get the same one, the first stays."""
        first: dict[int, int] = {}
        for old, new in enumerate(new_place):
            if new is not None:
                first.setdefault(new, old)
        kept = list(first.values())
        self.items = [self.items[old] for old in kept]
        if self.weights is not None:
            self.weights = [self.weights[old] for old in kept]
        self.labels = {name: [cells[old] for old in kept] for name, cells in self.labels.items()}
        self.entry_of_row = [None if old is None else new_place[old] for old in self.entry_of_row]


@dataclass(frozen=True)
class Wanted:
    """Which columns of a file to read. The cells of `columns` are joined with a space."""

    columns: Sequence[str] = ()
    weights: str | None = None
    bonus: str | None = None
    labels: Sequence[str] = ()
    skip_blank: bool = False
    hidden_rows: str | None = None  # "skip" or "include"
    last_row: str | None = None  # "entry" or "total"

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [*self.columns, self.weights, self.bonus, *self.labels])))


def read_list(source: Source, wanted: Wanted) -> EntryList:
    require(not (wanted.weights and wanted.bonus), "bonus", "Give --weights or --bonus, not both.")
    require(wanted.columns or not wanted.names, "column", "Also name the column of entries, with --column.")
    if source.form == "json":
        table, items = _from_json(source.json_list(), wanted)
    else:
        table = source.table(wanted.names) if wanted.columns else source.lone_column()
        items = joined(table, wanted.columns or [LONE])
    listed = EntryList(items, table, list(range(len(items))))
    if source.form != "json":
        _without_other_rows(listed, source, wanted)
    if wanted.columns or source.form != "json":
        _without_blanks(listed, wanted)
    require(listed.items, "file", f"{source.name} has no entries.")
    within(len(listed.items), MAX_COUNT, "The number of entries", "file")
    first, last = _quoted(listed.items[0]), _quoted(listed.items[-1])
    entries = plural(len(listed.items), "entry", "entries")
    listed.remarks.insert(0, f"Read {entries} from {source.name}. The first is {first}, and the last is {last}.")

    kept = listed.kept_rows()
    listed.labels = {name: [cell for _, cell in kept.column(name)] for name in wanted.labels}
    if wanted.weights:
        listed.weights = column_of_numbers(kept.filled_column(wanted.weights), table.delimiter)
    if wanted.bonus:
        _add_bonus(listed, kept, wanted.bonus)
    return listed


def _without_other_rows(listed: EntryList, source: Source, wanted: Wanted) -> None:
    """Leave out the hidden rows and the total, as the user has answered, and check the rest."""
    columns = wanted.columns or [LONE]
    if source.form == "sheet" and (hidden := rows.hidden(listed.table, source.grid.hidden_lines, wanted.hidden_rows)):
        listed.leave_out(hidden, "hidden row")
    if wanted.last_row == "total":
        listed.leave_out([line for line, _ in listed.kept_rows().rows[-1:]], "row of totals")
    elif wanted.last_row is None and (source.form != "text" or wanted.columns) and listed.items[-1:] != [""]:
        rows.refuse_total(listed.kept_rows(), columns)
        if len(listed.items) < len(listed.table.rows) and listed.entry_of_row[-1] is not None:
            rows.refuse_total(listed.table, columns)  # a total may count the hidden rows too
    rows.check_cells(listed.kept_rows(), columns)


def _quoted(item: Any) -> str:
    text = as_text(item)
    return f"'{text[:60]}...'" if len(text) > 60 else f"'{text}'"


def joined(table: Table, columns: Sequence[str]) -> list[Any]:
    places = [table.places[name] for name in columns]
    if len(places) == 1:
        return [cells[places[0]] for _, cells in table.rows]
    return [" ".join(filter(None, (cells[place] for place in places))) for _, cells in table.rows]


def _from_json(values: list[Any], wanted: Wanted) -> tuple[Table, list[Any]]:
    """An entry keeps its JSON type, unless it is joined from several members."""
    within(len(values), MAX_COUNT, "The number of entries", "file")
    if not wanted.columns:
        return EntryList.of(values).table, values
    header = list(dict.fromkeys(key for value in values if isinstance(value, dict) for key in value))
    for name in wanted.names:
        require(member(dict.fromkeys(header, True), name), "column", f"The JSON objects have no single {quote(name)}.")
    places = {name: member({key: place for place, key in enumerate(header)}, name) for name in wanted.names}
    objects = [value if isinstance(value, dict) else {} for value in values]
    cells = [["" if row.get(key) is None else as_text(row[key]) for key in header] for row in objects]
    table = Table(header, list(enumerate(cells, 1)), places)
    if len(wanted.columns) > 1:
        return table, joined(table, wanted.columns)
    items = [row.get(header[places[wanted.columns[0]]]) for row in objects]
    return table, ["" if item is None else item for item in items]


def _without_blanks(listed: EntryList, wanted: Wanted) -> None:
    if "" not in listed.items:
        return
    lines = [line for (line, _), item in zip(listed.kept_rows().rows, listed.items, strict=True) if item == ""]
    problem = f"Line {lines[0]} has no {' or '.join(wanted.columns) or LONE}."
    require(wanted.skip_blank, "file", f"{problem} Fill it in, or pass --skip-blank to leave such rows out.")
    listed.leave_out(lines, "row", " with no entry")


def _add_bonus(listed: EntryList, table: Table, name: str) -> None:
    cells = [(line, "0" if cell in ("", "-") else cell) for line, cell in table.column(name)]
    bonuses = column_of_numbers(cells, table.delimiter)
    for (line, cell), bonus in zip(cells, bonuses, strict=True):
        if bonus < 0:
            raise invalid("file", f"Line {line}: the bonus {quote(cell)} is below 0.")
    listed.weights = [1 + bonus for bonus in bonuses]
    given = f"{plural(len(bonuses) - bonuses.count(0), 'entry', 'entries')} got a bonus"
    listed.remarks.append(f"Each entry has one chance, and {given}: {sum(bonuses):,g} more in all.")


def some(texts: Sequence[str], most: int = 10) -> str:
    shown = ", ".join(texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"
