"""Named pages of bytes that only grow, cached in SQLite, and never believed without a checksum.

A cache that said "no such topic" by mistake would repeat an attempt number, and SQLite does not notice most damage.
So a root, which has its own checksum, lists the length and checksum of every page. A page that is altered, out of date
or missing then shows as soon as it is read, and nothing else needs to be read to see that.
"""

import json
import os
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from entropy_core.encoding import Object

from ....common.durable import private

_ROOT = "root"
_FORMAT = 2
_PAGES_IN_MEMORY = 64
# A damaged database can give a value of any type or length, or an error message that is not text.
_FAILURES = sqlite3.Error, OSError, ValueError, TypeError, OverflowError, MemoryError


class BadCacheError(Exception):
    """The cache cannot be used, so the log must be read again."""


class Pages:
    """What is added stays in memory until `save`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._saved: dict[str, list[int]] = {}  # each page's length and checksum
        self._added: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._checked: dict[str, bytes] = {}

    @contextmanager
    def _database(self, mode: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?mode={mode}", uri=True)) as database:
                yield database
        except _FAILURES:
            raise BadCacheError from None

    def load(self) -> Object:
        """The state that was saved with the pages."""
        with self._database("ro") as database:
            data = _select(database, _ROOT)
            if zlib.crc32(data[4:]).to_bytes(4) != data[:4]:
                raise BadCacheError
            version, saved, state = json.loads(data[4:])
        if version != _FORMAT:
            raise BadCacheError
        self._saved = saved
        return dict(state)

    def add(self, name: str, data: bytes) -> None:
        self._added[name] += data

    def unsaved(self, name: str) -> bytes:
        return bytes(self._added.get(name, b""))

    def read(self, name: str) -> bytes:
        if name not in self._saved:
            return self.unsaved(name)
        if name not in self._checked:
            if len(self._checked) >= _PAGES_IN_MEMORY:
                self._checked.clear()
            with self._database("ro") as database:
                self._checked[name] = self._saved_part(database, name)
        return self._checked[name] + self.unsaved(name)

    def _saved_part(self, database: sqlite3.Connection, name: str) -> bytes:
        """Another process may since have added to the page, so only its known length is taken."""
        if name not in self._saved:
            return b""
        length, checksum = self._saved[name]
        data = _select(database, name)[:length]
        if len(data) != length or zlib.crc32(data) != checksum:
            raise BadCacheError
        return data

    def save(self, state: Object) -> None:
        """Write all that was added, with a state that `load` gives back."""
        saved = dict(self._saved)
        with suppress(OSError):
            os.close(private(str(self._path), os.O_CREAT | os.O_RDWR))
        with self._database("rw") as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS pages (name TEXT PRIMARY KEY, data BLOB)")
            for name, added in self._added.items():
                data = self._saved_part(database, name) + added
                database.execute("REPLACE INTO pages VALUES (?, ?)", (name, data))
                saved[name] = [len(data), zlib.crc32(data)]
            root = json.dumps([_FORMAT, saved, state], separators=(",", ":")).encode()
            database.execute("REPLACE INTO pages VALUES (?, ?)", (_ROOT, zlib.crc32(root).to_bytes(4) + root))
        self._saved = saved
        self._added.clear()
        self._checked.clear()

    def delete(self) -> None:
        for path in self._path, self._path.with_name(f"{self._path.name}-journal"):
            with suppress(OSError):
                path.unlink()


def _select(database: sqlite3.Connection, name: str) -> bytes:
    row: Any = database.execute("SELECT data FROM pages WHERE name = ?", (name,)).fetchone()
    if row is None or not isinstance(row[0], bytes):
        raise BadCacheError
    return row[0]
