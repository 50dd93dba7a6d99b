"""`assign`: items into groups, balanced within strata or by permuted blocks (ASG-1, ASG-4 to ASG-7)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ...encoding import Object, identity, key_order
from ...errors import require, within
from ..limits import MAX_COUNT, Cost, Measure, limit_count
from ..stream import Stream
from .base import Chances, Operation
from .rounding import deal, deal_shares

MAX_CELLS = 100_000


class Assign(Operation):
    def __init__(self, params: Object) -> None:
        self.items: list[Any] | None = params.get("items")
        self.labels: list[Any] | None = params.get("strata")
        self.block_sizes: list[int] = params.get("block_sizes", [])
        self.n: int = max(params.get("n", 0), len(self.items or []))
        limit_count(self.n)
        require(("items" in params) != ("n" in params), "params.items", "Give either items, or their number as n.")
        self.names, self.ratios = self.read_groups(params)
        require(len(set(self.names)) == len(self.names), "params.groups", "Two groups have the same name.")
        if self.labels is not None:
            message = f"There are {len(self.labels):,} labels in strata for {self.n:,} items. Give one for each."
            require(len(self.labels) == self.n, "params.strata", message)
        whole = sum(self.ratios)
        for size in self.block_sizes:
            message = f"The block size {size} is not a multiple of {whole}, which is the sum of the ratios."
            require(size % whole == 0, "params.block_sizes", message)
        self.strata = [range(self.n)] if self.labels is None else _positions_by_label(self.labels)
        within(len(self.strata) * len(self.names), MAX_CELLS, "The number of strata times that of groups", "params")
        self.work = self.n + 8 * len(self.strata) * len(self.names)

    def read_groups(self, params: Object) -> tuple[list[str], list[int]]:
        """The names of the groups, and their ratios."""
        groups = params["groups"]
        if isinstance(groups, list):
            return groups, [1] * len(groups)
        names = key_order(groups)
        return names, [groups[name] for name in names]

    def draw(self, stream: Stream) -> Object:
        if self.block_sizes:
            groups = self.in_list_order(self.strata, [self._blocks(len(members), stream) for members in self.strata])
        else:
            groups = self.balanced(stream)
        assignments = [self.names[group] for group in groups]
        totals = Counter(assignments)
        return {"assignments": assignments, "counts": {name: totals[name] for name in self.names}}

    def balanced(self, stream: Stream) -> list[int]:
        """The position of each item's group (ASG-4)."""
        return self.in_list_order(self.strata, deal_shares(list(map(len, self.strata)), self.ratios, stream))

    def _blocks(self, size: int, stream: Stream) -> list[int]:
        """One stratum's groups, by permuted blocks (ASG-5)."""
        whole = sum(self.ratios)
        groups: list[int] = []
        while len(groups) < size:
            block = self.block_sizes[stream.below(len(self.block_sizes))]
            groups += deal([ratio * block // whole for ratio in self.ratios], min(block, size - len(groups)), stream)
        return groups

    def in_list_order(self, strata: Sequence[Sequence[int]], dealt: list[list[int]]) -> list[int]:
        groups = [0] * self.n
        for members, own in zip(strata, dealt, strict=True):
            for position, group in zip(members, own, strict=True):
                groups[position] = group
        return groups

    @property
    def fills_no_block(self) -> bool:
        return max(map(len, self.strata)) < min(self.block_sizes, default=0)

    def worst_case(self, s: Measure) -> int:
        sizes = list(map(s, self.names))
        return self.n * max(sizes) + sum(sizes) + len(sizes) * s(MAX_COUNT)

    def cost(self) -> Cost:
        words = self.n + len(self.strata) * (max(self.block_sizes) // 8) if self.block_sizes else self.work
        return Cost(self.n, drawn=self.n, words=words)

    def chances(self) -> Chances:
        """The order of the list matters if too many strata do not divide evenly (DBT-2)."""
        whole = sum(self.ratios)
        uneven = sum(any(len(members) * ratio % whole for ratio in self.ratios) for members in self.strata)
        affected = uneven >= 3 or (uneven == 2 and len(self.ratios) >= 4 and len(set(self.ratios)) > 1)
        return Chances([self.items or []], [self.ratios], order_matters=affected and not self.block_sizes)


def _positions_by_label(labels: list[Any]) -> Sequence[Sequence[int]]:
    positions = defaultdict(list)
    for position, label in enumerate(labels):
        positions[identity(label)].append(position)
    return list(positions.values())
