"""Connections, and the lock on the chain's head."""

import logging
import threading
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
from ..base import Store
from .ledger import PostgresLedger
from .migrations import migrate

_POOL_SIZE = 8
_WAIT_SECONDS = 10
_DEFAULTS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000, "application_name": "entropy"}
# A commitment is returned only once it is on disk, and a replica that freezes must not keep the lock.
_SESSION = """
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '40s';
    SET idle_in_transaction_session_timeout = '30s';
"""

logging.getLogger("psycopg").addHandler(logging.NullHandler())  # its failures reach the caller as errors


def _configure(connection: psycopg.Connection[Any]) -> None:
    connection.execute(_SESSION)


class PostgresStore(Store):
    """It connects, and makes its tables, when it is first used."""

    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            message = "The database's address must be like postgresql://user:password@host:5432/name."
            raise EntropyError("invalid_setting", message) from None
        self._pool: ConnectionPool[psycopg.Connection[Any]] | None = None
        self._starting = threading.Lock()
        self._turn = threading.Lock()  # so that threads that wait to sign do not hold every connection

    def _started(self) -> ConnectionPool[psycopg.Connection[Any]]:
        with self._starting:
            if self._pool is None:
                with psycopg.connect(**self._options, autocommit=True) as connection:  # its error says why
                    _configure(connection)
                    migrate(connection)
                self._pool = ConnectionPool(
                    kwargs=self._options | {"autocommit": True},
                    configure=_configure,
                    min_size=1,
                    max_size=_POOL_SIZE,
                    timeout=_WAIT_SECONDS,
                    reconnect_timeout=2,  # after which the next call tries again at once, with no long back-off
                    open=True,
                )
                weakref.finalize(self, self._pool.close)
            return self._pool

    @contextmanager
    def opened(self, to_sign: bool = False) -> Iterator[PostgresLedger]:
        try:
            with ExitStack() as stack:
                pool = self._started()
                if to_sign:
                    stack.enter_context(self._turn)
                yield self._first_that_answers(pool, to_sign, stack)
        except psycopg.Error as error:
            problem = str(error).partition("\n")[0][:200]
            message = f"The log at {self} cannot be used ({problem}). Repeat the call, with the same request_id."
            raise EntropyError("log_unavailable", message) from None

    def _first_that_answers(
        self, pool: ConnectionPool[psycopg.Connection[Any]], to_sign: bool, stack: ExitStack
    ) -> PostgresLedger:
        """After the server restarts, every connection in the pool is dead, and shows it only when it is used."""
        tries_left = _POOL_SIZE
        while True:
            connection = pool.getconn()
            try:
                ledger = PostgresLedger(connection, self, to_sign)
            except BaseException as error:
                is_dead = isinstance(error, psycopg.Error) and connection.closed
                _give_back(pool, connection)
                if not (is_dead and tries_left):
                    raise
                tries_left -= 1
            else:
                stack.callback(_give_back, pool, connection)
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


def _give_back(pool: ConnectionPool[psycopg.Connection[Any]], connection: psycopg.Connection[Any]) -> None:
    if connection.info.transaction_status != TransactionStatus.IDLE:
        with suppress(psycopg.Error):
            connection.rollback()
    pool.putconn(connection)
