"""`choose`: winners and alternates from a list, with or without weights (DRW-7, DRW-8)."""

from itertools import compress, islice
from typing import Any

from ...encoding import Object
from ...errors import require
from ..limits import WIDEST_INDEX, Cost, Measure, limit_count
from ..stream import Stream
from ..weights import distinct_picks, exact_weights, picks, words_a_pick
from .base import Chances, Operation, all_equal


class Choose(Operation):
    def __init__(self, params: Object) -> None:
        self.items: list[Any] = params["items"]
        self.weights: list[float] | None = params.get("weights")
        self.k: int = params["k"]
        self.alternates: int = params["alternates"]
        self.replacement: bool = params["replacement"]
        self.picks: int = self.k + self.alternates
        limit_count(max(len(self.items), self.picks))

        self.live, what = len(self.items), "items"  # how many have a chance
        if self.weights is not None:
            message = f"There are {len(self.weights)} weights for {len(self.items)} items."
            require(len(self.weights) == len(self.items), "params.weights", message)
            self.live, what = len(self.weights) - self.weights.count(0), "items with a positive weight"
            require(self.live, "params.weights", "At least one weight must be above 0.")
        message = f"k plus alternates is {self.picks}, but the number of {what} is {self.live}."
        require(self.replacement or self.picks <= self.live, "params.k", f"{message} Pick fewer, or with replacement.")

    def worst_case(self, s: Measure) -> int:
        chosen = self.picks * max(map(s, self.items))
        if not self.replacement:
            chosen = min(chosen, s(self.items))
        return self.picks * s(WIDEST_INDEX) + chosen

    def cost(self) -> Cost:
        words = self.picks
        if self.weights is not None:
            words *= words_a_pick(self.weights)
        return Cost(max(len(self.items), self.picks), drawn=self.picks, words=words)

    def draw(self, stream: Stream) -> Object:
        indices = self._indices(stream)
        chosen, k = [self.items[i] for i in indices], self.k
        outcome = {"items": chosen[:k], "indices": indices[:k]}
        if self.alternates:
            outcome |= {"alternates": chosen[k:], "alternate_indices": indices[k:]}
        return outcome

    def _indices(self, stream: Stream) -> list[int]:
        if self.weights is not None:
            picker = picks if self.replacement else distinct_picks
            return list(islice(picker(stream, exact_weights(self.weights)), self.picks))
        if self.replacement:
            return list(islice(stream.integers(len(self.items)), self.picks))
        return stream.permutation(len(self.items), self.picks)

    def chances(self) -> Chances:
        live_items = self.items if self.weights is None else compress(self.items, self.weights)
        return Chances(
            entries=[self.items],
            weights=[] if self.weights is None else [self.weights],
            one_outcome=all_equal(live_items),
            all_chosen=not self.replacement and self.k == self.live,
        )
