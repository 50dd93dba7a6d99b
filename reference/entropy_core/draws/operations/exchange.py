"""`exchange`: a gift exchange that is counted block by block, so that tight rules are no obstacle (EXC-1 to EXC-5)."""

from math import comb, perm
from operator import mul
from typing import Any

from ...encoding import Object
from ...errors import within
from ..limits import Cost, Measure, limit_count
from ..stream import Stream
from . import trials
from .base import Chances, Operation
from .rules import Positions, allowed_sets

MAX_ITEMS = 300
_TRIAL_WORK = 250_000
_TOO_FEW = (
    "Too few arrangements are allowed to find one without bias, though some may exist. "
    "Loosen forbid, or put each person in at most one list of apart."
)


class Exchange(Operation):
    def __init__(self, params: Object) -> None:
        self.items: list[Any] = params["items"]
        self.apart: list[list[Any]] = params.get("apart", [])
        self.forbid: list[list[Any]] = params.get("forbid", [])
        n = len(self.items)
        limit_count(n)
        within(n, MAX_ITEMS, "The number of items in an exchange", "params.items")
        self._allowed = allowed_sets(self.items, self.apart, self.forbid, mutual=False)
        self._blocks = _blocks(self.items, self.apart)
        self._count_ways()

        stream, a_try = trials.trial_stream("exchange", params), n + 8 * len(self._blocks)
        tries = trials.run(lambda: self.is_allowed(self.one_try(stream)), _TRIAL_WORK // a_try, _TOO_FEW, "params")
        self.work = 10 * n * n + a_try * tries

    def _count_ways(self) -> None:
        """W(k, m) of EXC-2, and for each state the sum of its terms for each i."""
        n = len(self.items)
        self._ways = [[0] * (n + 1) for _ in range(len(self._blocks) + 1)]
        self._ways[-1][0] = 1
        self._rows: dict[tuple[int, int], list[int]] = {}
        to_come = 0
        for k, block in reversed(list(enumerate(self._blocks))):
            to_come += len(block)
            for m in range(min(to_come, n - to_come) + 1):
                c = _pairings(len(block), m)
                self._rows[k, m] = [c[i] * sum(map(mul, c, self._ways_after(k, m, i))) for i in range(len(c))]
                self._ways[k][m] = sum(self._rows[k, m])

    def _ways_after(self, k: int, m: int, i: int) -> list[int]:
        """W(k + 1, m + s - i - j), for j from 0 up."""
        return self._ways[k + 1][m + len(self._blocks[k]) - i :: -1]

    def _how_many(self, k: int, m: int, stream: Stream) -> tuple[int, int]:
        """The pair (i, j) of EXC-3."""
        i, rest = _place_of(stream.below(self._ways[k][m]), self._rows[k, m])
        c = _pairings(len(self._blocks[k]), m)
        j, _ = _place_of(rest // c[i], list(map(mul, c, self._ways_after(k, m, i))))
        return i, j

    def one_try(self, stream: Stream) -> dict[int, int]:
        """Whom each item gives to, in an arrangement that respects the blocks (EXC-3)."""

        def take(listed: list[int], count: int) -> list[int]:
            return [listed[place] for place in stream.permutation(len(listed), count)]

        gifts: dict[int, int] = {}
        givers: list[int] = []
        receivers: list[int] = []
        for k, block in enumerate(self._blocks):
            i, j = self._how_many(k, len(givers), stream)
            a, b, c, d = take(givers, i), take(block, i), take(block, j), take(receivers, j)
            gifts.update(zip(a + c, b + d, strict=True))
            served = {*b, *d}
            givers = [item for item in givers + block if item not in gifts]
            receivers = [item for item in receivers + block if item not in served]
        return gifts

    def is_allowed(self, gifts: dict[int, int]) -> bool:
        return all(self._allowed[giver] >> receiver & 1 for giver, receiver in gifts.items())

    def draw(self, stream: Stream) -> Object:
        while not self.is_allowed(gifts := self.one_try(stream)):
            pass
        return {"pairs": [[item, self.items[gifts[giver]]] for giver, item in enumerate(self.items)]}

    def worst_case(self, s: Measure) -> int:
        return 2 * s(self.items) + 2 * len(self.items)

    def cost(self) -> Cost:
        """Most of the work is in accepting it."""
        return Cost(len(self.items), drawn=len(self.items), words=self.work // 2)

    def chances(self) -> Chances:
        choices = self._allowed
        while forced := next((each for each in choices if each.bit_count() == 1), 0):
            choices = [each & ~forced for each in choices if each != forced]
        return Chances(entries=[self.items], one_outcome=not choices)


def _blocks(items: list[Any], apart: list[list[Any]]) -> list[list[int]]:
    positions = Positions(items)
    groups = [{positions.of(item, "apart") for item in listed} for listed in apart]
    blocks, left = [], set(range(len(items)))
    for group in sorted(groups, key=len, reverse=True):
        if group & left:
            blocks.append(sorted(group & left))
            left -= group
    return blocks + [[item] for item in sorted(left)]


def _pairings(s: int, m: int) -> list[int]:
    """c(i) for each i: the ways to pair i of a block's s items with i of the m that are waiting."""
    return [comb(s, i) * perm(m, i) for i in range(min(s, m) + 1)]


def _place_of(r: int, terms: list[int]) -> tuple[int, int]:
    """The first place at which the running total is above r, and r less the total before it."""
    place = 0
    while r >= terms[place]:
        r -= terms[place]
        place += 1
    return place, r
