"""Ending a wait for a silent server, which no timeout of that server's can do."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg

_TICK_SECONDS = 0.1


class Watchdog:
    """Shuts the socket of a connection that is in use past its deadline. Its thread runs only while any is in use."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._deadlines: dict[psycopg.Connection[Any], float] = {}
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, connection: psycopg.Connection[Any], deadline: float) -> Iterator[None]:
        with self._lock:
            self._deadlines[connection] = deadline
            if not (self._thread and self._thread.is_alive()):  # a forked process has no threads
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()
        try:
            yield
        finally:
            with self._lock:
                del self._deadlines[connection]

    def _run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                if not self._deadlines:
                    self._thread = None
                    return
                for connection, deadline in self._deadlines.items():
                    if time.monotonic() >= deadline:
                        _cut(connection)


def _cut(connection: psycopg.Connection[Any]) -> None:
    with (
        suppress(OSError, psycopg.Error),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as own,
    ):
        own.shutdown(socket.SHUT_RDWR)
