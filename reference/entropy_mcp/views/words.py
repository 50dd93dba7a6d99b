"""Entries and fields inside a sentence."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from entropy_core.draws.operations.kinds import kind_of
from entropy_core.encoding import Object
from entropy_core.english import as_text, plural

from .model import percent, with_chances

_AMBIGUOUS = re.compile(r'[|,;:"]|\(chance|\.\.\.| and |\A\s|\s\Z|\A\Z')


def named(value: Any) -> str:
    """One entry among others. It is put in quotes if it could be read as two, or as having a chance."""
    text = as_text(value)
    return json.dumps(text, ensure_ascii=False) if isinstance(value, str) and _AMBIGUOUS.search(text) else text


def listed(values: Iterable[Any]) -> str:
    """Such as `ann, bob and cy`."""
    *others, last = map(named, values)
    return f"{', '.join(others)} and {last}" if others else last


def first_of(texts: Iterable[str], count: int, most: int) -> list[str]:
    """The first of `count` texts, and then how many more there are."""
    shown = list(islice(texts, most))
    return [*shown, f"... and {count - most:,} more"] if count > most else shown


def label_text(label: Any) -> str:
    """A stratum that comes from several columns has a list as its label."""
    return " / ".join(map(as_text, label)) if isinstance(label, list) else as_text(label)


def one_of(values: list[str] | Mapping[str, float]) -> str:
    entries = with_chances(list(values), list(values.values()) if isinstance(values, Mapping) else None)
    shown = (named(text) if chance is None else f"{named(text)} ({percent(chance)})" for text, chance, _ in entries)
    return f"one of {', '.join(shown)}"


def field_rules(name: str, field: Object) -> Iterator[str]:
    """A field of `records`, with its defaults written in."""
    if "given" not in field:
        yield f"{named(name)} is {_kind(field)}."
    for value, case in field.get("cases", {}).items():
        yield f"Where {named(field['given'])} is {named(value)}, {named(name)} is {_kind(case)}."


def _kind(field: Object) -> str:
    match kind_of(field):
        case "category":
            return one_of(field["one_of"]) + (", in exact shares" if field["exact"] else "")
        case "number":
            return _number(field)
        case "integer":
            text = f"a whole number from {field['min']} to {field['max']}"
        case "date":
            text = f"a date from {field['from']} to {field['to']}"
        case "string":
            text = f"{plural(field['length'], 'character')} out of {named(field['alphabet'])}"
        case _:
            text = "a UUID"
    return f"{text}, with no repeats" if field["unique"] else text


def _number(field: Object) -> str:
    settings = ", ".join(f"{name} {value}" for name, value in field["params"].items())
    clauses = [f"a number from the {field['distribution']} distribution with {settings}"]
    if "min" in field:
        clauses.append(f"at least {field['min']}")
    if "max" in field:
        clauses.append(f"at most {field['max']}")
    if "decimals" in field:
        clauses.append(f"rounded to {plural(field['decimals'], 'decimal place')}")
    return ", ".join(clauses)
