"""Sharing the processor. Python runs one thread at a time, so one caller's many threads would starve another's one."""

import threading
import time

import anyio

from entropy_core.draws.limits import Cost
from entropy_core.errors import EntropyError
from entropy_core.stopping import check_for_stop

_THREADS = 1024  # a beacon wait holds one, and must not hold up other calls
_COMPUTING_AT_ONCE = 2
_WAIT_SECONDS = 30
_LIGHT_VALUES, _LIGHT_WORDS = 1000, 10_000


class Quota:
    """What one caller may use at once: many threads, of which few may compute."""

    def __init__(self) -> None:
        self.threads = anyio.CapacityLimiter(_THREADS)
        self.computing = threading.Semaphore(_COMPUTING_AT_ONCE)


class ComputePermit:
    """One call's hold on its caller's semaphore. It is released before any wait, and for work known to be light."""

    def __init__(self, quota: Quota) -> None:
        self._semaphore, self._is_held = quota.computing, False

    def acquire(self) -> None:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not self._is_held:
            check_for_stop()
            if time.monotonic() > deadline:
                raise EntropyError("limit_exceeded", "This caller has too many calls waiting. Make fewer at once.")
            self._is_held = self._semaphore.acquire(timeout=1)

    def release(self) -> None:
        if self._is_held:
            self._is_held = False
            self._semaphore.release()

    def hold_if_heavy(self, cost: Cost) -> None:
        if cost.values <= _LIGHT_VALUES and cost.words <= _LIGHT_WORDS:
            self.release()
        else:
            self.acquire()
