"""`split`: items into groups, with chances that no order of the list can change (SPL-1 to SPL-5)."""

import math
from fractions import Fraction
from typing import Any

from ...encoding import Object
from ...english import quote
from ...errors import EntropyError, invalid, require, within
from ..limits import Cost
from ..stream import Stream
from . import trials
from .assign import Assign
from .base import Chances
from .rounding import deal_shares
from .rules import MAX_MENTIONS, Positions


class Split(Assign):
    def __init__(self, params: Object) -> None:
        self.apart: list[list[Any]] = params.get("apart", [])
        self._apart_positions: list[set[int]] = []
        super().__init__(params)
        within(sum(map(len, self.apart)), MAX_MENTIONS, "The number of names in apart", "params.apart")
        self._tries = self._trial(params) if "apart" in params else 1

    def read_groups(self, params: Object) -> tuple[list[str], list[int]]:
        require(("groups" in params) != ("size" in params), "params.groups", "Give either groups, or their size.")
        if "size" in params:
            count = math.ceil(self.n / params["size"])
            require(count > 1, "params.size", f"All {self.n:,} fit in one group of that size.")
            params = params | {"groups": [f"Group {number}" for number in range(1, count + 1)]}
        names, self._written_ratios = super().read_groups(params)
        ratios = [Fraction(str(ratio)) for ratio in self._written_ratios]
        scale = math.lcm(*(ratio.denominator for ratio in ratios))
        if self.block_sizes:
            require(scale == 1 and "size" not in params, "params.block_sizes", "Blocks need groups with whole ratios.")
        if "apart" in params:
            self._read_apart(ratios)
        return names, [int(ratio * scale) for ratio in ratios]

    def _read_apart(self, ratios: list[Fraction]) -> None:
        require(self.items, "params.apart", "apart names items, so give items and not n.")
        require(len(set(ratios)) == 1, "params.apart", "apart needs groups of equal ratios.")
        require(not self.block_sizes, "params.apart", "Give apart or block_sizes, not both.")
        positions = Positions(self.items or [])
        for listed in self.apart:
            self._apart_positions.append(own := {positions.of(item, "apart") for item in listed})
            if len(own) > len(ratios):
                problem = f"{quote(listed[0])} is one of {len(own):,} to be kept apart, in {len(ratios):,} groups."
                raise invalid("params.apart", f"{problem} To spread them as evenly as possible, use strata.")

    def _trial(self, params: Object) -> int:
        """How many tries the trial takes to succeed often enough (SPL-4)."""
        stream, successes = trials.trial_stream("split", params), 0
        for tries in range(1, trials.WORK // super().cost().words + 1):
            successes += self.keeps_apart(self.one_try(stream))
            if successes == trials.SUCCESSES:
                return tries
        message = (
            "Too few splits keep them all apart to find one without bias, though some may exist. "
            "If nobody is in two of the lists, use them as strata, which keeps them apart too."
        )
        raise EntropyError("limit_exceeded", message, "params.apart")

    def one_try(self, stream: Stream) -> list[int]:
        """The position of each item's group, whatever `apart` says (SPL-2)."""
        strata = [self.strata[place] for place in stream.permutation(len(self.strata), len(self.strata))]
        order = stream.permutation(len(self.names), len(self.names))
        dealt = deal_shares(list(map(len, strata)), [self.ratios[group] for group in order], stream)
        return [order[place] for place in self.in_list_order(strata, dealt)]

    def keeps_apart(self, groups: list[int]) -> bool:
        return all(len({groups[position] for position in own}) == len(own) for own in self._apart_positions)

    def balanced(self, stream: Stream) -> list[int]:
        while not self.keeps_apart(groups := self.one_try(stream)):
            pass
        return groups

    def cost(self) -> Cost:
        one_try = super().cost()
        return one_try._replace(words=self._tries * one_try.words)

    def chances(self) -> Chances:
        return Chances([self.items or []], [self._written_ratios])
