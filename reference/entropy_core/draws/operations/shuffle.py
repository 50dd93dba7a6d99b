"""`shuffle`: a list in a random order (DRW-6)."""

from typing import Any

from ...encoding import Object
from ..limits import WIDEST_INDEX, Cost, Measure, limit_count
from ..stream import Stream
from .base import Chances, Operation, all_equal


class Shuffle(Operation):
    def __init__(self, params: Object) -> None:
        self.items: list[Any] = params["items"]
        limit_count(len(self.items))

    def worst_case(self, s: Measure) -> int:
        return s(self.items) + s(WIDEST_INDEX) * len(self.items)

    def cost(self) -> Cost:
        return Cost(len(self.items), drawn=len(self.items), words=len(self.items))

    def draw(self, stream: Stream) -> Object:
        items = self.items
        permutation = stream.permutation(len(items), len(items))
        return {"shuffled": [items[i] for i in permutation], "permutation": permutation}

    def chances(self) -> Chances:
        return Chances(entries=[self.items], one_outcome=all_equal(self.items))
