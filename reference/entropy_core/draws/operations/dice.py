"""`dice`: rolls of a notation such as 4d6kh3 (DIC-3 to DIC-6)."""

from collections.abc import Iterator
from itertools import islice

from ...encoding import Object
from ..limits import Cost, Measure, limit_count
from ..stream import Stream
from .base import Chances, Operation
from .notation import DiceTerm, read_notation

MAX_EXPLOSIONS = 20
_WIDEST_DIE = {"term": 99, "face": 1_000_000, "fate": "rerolled", "exploded": True}
_WIDEST_TOTAL = -(10**15)

Rolled = tuple[int, list[Object]]  # a term's value with its sign, and its dice


class Dice(Operation):
    def __init__(self, params: Object) -> None:
        self.notation: str = params["notation"]
        self.rolls: int = params["count"]
        limit_count(self.rolls)
        self.terms = read_notation(self.notation)
        self.dice_terms = [term for term in self.terms if isinstance(term, DiceTerm)]

    def worst_case(self, s: Measure) -> int:
        most_dice = sum(map(_most_dice, self.dice_terms))
        return self.rolls * (s(_WIDEST_TOTAL) + s([]) + s(_WIDEST_DIE) * most_dice)

    def cost(self) -> Cost:
        dice = self.rolls * sum(term.dice for term in self.dice_terms)
        return Cost(dice, drawn=dice, words=2 * dice)

    def draw(self, stream: Stream) -> Object:
        rollers = [_roll(term, place, stream) for place, term in enumerate(self.terms) if isinstance(term, DiceTerm)]
        bonus = sum(term for term in self.terms if isinstance(term, int))
        first, *others = rollers
        totals, rolls = [], []
        for total, dice in islice(first, self.rolls):
            for roller in others:
                value, more = next(roller)
                total += value
                dice += more
            totals.append(total + bonus)
            rolls.append(dice)
        return {"totals": totals, "rolls": rolls}

    def chances(self) -> Chances:
        return Chances(one_outcome=all(map(_is_certain, self.dice_terms)))


def _most_dice(term: DiceTerm) -> int:
    listed = 2 * term.dice if term.reroll else term.dice
    return listed * (1 + MAX_EXPLOSIONS) if term.explodes else listed


def _is_certain(term: DiceTerm) -> bool:
    """Whether a term has only one value (DIC-6)."""
    if term.target is None or len(term.faces) == 1:
        return len(term.faces) == 1
    answers = term.target.answers(term.faces)
    return answers == {False} or (answers == {True} and not term.explodes)


def _roll(term: DiceTerm, place: int, stream: Stream) -> Iterator[Rolled]:
    """One term, rolled again and again."""
    faces = map(term.faces.start.__add__, stream.integers(len(term.faces)))
    select, target, sign, how_many = term.select, term.target, term.sign, term.dice
    is_plain = not (term.reroll or term.explodes)
    while True:
        if is_plain:
            values = list(islice(faces, how_many))
            pool: list[Object] = [{"term": place, "face": face, "fate": "kept"} for face in values]
            listed = pool
        else:
            listed = _throw(term, place, faces)
            pool = [die for die in listed if die["fate"] == "kept"]
            values = [die["face"] for die in pool]
        total = sum(values)
        if select:
            # The sort is stable, so of equal faces the first rolled is kept (DIC-4).
            ranked = sorted(range(len(values)), key=values.__getitem__, reverse=select.keeps_highest)
            for position in ranked[select.kept(len(values)) :]:
                pool[position]["fate"] = "dropped"
                total -= values[position]
        if target:
            kept = [die for die in pool if die["fate"] == "kept"]
            for die in kept:
                die["fate"] = "success" if target.meets(die["face"]) else "failure"
            total = sum(die["fate"] == "success" for die in kept)
        yield sign * total, listed


def _throw(term: DiceTerm, place: int, faces: Iterator[int]) -> list[Object]:
    """The dice of a term that rerolls or explodes (DIC-3)."""
    listed: list[Object] = []
    for _ in range(term.dice):
        for extra in range(MAX_EXPLOSIONS + 1):
            face = next(faces)
            if term.reroll and term.reroll.meets(face):
                listed.append({"term": place, "face": face, "fate": "rerolled"})
                face = next(faces)
            listed.append({"term": place, "face": face, "fate": "kept"})
            if not term.explodes or face != term.faces[-1] or extra == MAX_EXPLOSIONS:
                break
            listed[-1]["exploded"] = True
    return listed
