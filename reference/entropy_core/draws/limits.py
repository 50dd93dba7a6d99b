"""Limits on a draw, judged by its worst case so that no seed can break them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..encoding import canonical
from ..errors import within

MAX_BYTES = 64 << 20
MAX_DEPTH = 32
MAX_COUNT = 1_000_000

WIDEST_INDEX = 999_999
WIDEST_NUMBER = -0.0000012345678901234567  # no canonical number is longer

# How large a value is: `size` for LIM-3, or some other measure, such as how many JSON values it holds.
Measure = Callable[[Any], int]


def size(value: Any) -> int:
    """The bytes of a value and of the comma after it. This is the function s of LIM-3."""
    return len(canonical(value)) + 1


def limit_count(count: int) -> None:
    """Refuse one of the numbers that LIM-2 bounds, if it is too great."""
    within(count, MAX_COUNT, "The number of items or values in the draw", "params")


class Cost(NamedTuple):
    """What a draw takes, known before any seed exists."""

    values: int  # how many items or values it handles
    drawn: int  # how many values every outcome holds
    words: int  # roughly how long it takes, its trial included, as a number of words of the stream


class Budget:
    """How much work a caller takes on. This one takes any: a subclass may raise in either method, to stop the work."""

    def allow(self, cost: Cost) -> None:
        """Hears what some draws will take, before they are made."""

    def report(self, done: float, expected: float, work: str) -> None:
        """Hears now and then how far some long work has come."""


UNLIMITED = Budget()
