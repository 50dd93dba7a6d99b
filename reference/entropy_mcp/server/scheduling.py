"""Sharing the processor. Python runs one thread at a time, so one caller's many threads would starve another's one."""

import threading
import time
from collections.abc import Callable

import anyio

from entropy_core.draws.limits import Cost
from entropy_core.errors import EntropyError

_THREADS = 1024  # a beacon wait holds one, and must not hold up other calls
_AT_ONCE = 2
_WAIT_SECONDS = 30
_LIGHT_VALUES, _LIGHT_WORDS = 1000, 10_000


class Share:
    """What one caller may use at once: many threads, of which few may compute."""

    def __init__(self) -> None:
        self.threads = anyio.CapacityLimiter(_THREADS)
        self.computing = threading.Semaphore(_AT_ONCE)


class Turn:
    """One call's leave to compute. It is given up before any wait, and for work that is known to be light."""

    def __init__(self, share: Share, proceed: Callable[[], None]) -> None:
        self._computing, self._proceed, self._is_held = share.computing, proceed, False

    def take(self) -> None:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not self._is_held:
            self._proceed()
            if time.monotonic() > deadline:
                raise EntropyError("limit_exceeded", "This caller has too many calls waiting. Make fewer at once.")
            self._is_held = self._computing.acquire(timeout=1)

    def give_up(self) -> None:
        if self._is_held:
            self._is_held = False
            self._computing.release()

    def suit(self, cost: Cost) -> None:
        if cost.values <= _LIGHT_VALUES and cost.words <= _LIGHT_WORDS:
            self.give_up()
        else:
            self.take()
