"""How long one call may wait for a database, in all."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

SECONDS = 15.0
_LEAST_SECONDS = 1.0  # after a failure, a call may still ask whether its commitment was stored
_FOR_A_WHOLE_LOG = 86_400.0


@dataclass
class _Allowance:
    seconds: float


_current: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def shared_timeout(reads_whole_log: bool = False) -> Iterator[None]:
    """All the uses of a database inside this block share one timeout."""
    token = _current.set(_current.get() or _Allowance(_FOR_A_WHOLE_LOG if reads_whole_log else SECONDS))
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def deadline() -> Iterator[float]:
    """When one use must end, on the monotonic clock. The time that it takes comes off the allowance."""
    allowance, start = _current.get() or _Allowance(SECONDS), time.monotonic()
    try:
        yield start + max(allowance.seconds, _LEAST_SECONDS)
    finally:
        allowance.seconds -= time.monotonic() - start
