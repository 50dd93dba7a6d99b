"""How two phrases that look the same differ."""

import unicodedata
from collections.abc import Callable

from ..likeness import visible

_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u02bc\u201c\u201d\u201e", "'''\"\"\"")


def difference(expected: str, given: str) -> str | None:
    """The small ways in which two phrases differ, in words, or None if they differ in more."""
    steps: dict[str, Callable[[str], str]] = {
        "spaces or line ends": lambda text: "".join(text.split()),
        "invisible characters": visible,
        "curly or straight quotation marks": lambda text: text.translate(_STRAIGHT_QUOTES),
        "letter case": str.casefold,
        "how an accent or symbol is encoded": lambda text: unicodedata.normalize("NFKC", text),
    }

    def same_without(skipped: str | None) -> bool:
        texts = expected, given
        for name, step in steps.items():
            if name != skipped:
                texts = step(texts[0]), step(texts[1])
        return texts[0] == texts[1]

    if not same_without(None):
        return None
    needed = [name for name in steps if not same_without(name)]
    return " and ".join(needed) or "spaces or line ends"
