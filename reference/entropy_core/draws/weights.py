"""Picks by weight (STR-5, STR-6)."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from .stream import Stream


def exact_weights(weights: Sequence[float]) -> list[int]:
    """The coprime integers in the same ratios as these weights (STR-5)."""
    ratios = {weight: weight.as_integer_ratio() for weight in set(weights)}
    scale = max(bottom for _, bottom in ratios.values())
    scaled = {weight: top * (scale // bottom) for weight, (top, bottom) in ratios.items()}
    divisor = math.gcd(*scaled.values())
    return [scaled[weight] // divisor for weight in weights]


def decimal_weights(weights: Sequence[float]) -> list[int]:
    """Weights read as the decimals that they are written as, and made whole (SPL-1)."""
    exact = [Fraction(str(weight)) for weight in weights]
    scale = math.lcm(*(weight.denominator for weight in exact))
    return [int(weight * scale) for weight in exact]


def words_a_pick(weights: Sequence[float]) -> int:
    """Roughly how many words one weighted pick reads. Weights far apart in size make long exact weights."""
    distinct = set(weights) - {0}
    spread = math.frexp(max(distinct))[1] - math.frexp(min(distinct))[1]
    return 2 + spread // 64


def picks(stream: Stream, weights: list[int]) -> Iterator[int]:
    """pick(w), again and again (STR-6)."""
    totals = list(accumulate(weights))
    return (bisect_right(totals, r) for r in stream.integers(totals[-1]))


def distinct_picks(stream: Stream, weights: list[int]) -> Iterator[int]:
    """pick(w), and then that weight is 0, again and again (DRW-8)."""
    sums = PartialSums(weights)
    while True:
        position, _ = sums.find(stream.below(sums.total))
        sums.reduce(position, weights[position])
        yield position


class PartialSums:
    """Running totals of weights that shrink, with each step in O(log n)."""

    def __init__(self, weights: list[int]) -> None:
        totals = list(accumulate(weights, initial=0))
        self.total = totals[-1]
        # Node i totals the last `i & -i` weights before position i.
        self._tree = [total - totals[i & (i - 1)] for i, total in enumerate(totals)]

    def find(self, r: int) -> tuple[int, int]:
        """The first position whose running total is greater than r, and r less the running total before it."""
        tree, position = self._tree, 0
        for bit in reversed(range((len(tree) - 1).bit_length())):
            node = position + (1 << bit)
            if node < len(tree) and tree[node] <= r:
                r -= tree[node]
                position = node
        return position, r

    def reduce(self, position: int, amount: int) -> None:
        self.total -= amount
        node = position + 1
        while node < len(self._tree):
            self._tree[node] -= amount
            node += node & -node
