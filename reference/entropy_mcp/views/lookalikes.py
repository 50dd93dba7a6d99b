"""Entries that a reader could take for one another. The warning `similar_entries` is frozen, and finds fewer."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from entropy_core.english import as_text
from entropy_core.likeness import likeness, visible


@cache
def _prototype(character: str) -> str:
    """What Unicode's confusables (UTS #39) map a character to.

    The library links each character to its prototype and back, so a prototype is the end with the most links.
    """
    from confusable_homoglyphs.confusables import confusables_data

    linked = [character, *(each["c"] for each in confusables_data.get(character, []))]
    return visible(max(linked, key=lambda each: (len(confusables_data.get(each, [])), len(each), each.isascii(), each)))


def _skeleton(text: str) -> str:
    """Each character is decomposed by itself, since a whole text takes quadratic time on a run of accents."""
    return "".join(_prototype(part) for character in text for part in unicodedata.normalize("NFKD", character))


def appearance(entry: Any) -> str:
    """Equal for entries that differ only in case, spacing, accents, punctuation or confusable letters."""
    text = visible(as_text(entry))
    if len(text) < 2 or not any(map(str.isalpha, text)):  # in a number or a single letter, every mark counts
        return likeness(entry) if text.isascii() else _skeleton(text).casefold()
    folded = _skeleton(_skeleton(text).casefold()).casefold()
    # A capital I is confusable with l, and so, once case is ignored, is i.
    letters = "".join(each for each in folded if unicodedata.category(each)[0] not in "PZ" and not _is_accent(each))
    return letters.replace("i", "l")


def _is_accent(character: str) -> bool:
    return "\u0300" <= character <= "\u036f"


def alike_sets(entries: Iterable[Any]) -> list[list[str]]:
    """Each set of two or more entries that are equal or look alike."""
    by_appearance = defaultdict(list)
    appearances: dict[str, str] = {}  # a Greek or Cyrillic capital may look unlike its own small letter
    for entry in entries:
        by_appearance[appearances.setdefault(likeness(entry), appearance(entry))].append(as_text(entry))
    return [texts for texts in by_appearance.values() if len(texts) > 1]
