"""Connections, the lock on the chain's head, and the deadline on both."""

import logging
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg_pool import ConnectionPool

from entropy_core.errors import EntropyError

from ...signer import Signer
from .. import timeouts
from ..base import Store
from .ledger import PostgresLedger
from .migrations import migrate
from .watchdog import Watchdog

Connection = psycopg.Connection[Any]

_POOL_SIZE = 8
_SIGNERS = 3  # one has the database's lock, one waits for it, and one updates the key file
_DEFAULTS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000, "application_name": "entropy"}
_OWN = {"autocommit": True, "prepare_threshold": None}  # behind a pooler, prepared statements collide
_SILENT = "it did not answer in time"

logging.getLogger("psycopg").addHandler(logging.NullHandler())  # its failures reach the caller as errors


class PostgresStore(Store):
    """It connects, and makes its tables, when it is first used.

    `is_synchronous` declares that every standby which may be promoted has every commitment.
    """

    def __init__(self, url: str, is_synchronous: bool = False) -> None:
        try:
            self._options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url) | _OWN
        except psycopg.Error:
            message = "The database's address must be like postgresql://user:password@host:5432/name."
            raise EntropyError("invalid_setting", message) from None
        self._is_synchronous = is_synchronous
        self._pool: ConnectionPool[Connection] | None = None
        self._starting = threading.Lock()
        self._signing = threading.Semaphore(_SIGNERS)  # so that threads that wait to sign do not hold every connection
        self._watchdog = Watchdog()

    def _started(self, deadline: float) -> ConnectionPool[Connection]:
        with _held(self._starting, deadline):
            if self._pool is None:
                with psycopg.connect(**self._options) as connection, self._watchdog.watching(connection, deadline):
                    migrate(connection)  # on a connection of its own, whose error says why
                self._pool = ConnectionPool(
                    kwargs=self._options,
                    min_size=1,
                    max_size=_POOL_SIZE,
                    reconnect_timeout=2,  # after which the next call tries again at once, with no long back-off
                    open=True,
                )
                weakref.finalize(self, self._pool.close)
            return self._pool

    @contextmanager
    def opened(self, to_sign: bool = False) -> Iterator[PostgresLedger]:
        with timeouts.deadline() as deadline:
            try:
                with ExitStack() as stack:
                    pool = self._started(deadline)
                    if to_sign:
                        stack.enter_context(_held(self._signing, deadline))
                    yield self._first_that_answers(pool, to_sign, deadline, stack)
            except psycopg.Error as error:
                problem = str(error).partition("\n")[0][:200]
                if time.monotonic() >= deadline and self._pool:
                    problem = _SILENT
                    self._pool.drain()  # the other connections may be silent too
                message = f"The log at {self} cannot be used ({problem}). Repeat the call, with the same request_id."
                raise EntropyError("log_unavailable", message) from None

    def _first_that_answers(
        self, pool: ConnectionPool[Connection], to_sign: bool, deadline: float, stack: ExitStack
    ) -> PostgresLedger:
        """After the server restarts, every connection in the pool is dead, and shows it only when it is used."""
        tries_left = _POOL_SIZE
        while True:
            with ExitStack() as using:
                connection = pool.getconn(_left(deadline))
                using.callback(pool.putconn, connection)
                using.enter_context(self._watchdog.watching(connection, deadline))
                using.callback(_roll_back, connection)
                try:
                    ledger = PostgresLedger(connection, self, to_sign, self._is_synchronous)
                except psycopg.Error:
                    if not (connection.closed and tries_left and _left(deadline)):
                        raise
                    tries_left -= 1
                else:
                    stack.push(using.pop_all())
                    return ledger

    def retired(self) -> Sequence[tuple[Store, Signer]]:
        return []

    def close(self) -> None:
        with self._starting:
            if self._pool:
                self._pool.close()
                self._pool = None

    def __str__(self) -> str:
        """With no password."""
        host, port, name = (self._options.get(part, "") for part in ("host", "port", "dbname"))
        return f"postgresql://{host}{f':{port}' if port else ''}/{name}"


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)


@contextmanager
def _held(lock: "threading.Lock | threading.Semaphore", deadline: float) -> Iterator[None]:
    if not lock.acquire(timeout=_left(deadline)):
        raise psycopg.OperationalError(_SILENT)
    try:
        yield
    finally:
        lock.release()


def _roll_back(connection: Connection) -> None:
    if connection.info.transaction_status != TransactionStatus.IDLE:
        with suppress(psycopg.Error):
            connection.rollback()
