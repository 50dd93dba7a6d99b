"""A view as lines of text."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from entropy_core.encoding import Object

from .model import Entry, Layout, Row, Section, View, percent
from .words import first_of, named

_ARROWS = {Layout.GIFTS: " -> ", Layout.PAIRS: " <-> "}
_LONGEST_ENTRY = 100
_LONGEST_RULE = 1000


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def entry_text(entry: Entry) -> str:
    text = named(cut(entry.text, _LONGEST_ENTRY))
    return text if entry.chance is None else f"{text} (chance {percent(entry.chance)})"


def asked_lines(view: View[Any], most: int) -> Iterator[str]:
    """The entries, the rules and any parts, with at most so many of each."""
    if entries := view.entries():
        yield f"Entries: {' | '.join(first_of(map(entry_text, entries), len(entries), most))}"
    rules = list(dict.fromkeys(view.rules()))
    yield from first_of((cut(rule, _LONGEST_RULE) for rule in rules), len(rules), most)
    parts = view.parts()
    for name, summary, repeat, inner in parts[:most]:
        yield f"Part {named(name)}{f', {repeat:,} times' if repeat > 1 else ''}: {summary}"
        yield from asked_lines(inner, most)
    if len(parts) > most:
        yield f"... and {len(parts) - most:,} more parts"


def result_lines(view: View[Any], outcome: Object) -> Iterator[str]:
    """A part of a batch that is repeated, or that has one row, takes one line."""
    for section in view.sections(outcome):
        if section.is_repetition:
            yield f"{section.heading}: {in_one_line(section)}"
        elif not section.heading:
            yield from _lines(section)
        elif len(lines := list(_lines(section))) == 1:
            yield f"{section.heading}: {lines[0]}"
        else:
            yield f"{section.heading}:"
            yield from (f"    {line}" for line in lines)


def result_line(view: View[Any], outcome: Object, most: int) -> str:
    """A whole outcome, cut to about so many characters."""
    texts = []
    for section in islice(view.sections(outcome), most):
        text = in_one_line(section, most)
        texts.append(f"{named(section.heading)}: {text}" if section.heading else text)
    return cut(" | ".join(texts), most)


def values_only(view: View[Any], outcome: Object) -> Iterator[list[str]]:
    """For a script: each value by itself, or after its part and its group, or with the rest of its pair or record."""
    for section in view.sections(outcome):
        part = [section.heading] if section.heading else []
        for row in section.rows:
            if section.layout is Layout.GROUPS:
                yield from ([*part, row.label, member] for member in row.values)
            else:
                yield [*part, *row.values]


def _lines(section: Section) -> Iterator[str]:
    for row in section.rows:
        if section.layout is Layout.GROUPS:
            yield f"{row.label} ({len(row.values):,}):"
            yield from (f"    {member}" for member in row.values)
        elif section.layout is Layout.LIST:
            yield _with_detail(f"{row.label}. {row.values[0]}" if row.label else row.values[0], row)
        else:
            yield _row_text(section, row)


def _with_detail(text: str, row: Row) -> str:
    return f"{text}  {row.detail}" if row.detail else text


def _row_text(section: Section, row: Row) -> str:
    """A row whose values cannot run into each other, or into those of the next row."""
    values = list(map(named, row.values))
    if section.layout is Layout.RECORDS:
        return ", ".join(f"{named(name)}: {value}" for name, value in zip(section.fields, values, strict=True))
    text = _with_detail(_ARROWS.get(section.layout, ", ").join(values), row)
    is_rank = section.layout is Layout.LIST and row.label.isdigit()
    return f"{named(row.label)}: {text}" if row.label and not is_rank else text


def in_one_line(section: Section, most_rows: int | None = None) -> str:
    between = "; " if section.layout in (Layout.GROUPS, Layout.RECORDS) else ", "
    return between.join(_row_text(section, row) for row in islice(section.rows, most_rows))
