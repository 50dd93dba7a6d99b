"""Accepting a draw that repeats until a try succeeds. A trial on a fixed seed shows that tries succeed often enough."""

from collections.abc import Callable

from ...encoding import Object, canonical, tagged_hash
from ...errors import EntropyError
from ...stopping import check_for_stop
from ..stream import Stream

WORK = 1_000_000
SUCCESSES = 20


def trial_stream(operation: str, params: Object) -> Stream:
    """The stream of a trial, which depends on the filled spec alone (MAT-4, SPL-4, EXC-4)."""
    return Stream(tagged_hash(f"{operation}-trial", canonical({"operation": operation, "params": params})))


def run(succeeds: Callable[[], bool], most: int, advice: str, parameter: str) -> int:
    """How many tries it takes to succeed often enough. If that is more than `most`, the draw is refused."""
    successes = 0
    for tries in range(1, most + 1):
        check_for_stop()
        successes += succeeds()
        if successes == SUCCESSES:
            return tries
    raise EntropyError("limit_exceeded", advice, parameter)
