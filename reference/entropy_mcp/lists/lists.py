"""A list of entries from a file, with the rows that they came from."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.english import as_text, plural, quote
from entropy_core.errors import EntropyError, invalid, require, within

from ..views.model import cell
from ..views.text import cut
from . import rows
from .numbers import column_of_numbers
from .sources import HEADER_ADVICE, LONE, Source, member
from .tables import Column, Table, may_be_heading


@dataclass
class EntryList:
    """`entry_of_row` has each row's position in `items`, or None for a row that was left out.

    `remarks` says what was read and what was changed, for the user to check. `questions` is what reading left in doubt.
    """

    items: list[Any]
    table: Table
    entry_of_row: list[int | None]
    weights: list[int | float] | None = None
    labels: dict[str, list[str]] = field(default_factory=dict)  # further columns, with a cell for each entry
    remarks: list[str] = field(default_factory=list)
    questions: list[EntropyError] = field(default_factory=list)
    unit: str = "line"  # what the numbers of its rows count
    weights_column: tuple[int, int] | None = None  # its place in the table, and what is added to it: 1 for a bonus
    excluded: list[Any] = field(default_factory=list)
    parts: list[list[int]] = field(default_factory=list)  # the entries of each part, if a batch divides them

    @classmethod
    def of(cls, items: Sequence[Any], weights: list[int | float] | None = None) -> "EntryList":
        """Entries that came from no file."""
        lines = [(line, [cell(item)]) for line, item in enumerate(items, 1)]
        return cls(list(items), Table([LONE], lines, {LONE: 0}), list(range(len(items))), weights, unit="item")

    def kept_rows(self) -> Table:
        """The table, without the rows that were left out."""
        pairs = zip(self.table.rows, self.entry_of_row, strict=True)
        return self.table._replace(rows=[row for row, entry in pairs if entry is not None])

    def row_of_each_entry(self) -> Iterator[list[str]]:
        """An entry's first row. If others were merged into it, that shows the weight or the bonus of them all."""
        times, entry = Counter(self.entry_of_row), 0
        for (_, cells), own in zip(self.table.rows, self.entry_of_row, strict=True):
            if own == entry:
                row = list(cells)
                if times[entry] > 1 and self.weights and self.weights_column:
                    place, base = self.weights_column
                    row[place] = f"{self.weights[entry] - base:.15g}"
                yield row
                entry += 1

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
    heading_rows: str | None = None  # "skip" or "include"
    by_row: bool = False  # each entry is the number of its row

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.columns, *filter(None, [self.weights, self.bonus]), *self.labels]))


def read_list(source: Source, wanted: Wanted) -> EntryList:
    require(not (wanted.weights and wanted.bonus), "bonus", "Give --weights or --bonus, not both.")
    advice = "Also name the column of entries, with --column, or draw the rows by number, with --by-row."
    require(wanted.columns or wanted.by_row or not wanted.names, "column", advice)
    require(not (wanted.columns and wanted.by_row), "by_row", "Give --column or --by-row, not both.")
    columns = wanted.columns if wanted.columns or wanted.by_row else [LONE]
    if source.form == "json":
        table, items = _from_json(source.json_list(), wanted)
    else:
        table = (
            source.table(wanted.names)
            if wanted.columns or wanted.by_row
            else source.lone_column(bool(wanted.heading_rows))
        )
        items = joined(table, columns)
    listed = EntryList(items, table, list(range(len(items))), unit="item" if source.form == "json" else "line")
    if source.form != "json":
        _ask_about_text(listed, source, wanted)
        _without_other_rows(listed, source, wanted, columns)
    if wanted.columns or source.form != "json":
        _without_blanks(listed, wanted)
    require(listed.items, "file", f"{source.name} has no entries.")
    within(len(listed.items), MAX_COUNT, "The number of entries", "file")
    first, last = (f"'{cut(as_text(listed.items[end]), 60)}'" for end in (0, -1))
    entries = plural(len(listed.items), "entry", "entries")
    listed.remarks.insert(0, f"Read {entries} from {source.name}. The first is {first}, and the last is {last}.")

    if wanted.by_row:
        start = "below the header" if table.has_header else "at the top"
        listed.remarks.insert(1, f"Rows go by number, from 1 {start}. A receipt holds the numbers, and not the rows.")

    kept = listed.kept_rows()
    listed.labels = {name: [str(cell) for _, cell in kept.column(name)] for name in wanted.labels}
    if wanted.weights:
        listed.weights = _amounts(listed, kept.column(wanted.weights), wanted.weights)
        listed.weights_column = table.places[wanted.weights], 0
    if wanted.bonus:
        _add_bonus(listed, kept, wanted.bonus)
    return listed


def _ask_about_text(listed: EntryList, source: Source, wanted: Wanted) -> None:
    if source.form == "text" and not (wanted.columns or wanted.by_row):
        line, (first,) = listed.table.rows[0]
        if not source.no_header and may_be_heading(first):
            listed.questions.append(invalid("column", f"Line {line}, {quote(first)}, may be a header. {HEADER_ADVICE}"))
    elif start := source.grid.swallowed_line(listed.table.delimiter or source.grid.lone_delimiter()):
        problem = f"A quotation mark on line {start} makes one row of several lines, and each could be a row."
        advice = "If they are rows, add --quotes text. If one cell runs over them, add --quotes csv."
        listed.questions.append(invalid("quotes", f"{problem} {advice}"))


