"""`split`: items into groups, with chances that no order of the list can change (SPL-1 to SPL-5)."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from ..encoding import Object
from ..errors import EntropyError, brief, require, within
from ..limits import MAX_COUNT, Cost
from ..stream import Stream
from . import trials
from .assign import Assign
from .base import Chances
from .match import MAX_MENTIONS
from .positions import Positions
from .rounding import deal_shares


@dataclass(frozen=True)
class Split(Assign):
    params: Object  # whole, since the trial's seed is its hash

    @classmethod
    def parse(cls, params: Object) -> Self:
        groups = params.get("groups", [])
        if "size" in params and not groups:
            count = min(max(params.get("n", 0), len(params.get("items", []))), MAX_COUNT)
            groups = [f"Group {number}" for number in range(1, math.ceil(count / params["size"]) + 1)]
        plain = Assign.parse(params | {"groups": groups})
        ratios = [Fraction(str(ratio)) for ratio in plain.ratios]
        scale = math.lcm(*(ratio.denominator for ratio in ratios))
        return cls(**vars(replace(plain, ratios=[int(ratio * scale) for ratio in ratios])), params=params)

    @property
    def written_ratios(self) -> list[float]:
        groups = self.params.get("groups")
        return list(groups.values() if isinstance(groups, dict) else self.ratios)

    @cached_property
    def apart(self) -> list[set[int]]:
        """The positions of the items of each list that is kept apart."""
        if "apart" not in self.params:
            return []
        positions = Positions(self.params["items"])
        return [{positions.of(item, "apart") for item in listed} for listed in self.params["apart"]]

    def require(self) -> None:
        params = self.params
        require(("groups" in params) != ("size" in params), "params.groups", "Give either groups, or their size.")
        if self.block_sizes:
            is_whole = "groups" in params and all(isinstance(ratio, int) for ratio in self.written_ratios)
            require(is_whole, "params.block_sizes", "Blocks need groups whose ratios are whole numbers.")
        if self.count():
            require(len(self.names) > 1, "params.size", f"All {self.count():,} fit in one group of that size.")
        if "apart" in params:
            self._require_apart(params["apart"])
        super().require()
        if "apart" in params:
            within(sum(map(len, params["apart"])), MAX_MENTIONS, "The number of names in apart", "params.apart")
            _ = self._trial_tries

    def _require_apart(self, lists: list[list[Any]]) -> None:
        require(self.items, "params.apart", "apart names items, so give items and not n.")
        require(len(set(self.ratios)) == 1, "params.apart", "apart needs groups of equal ratios.")
        require(not self.block_sizes, "params.apart", "Give apart or block_sizes, not both.")
        for positions, listed in zip(self.apart, lists, strict=True):
            if len(positions) > len(self.names):
                problem = f"{brief(listed[0])} is one of {len(positions):,} to be kept apart"
                advice = "To spread them as evenly as possible, use strata."
                raise EntropyError(
                    "invalid_argument", f"{problem}, and there are {len(self.names):,} groups. {advice}", "params.apart"
                )

    @property
    def _work_of_a_try(self) -> int:
        return self.count() + 8 * self.strata_count * len(self.names)

    @cached_property
    def _trial_tries(self) -> int:
        """How many tries the trial took to succeed often enough (SPL-4)."""
        stream, successes = trials.trial_stream("split", self.params), 0
        for tries in range(1, trials.WORK // self._work_of_a_try + 1):
            successes += self.keeps_apart(self.one_try(stream))
            if successes == trials.SUCCESSES:
                return tries
        message = (
            "Too few splits keep them all apart to find one without bias, though some may exist. "
            "If nobody is in two of the lists, use them as strata, which keeps them apart too."
        )
        raise EntropyError("limit_exceeded", message, "params.apart")

    def cost(self) -> Cost:
        cost = super().cost()
        return cost._replace(words=self._trial_tries * self._work_of_a_try) if "apart" in self.params else cost

    def one_try(self, stream: Stream) -> list[int]:
        """The position of each item's group, whatever `apart` says (SPL-2)."""
        strata = [self.strata[place] for place in stream.permutation(len(self.strata), len(self.strata))]
        order = stream.permutation(len(self.names), len(self.names))
        dealt = deal_shares(list(map(len, strata)), [self.ratios[group] for group in order], stream)
        return [order[place] for place in self.in_list_order(strata, dealt)]

    def keeps_apart(self, groups: list[int]) -> bool:
        return all(len({groups[position] for position in listed}) == len(listed) for listed in self.apart)

    def balanced(self, stream: Stream) -> list[int]:
        while not self.keeps_apart(groups := self.one_try(stream)):
            pass
        return groups

    @property
    def order_matters(self) -> bool:
        return False

    def chances(self) -> Chances:
        return super().chances()._replace(weights=[self.written_ratios])

    def describe(self) -> str:
        text = super().describe().replace("An assignment", "A split").replace(" to ", " into ", 1)
        return f"{text[:-1]}, with some kept apart." if self.apart else text
