"""`split`: items into groups, with chances that no order of the list can change (SPL-1 to SPL-5)."""

import math
from typing import Any

from ...encoding import Object
from ...english import quote
from ...errors import invalid, require, within
from ..stream import Stream
from ..weights import decimal_weights
from . import trials
from .assign import Assign
from .base import Chances
from .rounding import deal_shares
from .rules import MAX_MENTIONS, Positions


class Split(Assign):
    def __init__(self, params: Object) -> None:
        self.apart: list[list[Any]] = params.get("apart", [])
        self._apart_positions: set[frozenset[int]] = set()
        super().__init__(params)
        within(sum(map(len, self.apart)), MAX_MENTIONS, "The number of names in apart", "params.apart")
        self._lists_of: dict[int, int] = {}  # for an item's position, one bit for each list of `apart` that has it
        for bit, listed in enumerate(self._apart_positions):
            for position in listed:
                self._lists_of[position] = self._lists_of.get(position, 0) | 1 << bit
        if "apart" in params:
            self.work *= self._trial(params)

    def read_groups(self, params: Object) -> tuple[list[str], list[int]]:
        require(("groups" in params) != ("size" in params), "params.groups", "Give either groups, or their size.")
        if "size" in params:
            count = math.ceil(self.n / params["size"])
            require(count > 1, "params.size", f"All {self.n:,} fit in one group of that size.")
            params = params | {"groups": [f"Group {number}" for number in range(1, count + 1)]}
        names, self._written_ratios = super().read_groups(params)
        ratios = decimal_weights(self._written_ratios)
        if self.block_sizes:
            are_whole = all(ratio == int(ratio) for ratio in self._written_ratios)
            require(are_whole and "size" not in params, "params.block_sizes", "Blocks need groups with whole ratios.")
        if "apart" in params:
            self._read_apart(ratios)
        return names, ratios

    def _read_apart(self, ratios: list[int]) -> None:
        require(self.items, "params.apart", "apart names items, so give items and not n.")
        require(len(set(ratios)) == 1, "params.apart", "apart needs groups of equal ratios.")
        require(not self.block_sizes, "params.apart", "Give apart or block_sizes, not both.")
        positions = Positions(self.items or [])
        for listed in self.apart:
            own = frozenset(positions.of(item, "apart") for item in listed)
            if len(own) > len(ratios):
                problem = f"{quote(listed[0])} is one of {len(own):,} to be kept apart, in {len(ratios):,} groups."
                advice = "Make more groups." if self.labels else "To spread them as evenly as possible, use strata."
                raise invalid("params.apart", f"{problem} {advice}")
            self._apart_positions.add(own)

    def _trial(self, params: Object) -> int:
        """How many tries the trial takes to succeed often enough (SPL-4)."""
        stream, most = trials.trial_stream("split", params), trials.WORK // self.work
        advice = "Too few splits keep them all apart to find one without bias, though some may exist. "
        if self.labels:
            advice += "Keep fewer apart, or make more groups."
        else:
            advice += (
                "If nobody is in two lists, strata keep them apart too, though with other chances of who meets whom."
            )
        return trials.run(lambda: self.keeps_apart(self.one_try(stream)), most, advice, "params.apart")

    def one_try(self, stream: Stream) -> list[int]:
        """The position of each item's group, whatever `apart` says (SPL-2)."""
        strata = [self.strata[place] for place in stream.permutation(len(self.strata), len(self.strata))]
        order = stream.permutation(len(self.names), len(self.names))
        dealt = deal_shares(list(map(len, strata)), [self.ratios[group] for group in order], stream)
        return [order[place] for place in self.in_list_order(strata, dealt)]

    def keeps_apart(self, groups: list[int]) -> bool:
        """It takes a step for each item, however many lists there are."""
        lists_in = [0] * len(self.names)
        for position, lists in self._lists_of.items():
            if lists_in[groups[position]] & lists:
                return False
            lists_in[groups[position]] |= lists
        return True

    def balanced(self, stream: Stream) -> list[int]:
        while not self.keeps_apart(groups := self.one_try(stream)):
            pass
        return groups

    def chances(self) -> Chances:
        return Chances([self.items or []], [self._written_ratios])
