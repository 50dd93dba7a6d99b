"""`lottery`: distinct numbers from a range of any size (LOT-1 to LOT-4)."""

from bisect import bisect_right
from itertools import accumulate, compress

from ...encoding import MAX_SAFE, Object
from ...english import plural
from ...errors import require
from ..limits import Cost, Measure, limit_count
from ..stream import Stream
from ..weights import PartialSums, exact_weights, words_a_pick
from .base import Chances, Operation


class Lottery(Operation):
    def __init__(self, params: Object) -> None:
        self.low: int = params["min"]
        self.high: int = params["max"]
        self.k: int = params["k"]
        self.alternates: int = params["alternates"]
        self.root: str | None = params.get("root")
        self.size = self.high - self.low + 1
        self.picks: int = self.k + self.alternates
        runs = params.get("weights", [[self.size, 1]])
        limit_count(max(self.picks, len(runs)))
        self.lengths: list[int] = [length for length, _ in runs]
        self.weights: list[float] = [weight for _, weight in runs]
        self.live = sum(compress(self.lengths, self.weights))  # how many numbers have a chance

        require(self.low <= self.high, "params.min", f"min ({self.low}) must not be above max ({self.high}).")
        require(self.size <= 1 << 53, "params.max", "The range can have at most 2^53 numbers.")
        message = f"The runs of weights cover {sum(self.lengths):,} numbers, and the range has {self.size:,}."
        require(sum(self.lengths) == self.size, "params.weights", message)
        message = f"k plus alternates is {self.picks:,}, but only {plural(self.live, 'number')} can be drawn."
        require(self.picks <= self.live, "params.k", message)

    def worst_case(self, s: Measure) -> int:
        return self.picks * s(-MAX_SAFE)

    def cost(self) -> Cost:
        return Cost(max(self.picks, len(self.lengths)), drawn=self.picks, words=self.picks * words_a_pick(self.weights))

    def draw(self, stream: Stream) -> Object:
        weights = exact_weights(self.weights)
        sums = PartialSums([length * weight for length, weight in zip(self.lengths, weights, strict=True)])
        firsts_left = list(accumulate(self.lengths, initial=self.low))  # each run's first place that is not drawn
        swapped: dict[int, int] = {}  # the number at each place, where that is not the place's own
        picks = []
        for _ in range(self.picks):
            run, rest = sums.find(stream.below(sums.total))
            first = firsts_left[run]
            place = first + rest // weights[run]
            picks.append(swapped.get(place, place))
            swapped[place] = swapped.pop(first, first)
            firsts_left[run] += 1
            sums.reduce(run, weights[run])
        return {"numbers": picks[: self.k], "alternates": picks[self.k :]}

    def chances_of(self, number: int) -> tuple[int, int]:
        """A number's exact weight, and that of all the numbers."""
        weights = exact_weights(self.weights)
        run = bisect_right(list(accumulate(self.lengths)), number - self.low)
        return weights[run], sum(length * weight for length, weight in zip(self.lengths, weights, strict=True))

    def chances(self) -> Chances:
        return Chances(weights=[self.weights], one_outcome=self.live == 1, all_chosen=self.k == self.live)
