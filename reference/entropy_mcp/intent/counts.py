"""Entries that read as a name and its number of chances, such as `Ann x3` or `fail=99`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from entropy_core.likeness import likeness

from .patterns import matches

_LONGEST = 200
_FEWEST = {"weight": 2, "bare_count": 3}  # how many entries a list needs, for such a pattern to be no accident
_MAY_BE_MARKED = re.compile(r"[x\u00d7] ?[0-9]|[0-9] [TtEeCc]")  # a quick test, since a list may have a million


class Counted(NamedTuple):
    name: Any
    chances: int | float


def _read(rule: str, item: Any) -> Counted | None:
    found = matches(rule, item) if isinstance(item, str) and len(item) <= _LONGEST else None
    if found is None:
        return None
    return Counted(found["name"].strip(), int(found["count"]) if found["count"].isdigit() else float(found["count"]))


def marked_counts(items: Sequence[Any]) -> list[Counted] | None:
    """If any entry has a count that is marked as one. The others have one chance."""
    if not _MAY_BE_MARKED.search("\n".join(item for item in items if isinstance(item, str))):
        return None
    found = [_read("marked_count", item) for item in items]
    return [each or Counted(item, 1) for each, item in zip(found, items, strict=True)] if any(found) else None


def counts_in(items: Sequence[Any], may_repeat: bool = False) -> list[Counted] | None:
    """Each entry's name and chances, if the list can be read so. One name with many numbers is a setting, or a room."""
    for rule, fewest in _FEWEST.items():
        if len(items) >= fewest and all(_read(rule, item) for item in items):
            found = [each for item in items if (each := _read(rule, item))]
            if may_repeat or len({likeness(each.name) for each in found}) == len(found):
                return found
    return marked_counts(items)
