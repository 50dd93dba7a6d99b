"""`int`: whole numbers from a range, each drawn by itself (DRW-5)."""

from itertools import islice

from ...encoding import MAX_SAFE, Object
from ...errors import require
from ..limits import Cost, Measure, limit_count
from ..stream import Stream, words_below
from .base import Chances, Operation


class Integers(Operation):
    def __init__(self, params: Object) -> None:
        self.low, self.high = int(params["min"]), int(params["max"])
        self.count: int = params["count"]
        limit_count(self.count)
        require(self.low <= self.high, "params.min", f"min ({self.low}) must not be above max ({self.high}).")
        require(max(-self.low, self.high) <= 1 << 256, "params.max", "min and max must lie between -2^256 and 2^256.")

    def worst_case(self, s: Measure) -> int:
        return self.count * max(s(str(self.low)), s(str(self.high)))

    def cost(self) -> Cost:
        return Cost(self.count, drawn=self.count, words=self.count * words_below(self.high - self.low + 1))

    def draw(self, stream: Stream) -> Object:
        low = self.low
        values = [low + x for x in islice(stream.integers(self.high - low + 1), self.count)]
        if max(-low, self.high) > MAX_SAFE:
            return {"values": list(map(str, values))}
        return {"values": values}

    def chances(self) -> Chances:
        return Chances(one_outcome=self.low == self.high)
