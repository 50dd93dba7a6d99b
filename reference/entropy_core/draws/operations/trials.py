"""Accepting a draw that repeats until a try succeeds. A trial on a fixed seed shows that tries succeed often enough."""

from ...encoding import Object, canonical, tagged_hash
from ..stream import Stream

WORK = 1_000_000
SUCCESSES = 20


def trial_stream(operation: str, params: Object) -> Stream:
    """The stream of a trial, which depends on the filled spec alone (MAT-4, SPL-4)."""
    return Stream(tagged_hash(f"{operation}-trial", canonical({"operation": operation, "params": params})))
