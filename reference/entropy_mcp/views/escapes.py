"""Users' text, with whatever a reader could not see written as an escape."""

import re
import unicodedata

from entropy_core.likeness import INVISIBLE

# Joiners, variation selectors and the tags of a flag belong to the letter or emoji before them.
_PART_OF_WRITING = re.compile("[\u200c\u200d\ufe00-\ufe0f\u180b-\u180f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
_KEYCAP = "\ufe0f\u20e3"


def _is_hidden(character: str) -> bool:
    return not character.isprintable() or bool(INVISIBLE.match(character))


def _escape(character: str) -> str:
    return ascii(character)[1:-1]


def marked(text: str) -> str:
    """Every character that a reader cannot see is written as an escape."""
    return "".join(_escape(character) if _is_hidden(character) else character for character in text)


def _is_ordinary(text: str, place: int) -> bool:
    """Whether a hidden character is part of how people write a name."""
    character = text[place]
    if unicodedata.category(character) in ("Zs", "Cn") and not "\u2060" <= character <= "\u206f":
        return True  # another width of space, or an emoji that is newer than this Python
    if text.startswith(_KEYCAP, place):
        return True
    return bool(_PART_OF_WRITING.match(character)) and place > 0 and not text[place - 1].isascii()


def inert(text: str) -> str:
    """Control and direction characters, and invisible ones that have no use where they stand, become escapes."""
    if text.isprintable() and not INVISIBLE.search(text):
        return text
    return "".join(
        _escape(character) if _is_hidden(character) and not _is_ordinary(text, place) else character
        for place, character in enumerate(text)
    )
