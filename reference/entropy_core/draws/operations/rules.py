"""The rules `apart` and `forbid`. A set of items is an integer, with one bit for each."""

import operator
from functools import reduce
from typing import Any

from ...encoding import identity
from ...english import quote
from ...errors import invalid, require, within
from .arrangements import members

MAX_MENTIONS = 100_000


class Positions:
    """The position of each item of a list. No two of its items may be equal."""

    def __init__(self, items: list[Any]) -> None:
        self._positions: dict[str | bytes, int] = {}
        for position, item in enumerate(items):
            if self._positions.setdefault(identity(item), position) != position:
                raise invalid("params.items", f"{quote(item)} is listed twice. Give each one a name of their own.")

    def of(self, item: Any, parameter: str) -> int:
        position = self._positions.get(identity(item))
        if position is None:
            raise invalid(f"params.{parameter}", f"{parameter} names {quote(item)}, which is not one of the items.")
        return position


def allowed_sets(items: list[Any], apart: list[list[Any]], forbid: list[list[Any]], mutual: bool) -> list[int]:
    """For each item, the set that it may give to or, if `mutual`, be the partner of (MAT-1)."""
    within(sum(map(len, apart)) + 2 * len(forbid), MAX_MENTIONS, "The number of names in apart and forbid", "params")
    positions = Positions(items)
    groups = [sum({1 << positions.of(item, "apart") for item in listed}) for listed in apart]
    barred = [1 << position for position in range(len(items))]
    for group in groups:
        for position in members(group):
            barred[position] |= group
    for pair in forbid:
        giver, receiver = (positions.of(item, "forbid") for item in pair)
        barred[giver] |= 1 << receiver
        if mutual:
            barred[receiver] |= 1 << giver
    allowed = [(1 << len(items)) - 1 & ~each for each in barred]

    _require_nobody_stuck(items, allowed, mutual)
    most = (len(items) + 1) // 2 if mutual else len(items) // 2
    for group, listed in zip(groups, apart, strict=True):
        if group.bit_count() > most:
            problem = f"The group with {quote(listed[0])} has {group.bit_count()} of the {len(items)} items"
            raise invalid("params.apart", f"{problem}, so there are too few others for them.")
    return allowed


def _require_nobody_stuck(items: list[Any], allowed: list[int], mutual: bool) -> None:
    stuck = [quote(item) for item, choices in zip(items, allowed, strict=True) if not choices]
    if mutual:
        require(len(stuck) <= len(items) % 2, "params", f"Nobody may be the partner of {' and '.join(stuck[:2])}.")
        return
    if stuck:
        raise invalid("params", f"{stuck[0]} may not give to anyone.")
    receivers = reduce(operator.or_, allowed)
    for position, item in enumerate(items):
        require(receivers >> position & 1, "params", f"Nobody may give to {quote(item)}.")