def _without_other_rows(listed: EntryList, source: Source, wanted: Wanted, columns: Sequence[str]) -> None:
    """Leave out the hidden rows, the total and any headings, as the user has answered, and check the rest."""
    if source.form == "sheet" and (hidden := rows.hidden(listed.table, source.grid.hidden_lines, wanted.hidden_rows)):
        listed.leave_out(hidden, "hidden row")
    if wanted.last_row == "total":
        listed.leave_out([line for line, _ in listed.kept_rows().rows[-1:]], "row of totals")
    elif wanted.last_row is None and listed.items[-1:] != [""]:
        total = rows.total(listed.kept_rows(), columns)
        if len(listed.items) < len(listed.table.rows) and listed.entry_of_row[-1] is not None:
            total = total or rows.total(listed.table, columns)  # a total may count the hidden rows too
        if total and (source.form != "text" or wanted.columns):
            raise total
        listed.questions += [total] if total else []
    if wanted.heading_rows != "include" and (headings := rows.headings(listed.kept_rows(), columns)):
        if wanted.heading_rows == "skip":
            listed.leave_out(headings, "heading")
        else:
            listed.questions.append(_about_headings(listed.table, headings))
    rows.check_cells(listed.kept_rows(), columns)


def _about_headings(table: Table, lines: list[int]) -> EntropyError:
    wanted = set(lines)
    named = [f"{quote(''.join(cells))} (line {line})" for line, cells in table.rows if line in wanted]
    problem = f"These rows may be headings, and not entries: {some(named, 5)}."
    advice = "To leave them out, add --heading-rows skip. If they are entries, add --heading-rows include."
    return invalid("heading_rows", f"{problem} {advice}")


def joined(table: Table, columns: Sequence[str]) -> list[Any]:
    """With no columns, each row's entry is its number."""
    places = [table.places[name] for name in columns]
    if not places:
        return list(range(1, len(table.rows) + 1))
    if len(places) == 1:
        return [str(cells[places[0]]) for _, cells in table.rows]
    return [" ".join(filter(None, (cells[place] for place in places))) for _, cells in table.rows]


def _from_json(values: list[Any], wanted: Wanted) -> tuple[Table, list[Any]]:
    """An entry keeps its JSON type, unless it is joined from several members."""
    within(len(values), MAX_COUNT, "The number of entries", "file")
    if not (wanted.columns or wanted.by_row):
        return EntryList.of(values).table, values
    header = list(dict.fromkeys(key for value in values if isinstance(value, dict) for key in value))
    for name in wanted.names:
        require(member(dict.fromkeys(header, True), name), "column", f"The JSON objects have no single {quote(name)}.")
    places = {name: member({key: place for place, key in enumerate(header)}, name) for name in wanted.names}
    objects = [value if isinstance(value, dict) else {} for value in values]
    cells = [["" if row.get(key) is None else cell(row[key]) for key in header] for row in objects]
    table = Table(header, list(enumerate(cells, 1)), places)
    if len(wanted.columns) != 1:
        return table, joined(table, wanted.columns)
    items = [row.get(header[places[wanted.columns[0]]]) for row in objects]
    return table, ["" if item is None else item for item in items]


def _without_blanks(listed: EntryList, wanted: Wanted) -> None:
    if "" not in listed.items:
        return
    lines = [line for (line, _), item in zip(listed.kept_rows().rows, listed.items, strict=True) if item == ""]
    problem = f"{listed.unit.capitalize()} {lines[0]} has no {' or '.join(wanted.columns) or LONE}."
    require(wanted.skip_blank, "file", f"{problem} Fill it in, or pass --skip-blank to leave such rows out.")
    listed.leave_out(lines, "row", " with no entry")


def _amounts(listed: EntryList, cells: Column, name: str) -> list[int | float]:
    """A weight or a bonus for each entry. A refusal names the line and the entry."""

    def where(line: int) -> str:
        entry = listed.items[[number for number, _ in cells].index(line)]
        return f"{listed.unit.capitalize()} {line}, {quote(entry)}"

    for line, text in cells:
        if not text:
            raise invalid("file", f"{where(line)}, has no {name}. Fill it in, or remove the row.")
    amounts = column_of_numbers(cells, listed.table.delimiter, where)
    for (line, text), amount in zip(cells, amounts, strict=True):
        if not 0 <= amount < math.inf:
            problem = f"its {name}, {quote(text)}, is {'below 0' if amount < 0 else 'too large'}"
            raise invalid("file", f"{where(line)}: {problem}. Correct it, or remove the row.")
    return amounts


def _add_bonus(listed: EntryList, table: Table, name: str) -> None:
    bonuses = _amounts(listed, [(line, "0" if text in ("", "-") else text) for line, text in table.column(name)], name)
    listed.weights = [1 + bonus for bonus in bonuses]
    listed.weights_column = table.places[name], 1
    given = f"{plural(len(bonuses) - bonuses.count(0), 'entry', 'entries')} got a bonus"
    listed.remarks.append(f"Each entry has one chance, and {given}: {sum(bonuses):,g} more in all.")


def some(texts: Sequence[str], most: int = 10) -> str:
    shown = ", ".join(texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"
