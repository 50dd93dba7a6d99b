"""`assign`: items into groups, balanced within strata or by permuted blocks (ASG-1, ASG-4 to ASG-7)."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..encoding import Object, identity, key_order
from ..errors import plural, require, within
from ..limits import MAX_COUNT, Cost, Measure
from ..stream import Stream
from .base import Chances, Operation, as_text
from .rounding import deal, deal_shares

MAX_CELLS = 100_000


@dataclass(frozen=True)
class Assign(Operation):
    items: list[Any] | None
    n: int | None
    names: list[str]
    ratios: list[int]
    labels: list[Any] | None
    block_sizes: list[int] | None

    @classmethod
    def parse(cls, params: Object) -> Self:
        groups = params["groups"]
        if isinstance(groups, dict):
            names = key_order(groups)
            ratios = [groups[name] for name in names]
        else:
            names, ratios = groups, [1] * len(groups)
        return cls(params.get("items"), params.get("n"), names, ratios, params.get("strata"), params.get("block_sizes"))

    @cached_property
    def strata(self) -> list[list[int]]:
        """The positions of each stratum's items."""
        if self.labels is None:
            return [list(range(self.count()))]
        members: defaultdict[str | bytes, list[int]] = defaultdict(list)
        for position, label in enumerate(self.labels):
            members[identity(label)].append(position)
        return list(members.values())

    @property
    def strata_count(self) -> int:
        return 1 if self.labels is None else len(self.strata)

    def count(self) -> int:
        return max(self.n or 0, len(self.items or []))

    def require(self) -> None:
        require((self.items is None) != (self.n is None), "params.items", "Give either items, or their number as n.")
        require(len(set(self.names)) == len(self.names), "params.groups", "Two groups have the same name.")
        if self.labels is not None:
            message = f"There are {len(self.labels):,} labels in strata for {self.count():,} items. Give one for each."
            require(len(self.labels) == self.count(), "params.strata", message)
        whole = sum(self.ratios)
        for size in self.block_sizes or []:
            message = f"The block size {size} is not a multiple of {whole}, which is the sum of the ratios."
            require(size % whole == 0, "params.block_sizes", message)
        within(self.strata_count * len(self.names), MAX_CELLS, "The number of strata times that of groups", "params")

    def worst_case(self, s: Measure) -> int:
        sizes = list(map(s, self.names))
        return self.count() * max(sizes) + sum(sizes) + len(sizes) * s(MAX_COUNT)

    def cost(self) -> Cost:
        work_a_stratum = max(self.block_sizes) // 8 if self.block_sizes else 8 * len(self.names)
        return Cost(self.count(), drawn=self.count(), words=self.count() + self.strata_count * work_a_stratum)

    def draw(self, stream: Stream) -> Object:
        if self.block_sizes:
            dealt = [self._blocks(len(members), self.block_sizes, stream) for members in self.strata]
            groups = self.in_list_order(self.strata, dealt)
        else:
            groups = self.balanced(stream)
        assignments = [self.names[group] for group in groups]
        totals = Counter(assignments)
        return {"assignments": assignments, "counts": {name: totals[name] for name in self.names}}

    def balanced(self, stream: Stream) -> list[int]:
        """The position of each item's group (ASG-4)."""
        return self.in_list_order(self.strata, deal_shares(list(map(len, self.strata)), self.ratios, stream))

    def in_list_order(self, strata: list[list[int]], dealt: list[list[int]]) -> list[int]:
        groups = [0] * self.count()
        for members, own in zip(strata, dealt, strict=True):
            for position, group in zip(members, own, strict=True):
                groups[position] = group
        return groups

    @property
    def order_matters(self) -> bool:
        """Whether the order of the list changes who is likely to be with whom (DBT-2)."""
        if self.block_sizes:
            return False
        whole = sum(self.ratios)
        uneven = sum(any(len(members) * ratio % whole for ratio in self.ratios) for members in self.strata)
        return uneven >= 3 or (uneven == 2 and len(self.ratios) >= 4 and len(set(self.ratios)) > 1)

    def _blocks(self, size: int, block_sizes: list[int], stream: Stream) -> list[int]:
        """One stratum's groups, by permuted blocks (ASG-5)."""
        whole = sum(self.ratios)
        groups: list[int] = []
        while len(groups) < size:
            block = block_sizes[stream.below(len(block_sizes))]
            groups += deal([ratio * block // whole for ratio in self.ratios], min(block, size - len(groups)), stream)
        return groups

    def chances(self) -> Chances:
        entries = [] if self.items is None else [self.items]
        return Chances(entries=entries, weights=[self.ratios], one_outcome=False, all_chosen=False)

    @property
    def fills_no_block(self) -> bool:
        return self.block_sizes is not None and max(map(len, self.strata)) < min(self.block_sizes)

    def describe(self) -> str:
        text = f"An assignment of {plural(self.count(), 'entry', 'entries')} to {len(self.names):,} groups"
        if self.labels is not None:
            text += f", within {plural(self.strata_count, 'stratum', 'strata')}"
        if self.block_sizes:
            text += f", in blocks of {' or '.join(map(str, self.block_sizes))}"
        if self.fills_no_block:
            text += ", none of which is filled, so nothing is balanced"
        return f"{text}."

    def lines(self, outcome: Object) -> list[str]:
        members: dict[str, list[str]] = {name: [] for name in self.names}
        for item, name in zip(self.items or range(1, self.count() + 1), outcome["assignments"], strict=True):
            members[name].append(f"    {as_text(item)}")
        return [line for name, listed in members.items() for line in (f"{name} ({len(listed):,}):", *listed)]
