"""The arrangements of `match`: counting them (MAT-2), or trying until one is allowed (MAT-3).

A set of items is an integer with one bit for each. `allowed[i]` is the set that item i may give to.
"""

from collections.abc import Iterator
from itertools import compress

from ..stream import Stream

Pairs = list[tuple[int, int]]


def members(items: int) -> Iterator[int]:
    """The items of a set, lowest first."""
    while items:
        lowest = items & -items
        yield lowest.bit_length() - 1
        items ^= lowest


class Counted:
    """Every allowed arrangement, in lexicographic order. In `pairs`, `allowed` already has any extra item.

    A state is who chooses next, and the set that can still be chosen.
    """

    def __init__(self, mode: str, allowed: list[int]) -> None:
        self._mode, self._allowed = mode, allowed
        self._may_choose = [[each >> item & 1 for item in range(len(allowed))] for each in allowed]
        self._known: dict[int, list[int]] = {}
        everyone = (1 << len(allowed)) - 1
        self._start = 0, everyone if mode == "gifts" else everyone - 1
        self.total = self._count(*self._start)

    def _after(self, free: int, chosen: int) -> tuple[int, int]:
        free ^= 1 << chosen
        if self._mode == "cycle":
            return chosen, free
        if self._mode == "gifts":
            return len(self._allowed) - free.bit_count(), free
        lowest = free & -free
        return lowest.bit_length() - 1, free ^ lowest

    def _ways(self, free: int) -> list[int]:
        """For each item, how many ways there are to finish once it is chosen. That does not depend on who chose it."""
        ways = self._known.get(free)
        if ways is None:
            ways = self._known[free] = [0] * len(self._allowed)
            for chosen in members(free):
                ways[chosen] = self._count(*self._after(free, chosen))
        return ways

    def _count(self, chooser: int, free: int) -> int:
        if not free:
            return self._allowed[chooser] & 1 if self._mode == "cycle" else 1  # a circle must close
        return sum(compress(self._ways(free), self._may_choose[chooser]))

    def at(self, position: int) -> Pairs:
        pairs = []
        chooser, free = self._start
        while free:
            ways = self._ways(free)
            for chosen in members(self._allowed[chooser] & free):
                if position < ways[chosen]:
                    break
                position -= ways[chosen]
            pairs.append((chooser, chosen))
            chooser, free = self._after(free, chosen)
        return [*pairs, (chooser, 0)] if self._mode == "cycle" else pairs


class Tries:
    """Shuffles that stop at the first pair that is not allowed. `steps` counts the uses of below()."""

    def __init__(self, mode: str, allowed: list[int], stream: Stream) -> None:
        self._mode, self._allowed, self._stream = mode, allowed, stream
        self._order = list(range(len(allowed)))
        self.steps = 0

    def once(self) -> bool:
        mode, allowed, order, n = self._mode, self._allowed, self._order, len(self._order)
        below = self._stream.below
        for i in range(n):
            j = i + below(n - i)
            order[i], order[j] = order[j], order[i]
            if mode == "gifts":
                giver = i
            elif i == 0 or (mode == "pairs" and i % 2 == 0):
                continue
            else:
                giver = order[i - 1]
            if not allowed[giver] >> order[i] & 1:
                self.steps += i + 1
                return False
        self.steps += n
        return mode != "cycle" or bool(allowed[order[-1]] >> order[0] & 1)

    def until_allowed(self) -> Pairs:
        while not self.once():
            pass
        order = self._order
        if self._mode == "gifts":
            return list(enumerate(order))
        if self._mode == "cycle":
            return list(zip(order, [*order[1:], order[0]], strict=True))
        return list(zip(order[0::2], [*order[1::2], len(order)], strict=False))
