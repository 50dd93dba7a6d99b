"""The queries of the PostgreSQL store."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, LiteralString

import psycopg
from psycopg.pq import TransactionStatus

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import Note
from entropy_core.documents.proof import Leaf
from entropy_core.encoding import Object, compact
from entropy_core.errors import EntropyError
from entropy_core.verify.chain import Head

from ...faults import Halt
from ..base import Ledger, Query, must_be_durable, new_nodes, row_of
from .migrations import CLUSTER, REMEMBER_HOME, TABLE, TIMELINE

# A pooler may give each transaction another session, so every setting is the transaction's own. A write is returned
# only once it is on disk, and a replica that freezes must not keep the lock.
_BEGIN = """
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '14s';
    SET LOCAL idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
"""
_CHAIN = f"""
    SELECT store, issuer, sequence, last_id, leaves, halted_by, halted, importing,
        home_cluster <> {CLUSTER}, home_table <> {TABLE}, home_timeline <> {TIMELINE}
    FROM entropy_chain
"""
_ADD_COMMITMENT = """
    INSERT INTO entropy_commitments (sequence, id, topic, attempt, request_key, leaf, committed_at, summary, record)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
"""
_ADD_AS_HEAD = f"""
    WITH added AS ({_ADD_COMMITMENT} RETURNING sequence, id, leaf)
    UPDATE entropy_chain SET sequence = added.sequence, last_id = added.id, leaves = coalesce(added.leaf + 1, leaves)
    FROM added
"""
_ADD_NOTE = "INSERT INTO entropy_notes (commitment_id, record) VALUES (%s, %s)"
_ADD_NOTE_WITHOUT_WAITING = f"{_ADD_NOTE} RETURNING set_config('synchronous_commit', 'off', true)"
_ADD_CHECKPOINT = "INSERT INTO entropy_checkpoints VALUES (%s, %s)"
_ENTRIES = """
    SELECT record FROM (
        SELECT position, record FROM entropy_commitments UNION ALL SELECT position, record FROM entropy_notes
    ) AS entries ORDER BY position
