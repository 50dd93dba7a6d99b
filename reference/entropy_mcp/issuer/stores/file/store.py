"""The file store, and its lock."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock

from entropy_core.errors import EntropyError

from ....common.settings import real_path
from ...faults import using_files
from ...signer import KeyFile, Signer
from ..base import Ledger, Store
from .journal import Journal
from .ledger import FileLedger

_LOCK_SECONDS = 120  # another process may be rebuilding the index


class FileStore(Store):
    """The log at a path. Its key, its index and its lock lie beside it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = real_path(path)
        self._journal = Journal(self.path)
        self.key_file = KeyFile(self.beside("key"), "ENTROPY_COMMITMENT_LOG")
        self._lock = FileLock(self.beside("lock"), _LOCK_SECONDS, mode=0o600, poll_interval=0.003)
        self._thread_lock = threading.Lock()  # so that this process's threads queue, and do not poll the file's lock
        self._ledger: FileLedger | None = None

    def beside(self, suffix: str) -> Path:
        return self._journal.beside(suffix)

    def _has_files(self) -> bool:
        return self.path.exists() or bool(self._journal.archives())

    def exists(self) -> bool:
        return self._has_files() or self.key_file.path.exists()

    def prepare(self) -> None:
        if not os.path.isdir(self._journal.folder):
            with using_files(self.path):
                self._journal.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    @contextmanager
    def opened(self, to_sign: bool = False) -> Iterator[Ledger]:
        """A reader goes on without the file's lock where there is no log, or the folder cannot be written."""
        if to_sign:
            self.prepare()
        with self._thread_lock, using_files(self.path):
            may_write = to_sign or (os.access(self._journal.folder, os.W_OK) and self._has_files())
            with self._lock if may_write else nullcontext():
                # It is kept for the next call only if this one ends well: an interrupted one may leave it half changed.
                ledger, self._ledger = self._ledger or FileLedger(self._journal, self.key_file), None
                ledger.catch_up(may_write)
                try:
                    yield ledger
                except EntropyError:
                    self._ledger = ledger
                    raise
                self._ledger = ledger

    def retire(self) -> Path:
        """Set the log and its key aside, in a new folder."""
        self.prepare()
        with self._thread_lock, using_files(self.path), self._lock:
            self._ledger = None
            return self._journal.retire()

    def retired(self) -> Sequence[tuple[Store, Signer]]:
        with using_files(self.path):
            stores = [FileStore(folder / self.path.name) for folder in self._journal.named("(retired-.+|retiring)")]
        return [(store, store.key_file) for store in stores]

    def __str__(self) -> str:
        return str(self.path)
