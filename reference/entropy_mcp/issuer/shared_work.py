"""Work that many threads want at once, and that one of them can do for all."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class SharedWork(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._changed = threading.Condition()
        self._is_running = False
        self._begun = 0
        self._latest: tuple[int, T] | None = None  # the number of the last run that ended well, and its result

    def fresh_result(self) -> T:
        """The result of a run that began after this call did. So it waits for two runs at most, unless one fails."""
        with self._changed:
            before = self._begun
            self._changed.wait_for(lambda: not self._is_running or self._result_after(before) is not None)
            if (result := self._result_after(before)) is not None:
                return result
            self._is_running, self._begun = True, self._begun + 1
        try:
            result = self._work()
            self._latest = self._begun, result
            return result
        finally:
            with self._changed:
                self._is_running = False
                self._changed.notify_all()

    def _result_after(self, number: int) -> T | None:
        return self._latest[1] if self._latest and self._latest[0] > number else None