"""
_BATCH = 1000
_PAGE = 100


class PostgresLedger(Ledger):
    """With `to_sign`, it holds the row lock on the chain's head until it appends, or is given back."""

    def __init__(self, connection: psycopg.Connection[Any], place: object, to_sign: bool, is_synchronous: bool) -> None:
        self._connection, self._place, self._to_sign, self._is_synchronous = connection, place, to_sign, is_synchronous
        self._read_chain()

    def _read_chain(self) -> None:
        cursor = self._connection.execute(f"{_BEGIN} {_CHAIN} FOR UPDATE" if self._to_sign else _CHAIN)
        while cursor.nextset():
            pass
        row = cursor.fetchall()[0]
        self._store, self._issuer, self._sequence, self._last_id, self._leaves = row[:5]
        self._halted = Halt(*row[5:7]) if row[6] else None
        self._importing, self._other_cluster, self._other_table, self._other_timeline = row[7:]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self._connection.info.transaction_status == TransactionStatus.IDLE:
            self._connection.execute(_BEGIN)
        yield
        self._connection.commit()

    def _column(self, query: LiteralString, *values: object) -> list[Any]:
        return [value for (value,) in self._connection.execute(query, values, binary=True).fetchall()]

    def _commit_and_go_on(self) -> None:
        self._connection.commit()
        self._read_chain()

    def identity(self) -> str:
        return str(self._store)

    def owner(self) -> str | None:
        return None if self._issuer is None else str(self._issuer)

    def claim(self, issuer: str) -> None:
        self._connection.execute("UPDATE entropy_chain SET issuer = %s WHERE issuer IS NULL", (issuer,))
        self._commit_and_go_on()

    def fault(self) -> Exception | None:
        if self._importing:
            return EntropyError("log_unavailable", f"An import into {self._place} is not finished. Run it again.")
        return self._halted.error(self._place) if self._halted else None

    def halt(self, halt: Halt) -> None:
        self._connection.execute("UPDATE entropy_chain SET halted_by = %s, halted = %s WHERE halted IS NULL", halt)
        self._commit_and_go_on()

    def moved(self) -> str | None:
        if self._other_cluster:
            return "in another cluster than before"
        if self._other_table:
            return "a copy of the database that it was"
        return "on another timeline than before" if self._other_timeline and not self._is_synchronous else None

    def resume(self) -> None:
        self._connection.execute(f"{REMEMBER_HOME}, halted = NULL")
        self._commit_and_go_on()

    def head(self) -> Head | None:
        return Head(self._issuer, self._sequence, self._last_id) if self._last_id else None

    def attempts(self, topic: str) -> int:
        latest = self._column(
            "SELECT attempt FROM entropy_commitments WHERE topic = %s ORDER BY attempt DESC LIMIT 1", topic
        )
        return int(latest[0]) if latest else 0

    def holds(self, commitment_id: str) -> bool:
        return commitment_id == self._last_id or bool(
            self._column("SELECT 1 FROM entropy_commitments WHERE id = %s", commitment_id)
        )

    def _commitments(self, condition: LiteralString, *values: object) -> Iterator[Commitment]:
        records = self._column(f"SELECT record FROM entropy_commitments WHERE {condition}", *values)
        return (Commitment(json.loads(record)) for record in records)

    def find(self, commitment_id: str) -> Commitment | None:
        return next(self._commitments("id = %s", commitment_id), None)

    def requested(self, uuid: str) -> Commitment | None:
        return next(self._commitments("request_key = %s", uuid), None)

    def under(self, topic: str, after: int = 0) -> Iterator[Commitment]:
        for start in range(after, self.attempts(topic), _PAGE):  # a caller may stop early
            yield from self._commitments("topic = %s AND attempt > %s ORDER BY attempt LIMIT %s", topic, start, _PAGE)

    def last_under(self, topic: str) -> Commitment | None:
        return next(self._commitments("topic = %s ORDER BY attempt DESC LIMIT 1", topic), None)

    def notes(self, commitment_id: str) -> list[Note]:
        records = self._column(
            "SELECT record FROM entropy_notes WHERE commitment_id = %s ORDER BY position", commitment_id
        )
        return [Note.of(json.loads(record)) for record in records]

    def recent(self, query: Query) -> list[Object]:
        conditions: list[LiteralString] = ["true"]
        values: list[object] = []
        filters: list[tuple[LiteralString, object]] = [
            ("committed_at >= %s", query.since or None),
            ("topic = %s", query.topic),
            ("sequence < %s", query.before),
        ]
        for condition, value in filters:
            if value is not None:
                conditions.append(condition)
                values.append(value)
        if query.prefixes is not None:
            ranges: list[LiteralString] = ["(topic >= %s AND topic < %s)" for _ in query.prefixes]
            conditions.append(f"({' OR '.join(ranges) or 'false'})")
            for prefix in query.prefixes:
                values += [prefix, prefix + "~"]  # which sorts after any letter of a topic
        order: LiteralString = "sequence" if query.topic is None else "attempt"
        found = self._connection.execute(
            "SELECT summary, (SELECT true FROM entropy_notes WHERE commitment_id = id LIMIT 1) "
            f"FROM entropy_commitments WHERE {' AND '.join(conditions)} ORDER BY {order} DESC LIMIT %s",
            [*values, query.limit],
        )
        return [json.loads(summary) | {"revealed": bool(revealed)} for summary, revealed in found]

    def entries(self) -> Iterator[Object]:
        with self._connection.cursor() as cursor:
            for (record,) in cursor.stream(_ENTRIES, binary=True):
                yield json.loads(record)

    def append(self, entry: Commitment | Note) -> None:
        if isinstance(entry, Note) and not must_be_durable(entry) and not self._to_sign:
            self._connection.execute(_ADD_NOTE_WITHOUT_WAITING, (entry.commitment_id, entry.to_json().encode()))
            return
        with self._writing():
            if self._other_timeline and self._is_synchronous:  # so that the declaration can be withdrawn later
                self._connection.execute(f"UPDATE entropy_chain SET home_timeline = {TIMELINE}")
            self._insert(entry, _ADD_AS_HEAD)

    def _insert(self, entry: Commitment | Note, add_commitment: LiteralString) -> None:
        record = entry.to_json().encode()
        if isinstance(entry, Note):
            self._connection.execute(_ADD_NOTE, (entry.commitment_id, record))
            return
        leaf = self._leaves if entry.witnessed else None
        if leaf is not None:
            for node in new_nodes(entry, leaf, self.node):
                self._connection.execute("INSERT INTO entropy_nodes VALUES (%s, %s, %s)", node)
            self._leaves += 1
        name, attempt = entry.topic or (None, None)
        keys = entry.sequence, entry.id, name, attempt, entry.request_key, leaf, entry.committed_at
        self._connection.execute(add_commitment, (*keys, compact(row_of(entry)).encode(), record))
        self._sequence, self._last_id = entry.sequence, entry.id

    def begin_loading(self) -> None:
        """From now until `finish_loading`, whatever stops in between, the database signs nothing."""
        self._connection.execute("UPDATE entropy_chain SET importing = true WHERE issuer IS NULL")
        self._commit_and_go_on()

    def load(self, issuer: str, entries: Iterator[Commitment | Note], checkpoints: Iterable[tuple[str, str]]) -> None:
        """Take in a whole log. Nothing is stored until `finish_loading`."""
        while batch := list(islice(entries, _BATCH)):
            with self._connection.pipeline():
                for entry in batch:
                    self._insert(entry, _ADD_COMMITMENT)
        for commitment_id, note in checkpoints:
            self._connection.execute(_ADD_CHECKPOINT, (commitment_id, note.encode()))
        self._connection.execute(
            "UPDATE entropy_chain SET issuer = %s, sequence = %s, last_id = %s, leaves = %s, "
            "importing = false, halted = NULL",
            (issuer, self._sequence, self._last_id, self._leaves),
        )

    def finish_loading(self) -> None:
        self._commit_and_go_on()

    def leaf_count(self) -> int:
        return int(self._leaves)

    def node(self, level: int, position: int) -> bytes:
        return bytes(
            self._column("SELECT hash FROM entropy_nodes WHERE level = %s AND position = %s", level, position)[0]
        )

    def leaves(self, size: int) -> list[Leaf]:
        found = self._connection.execute(
            "SELECT id, topic FROM entropy_commitments WHERE leaf < %s ORDER BY leaf", (size,)
        )
        return found.fetchall()

    def checkpoints(self, commitment_id: str) -> list[str]:
        notes = self._column("SELECT note FROM entropy_checkpoints WHERE commitment_id = %s", commitment_id)
        return [note.decode(errors="replace") for note in notes]

    def keep_checkpoint(self, commitment_id: str, note: str) -> None:
        with self._writing():
            self._connection.execute(_ADD_CHECKPOINT, (commitment_id, note.encode()))
