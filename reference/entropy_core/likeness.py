"""Entries and phrases that differ only in ways that a reader may not see."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from .encoding import canonical, identity

# Unicode calls these printable, but they show as nothing, or as a blank.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_MAX_NORMALISED = 256  # characters: normalising takes quadratic time on a run of accents


class Repeats(NamedTuple):
    """How many entries repeat an earlier one of their list."""

    equal: int
    alike: int  # and not equal


def visible(text: str) -> str:
    """A text without the characters that show as nothing, and with one kind of space."""
    spaced = re.sub(r"[^\S\r\n\t]", " ", text)
    return "".join(filter(str.isprintable, INVISIBLE.sub("", spaced)))


def likeness(item: Any) -> str:
    """Equal for entries that differ only in case, spacing, Unicode form or invisible characters."""
    text = item if isinstance(item, str) else canonical(item).decode()
    if not text.isprintable() or INVISIBLE.search(text):
        text = visible(text)
    if len(text) <= _MAX_NORMALISED:
        text = unicodedata.normalize("NFKC", text)
    return text.casefold().replace(" ", "")


def repeats(lists: Collection[Collection[Any]]) -> Repeats:
    equal = alike = 0
    for entries in lists:
        unlike = len(set(map(likeness, entries)))
        if unlike < len(entries):
            unequal = len(set(map(identity, entries)))
            equal += len(entries) - unequal
            alike += unequal - unlike
    return Repeats(equal, alike)


def look_alikes(entries: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    """Each entry that equals an earlier one or looks like it, after that one."""
    seen: dict[str, Any] = {}
    for entry in entries:
        form = likeness(entry)
        if form in seen:
            yield seen[form], entry
        seen.setdefault(form, entry)
