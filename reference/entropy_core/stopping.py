"""Stopping slow work. Each try of a trial, each repetition of a batch and each block of a stream checks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check: ContextVar[Callable[[], None] | None] = ContextVar("check", default=None)


class StoppedError(Exception):
    """Work was cancelled, or ran out of time. It is not an EntropyError, which would count against the record."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def stoppable_by(check: Callable[[], None]) -> Iterator[None]:
    """Inside this block, slow work calls `check` now and then. It raises StoppedError to end that work."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def check_for_stop() -> None:
    if check := _check.get():
        check()
