"""Prizes, named on the last line of a description (TKT-7)."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

_LEAD = "Prizes: "
_BETWEEN = "; "


class Prize(NamedTuple):
    name: str
    times: int

    @classmethod
    def read(cls, text: str) -> Self:
        """`Gold`, or `Silver x2`."""
        name, mark, times = text.rpartition(" x")
        return cls(name, int(times)) if mark and re.fullmatch("[1-9][0-9]{0,6}", times) else cls(text, 1)

    def __str__(self) -> str:
        return self.name if Prize.read(self.name) == self else f"{self.name} x{self.times}"


def prizes_line(prizes: Iterable[Prize]) -> str:
    return _LEAD + _BETWEEN.join(map(str, prizes))


def prizes_in(description: str, winners: int) -> list[Prize]:
    """The prizes of a description, or none unless there is exactly one for each winner."""
    line = description.rpartition("\n")[2]
    if not line.startswith(_LEAD):
        return []
    prizes = [Prize.read(part) for part in line.removeprefix(_LEAD).split(_BETWEEN)]
    is_whole = all(prize.name for prize in prizes) and sum(prize.times for prize in prizes) == winners
    return prizes if is_whole else []


def prize_at(prizes: Sequence[Prize], place: int) -> str | None:
    """The prize of the winner at a place, counted from 1."""
    for prize in prizes:
        place -= prize.times
        if place <= 0:
            return prize.name
    return None
