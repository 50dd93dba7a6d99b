"""Reading dice notation (DIC-1, DIC-2). A mistake is reported at its position."""

import operator
import re
import string
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import EntropyError, invalid

MAX_DICE = 1000
MAX_FACES = 1_000_000

_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_COMPARISON = "<=|>=|<|>|="


class Test(NamedTuple):
    comparison: str
    number: int

    def meets(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.number))

    def answers(self, faces: range) -> set[bool]:
        """The answers that some face gives. An answer can change only at the test's own number."""
        return {self.meets(face) for face in (faces[0], faces[-1], self.number) if face in faces}


class Select(NamedTuple):
    keeps_highest: bool
    number: int
    drops: bool  # whether `number` counts the dice that are dropped

    def kept(self, pool: int) -> int:
        return pool - self.number if self.drops else self.number


@dataclass(frozen=True)
class DiceTerm:
    sign: int
    dice: int
    faces: range
    reroll: Test | None = None
    explodes: bool = False
    select: Select | None = None
    target: Test | None = None


Term = DiceTerm | int  # a number has its sign in it


def read_notation(notation: str) -> list[Term]:
    return _Reader(notation).roll()


class _Reader:
    def __init__(self, notation: str) -> None:
        self._notation = notation
        self._text = notation.translate(_LOWER_CASE)
        self._position = 0

    def _take(self, pattern: str) -> str | None:
        found = re.compile(pattern).match(self._text, self._position)
        if found is None:
            return None
        self._position = found.end()
        return found[0]

    def _mistake(self, problem: str, position: int | None = None) -> EntropyError:
        at = self._position if position is None else position
        shown = ascii(f"{self._notation[:at]}[here]{self._notation[at:]}")
        return invalid("params.notation", f"At position {at + 1} of the dice notation, {shown}: {problem}.")

    def _number(self) -> int | None:
        start, digits = self._position, self._take("[0-9]+")
        if digits is not None and not re.fullmatch("0|[1-9][0-9]{0,6}", digits):
            raise self._mistake("a number has at most seven digits, and no leading zero", start)
        return None if digits is None else int(digits)

    def _required_number(self, what: str) -> int:
        number = self._number()
        if number is None:
            raise self._mistake(f"expected {what}")
        return number

    def roll(self) -> list[Term]:
        terms = [self._term(self._take(" *-? *"))]
        while sign := self._take(" *[-+] *"):
            terms.append(self._term(sign))
        self._take(" *")
        if self._position < len(self._text):
            raise self._mistake(
                "expected + or -, or straight after the dice a modifier such as kh3, dl1, ro<3, ! or >=7"
            )
        if not any(isinstance(term, DiceTerm) for term in terms):
            raise self._mistake("there are no dice, such as 2d6", 0)
        return terms

    def _term(self, written_sign: str | None) -> Term:
        sign = -1 if "-" in (written_sign or "") else 1
        start, number = self._position, self._number()
        if not self._take("d"):
            if number is None:
                raise self._mistake("expected dice, such as 2d6, or a number")
            return sign * number
        if number is not None and not 1 <= number <= MAX_DICE:
            raise self._mistake(f"a term has from 1 to {MAX_DICE:,} dice", start)
        term = DiceTerm(sign, number or 1, self._faces())
        while (modified := self._modifier(term)) is not None:
            term = modified
        return term

    def _faces(self) -> range:
        if self._take("%"):
            return range(1, 101)
        if self._take("f"):
            return range(-1, 2)
        start, faces = self._position, self._required_number("the number of faces, % or F")
        if not 1 <= faces <= MAX_FACES:
            raise self._mistake(f"a die has from 1 to {MAX_FACES:,} faces", start)
        return range(1, faces + 1)

    def _modifier(self, term: DiceTerm) -> DiceTerm | None:
        start = self._position
        if self._take("ro"):
            self._only_one(term.reroll, "reroll", start)
            return replace(term, reroll=self._test(self._take(_COMPARISON) or "="))
        if self._take("!"):
            self._only_one(term.explodes, "!", start)
            if len(term.faces) < 2:
                raise self._mistake("a die with one face would always explode", start)
            if self._take(_COMPARISON):
                raise self._mistake("a test after ! has two readings. To count successes, write 8d10>=7!", start + 1)
            return replace(term, explodes=True)
        if letters := self._take("kh|kl|dh|dl|k"):
            self._only_one(term.select, "keep or drop", start)
            return replace(term, select=self._select(letters, term.dice, start))
        if comparison := self._take(_COMPARISON):
            self._only_one(term.target, "target", start)
            return replace(term, target=self._test(comparison))
        return None

    def _only_one(self, earlier: object, name: str, start: int) -> None:
        if earlier:
            raise self._mistake(f"a term takes only one {name}", start)

    def _test(self, comparison: str) -> Test:
        return Test(comparison, self._required_number("a number to compare with"))

    def _select(self, letters: str, dice: int, start: int) -> Select:
        number, drops = self._number(), letters.startswith("d")
        select = Select(letters in ("kh", "k", "dl"), 1 if number is None else number, drops)
        if select.number < 1 or not 1 <= select.kept(dice) <= dice:
            raise self._mistake(f"cannot {'drop' if drops else 'keep'} {select.number} of {dice} dice", start)
        return select
