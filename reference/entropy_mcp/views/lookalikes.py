"""Entries that a reader could take for one another. The warning `similar_entries` is frozen, and finds fewer."""

import re
import unicodedata
from typing import Any

from entropy_core.likeness import likeness

_CYRILLIC = "\u0430\u0432\u0441\u0501\u0435\u043d\u04bb\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442\u0445\u0443"
_GREEK = "\u03b1\u03b2\u03b5\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u03c5\u03b6"
_AS_LATIN = str.maketrans(_CYRILLIC + _GREEK, "abcdehhijkmopstxy" + "abehikmnoptxyz")
_ACCENTS = re.compile("[\u0300-\u036f]")


def skeleton(entry: Any) -> str:
    """An entry's likeness, with no accents, and with Latin letters for their Cyrillic and Greek twins."""
    text = likeness(entry)
    if text.isascii():
        return text
    decomposed = "".join(unicodedata.normalize("NFD", letter) for letter in text)  # a whole text takes quadratic time
    return _ACCENTS.sub("", decomposed).translate(_AS_LATIN)
