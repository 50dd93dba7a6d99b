"""The exact law of a draw, from a stream that takes every branch in turn."""

from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import repeat
from math import prod

from entropy_core.draws.stream import Stream
from entropy_mcp import DrawSpec


class Abandoned(Exception):
    """Ends a branch that does not count, such as a try that failed."""


class Walker(Stream):
    """Gives the answers of a path to below(), and then zeros. `path` grows to hold [answer, n] for every call."""

    def __init__(self, path):
        self.path, self.taken = path, 0

    def below(self, n):
        if self.taken == len(self.path):
            self.path.append([0, n])
        self.taken += 1
        return self.path[self.taken - 1][0]

    def for_repetition(self, part, repetition):
        return self

    def integers(self, n):
        return map(self.below, repeat(n))

    def permutation(self, n, length):
        order = list(range(n))
        for i in range(length):
            j = i + self.below(n - i)
            order[i], order[j] = order[j], order[i]
        return order[:length]


def law(spec, event):
    """The chance of each value of event(outcome), given that the branch is not abandoned."""
    operation, chances, path = DrawSpec.read(spec).operation, defaultdict(Fraction), []
    while True:
        with suppress(Abandoned):
            found = event(operation.draw(Walker(path)))
            chances[found] += Fraction(1, prod(n for _, n in path))
        while path and path[-1][0] == path[-1][1] - 1:
            path.pop()
        if not path:
            total = sum(chances.values())
            return {value: chance / total for value, chance in chances.items()}
        path[-1][0] += 1
