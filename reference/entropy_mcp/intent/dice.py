"""Dice notation as people type it, and as other programs spell it."""

import re
from collections.abc import Iterator
from typing import Any

from entropy_core.draws.operations.notation import DiceTerm, Test, read_notation
from entropy_core.errors import EntropyError

_LONGEST = 200
# Each of these has one reading. No space is removed between two digits, where it would change a number.
_TIDYING = [
    (r"\s+", " "),
    ("\u2212", "-"),
    (r"\+ ?-|- ?\+", "-"),
    (r"- ?-|\+ ?\+", "+"),
    (r"^ ?\+", ""),
    (r" (?=k|d[hl]|ro|[!<>=])", ""),
    (r"(k[hl]?|d[hl]|ro|[<>=]) (?=\d)", r"\1"),
]
# Each of these is how another program writes something. It is only suggested, since programs disagree.
_SPELLINGS = [
    (r"(d(?:\d+|%|f)) ?(?:d|p|pl)(\d+)", r"\1dl\2"),
    (r"(d\d+)-l\b", r"\1dl1"),
    (r"(d\d+)-h\b", r"\1dh1"),
    (r"(d\d+)[bh](\d*)", r"\1kh\2"),
    (r"(d\d+)[wl](\d*)", r"\1kl\2"),
    (r"\b[12]?d20(.*?) ?adv(?:antage)?$", r"2d20kh1\1"),
    (r"\b[12]?d20(.*?) ?dis(?:adv(?:antage)?)?$", r"2d20kl1\1"),
    (r"(d\d+)rr?(?=[<>=\d])", r"\1ro"),
    (r"(d\d+)[ex](?!\d)", r"\1!"),
    (r"cs(?=[<>=])", ""),
    (r"(\d) ?[dw] ?(\d)", r"\1d\2"),
]
_IN_WORDS = {
    "<=": "{0} or less",
    ">=": "{0} or more",
    "=": "exactly {0}",
    "<": "less than {0} (and not {0} itself)",
    ">": "more than {0} (and not {0} itself)",
}


def _is_valid(notation: str) -> bool:
    try:
        read_notation(notation)
    except EntropyError:
        return False
    return True


def _rewritten(notation: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        notation = re.sub(pattern, replacement, notation, flags=re.IGNORECASE)
    return notation


def as_meant(notation: Any) -> Any:
    """A notation in the spec's grammar. One that is already valid stays exactly as it is, so its hash does too."""
    if not isinstance(notation, str) or len(notation) > _LONGEST or _is_valid(notation):
        return notation
    tidied = _rewritten(notation, _TIDYING)
    try:
        read_notation(tidied)
    except EntropyError as error:
        raise EntropyError(error.code, f"{error.message} {_advice(tidied)}".strip(), error.parameter) from None
    return tidied


def _advice(notation: str) -> str:
    if _is_valid(ours := _rewritten(notation, _SPELLINGS)):
        return f"Did you mean {ours.strip()}?"
    if _is_valid(roll := re.sub(r"[()]| ?[*/x\u00d7\u00f7] ?\d+", "", notation)):
        return f"A notation only adds and subtracts. Roll {roll.strip()}, and work out the rest from its total."
    roll = re.sub(r"[<>=]+\d+ ?$", "", notation)
    return f"A total cannot be tested. Roll {roll.strip()}, and compare its total." if _is_valid(roll) else ""


def idle_tests(term: DiceTerm) -> Iterator[str]:
    """A sentence for each test of a term that every face passes, or that none does."""
    for test in term.target, term.reroll:
        if test and len(answers := test.answers(term.faces)) == 1:
            which = "Every" if True in answers else "No"
            yield f"{which} face of a die from {term.faces[0]} to {term.faces[-1]} shows {in_words(test)}."


def readings(term: DiceTerm) -> Iterator[str]:
    """How a term's tests were read, where another reading is common."""
    if term.target and term.dice > 1:
        yield f"The result counts the dice that show {in_words(term.target)}. It does not test their sum."
    elif term.target and term.target.comparison in "<>":
        yield f"The result is 1 if the die shows {in_words(term.target)}, and otherwise 0."
    if term.reroll and term.reroll.comparison in "<>":
        yield f"A die is rolled again, once, if it shows {in_words(term.reroll)}."


def in_words(test: Test) -> str:
    return _IN_WORDS[test.comparison].format(test.number)
