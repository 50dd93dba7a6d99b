"""The issuer's key, kept with the last commitment that it signed so that a shortened log is noticed."""

import errno
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from filelock import FileLock

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.recovery import Secret
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError

from ..common.checksums import read_checked, with_checksum
from ..common.durable import read_replaceable, replacing, write_whole
from .faults import WrongKeyError, using_files

_SCHEMA = "entropy/v1/key"
_DATABASE_SCHEMA = "entropy/v1/database-key"
_MOVED_SCHEMA = "entropy/v1/moved-key"
_MEMBERS = "schema", "private_key", "sequence", "last_id", "store", "issuer", "phrases"
_LOCK_SECONDS = 10


class Key:
    """An Ed25519 key, and the secret that seeds are derived from."""

    def __init__(self, private: bytes | None = None) -> None:
        self.private = os.urandom(32) if private is None else private
        self._key = Ed25519PrivateKey.from_private_bytes(self.private)
        self.public = self._key.public_key().public_bytes_raw().hex()
        self.secret = Secret.of(self.private)

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message)


class KeyState(NamedTuple):
    """A key, with the sequence number and the id of the last commitment that it is known to have signed."""

    key: Key
    sequence: int = 0
    last_id: str | None = None
    store: str | None = None  # the identity of the one store that it serves, if that store has one
    phrases: str | None = None  # the digest of the phrases that its file log is known to have held

    def after(self, commitment: Commitment) -> "KeyState":
        return self._replace(sequence=commitment.sequence, last_id=commitment.id)


class Signer(ABC):
    """Where the key is kept. The issuer calls `create` and `recording` only under its store's lock."""

    # Whether the key outlasts this process, and so must be tied to one store.
    lasting = True

    @abstractmethod
    def read(self) -> KeyState | None:
        """The key, or None if there is none yet."""

    @abstractmethod
    def create(self, store: str | None = None) -> KeyState:
        """Make and keep a new key, for the store with that identity."""

    def record_phrases(self, digest: str) -> None:  # noqa: B027
        """Remember what `Ledger.phrases_digest` gives, if the key outlasts this process."""

    def check_writable(self) -> None:  # noqa: B027
        """Raise the error that `recording` would."""

    @abstractmethod
    def recording(self, state: KeyState, commitment: Commitment) -> AbstractContextManager[None]:
        """Record a commitment as the last that was signed, once the block has stored it.

        The key file is updated after the log, so it may name an older commitment, but never one that the log lacks.
        """


class MemorySigner(Signer):
    """A key that lasts as long as this object: a new one, or the 32 bytes given."""

    lasting = False

    def __init__(self, private_key: bytes | None = None) -> None:
        self._state = KeyState(Key(private_key))

    def read(self) -> KeyState:
        return self._state

    def create(self, store: str | None = None) -> KeyState:
        return self._state

    @contextmanager
    def recording(self, state: KeyState, commitment: Commitment) -> Iterator[None]:
        yield
        self._state = state.after(commitment)


class KeyFile(Signer):
    """A key in a file. It is read at each use, since another process may have signed with it or replaced it."""

    def __init__(self, path: str | os.PathLike[str], setting: str = "ENTROPY_KEY_FILE") -> None:
        self.path, self._setting = Path(path), setting
        self._folder = self.path.parent
        self._key: Key | None = None  # as it was last read
        self._thread_lock = threading.Lock()  # so that this process's threads queue, and do not poll the file's lock
        self._lock = FileLock(f"{self.path}.lock", _LOCK_SECONDS, mode=0o600, poll_interval=0.003, thread_local=False)

    def _reporting_errors(self) -> AbstractContextManager[None]:
        return using_files(self.path, "key", self._setting)

    def read(self) -> KeyState | None:
        with self._reporting_errors():
            try:
                data = read_replaceable(self.path)
            except FileNotFoundError:
                return None
        try:
            return self._parse(data)
        except (ValueError, RecursionError):
            raise WrongKeyError(self._folder, f"its key, {self.path.name}, is damaged", "key") from None

    def _parse(self, data: bytes) -> KeyState:
        stored = read_checked(data, _MEMBERS)
        match stored:
            case {"schema": str(schema), "private_key": str(private), "sequence": int(sequence), "last_id": last_id}:
                store = stored.get("store")
                is_ours = schema == (_SCHEMA if store is None else _DATABASE_SCHEMA)
                if is_ours and (isinstance(last_id, str) if sequence else last_id is None):
                    key = self._key
                    if key is None or key.private != bytes.fromhex(private):
                        key = self._key = Key(bytes.fromhex(private))
                    return KeyState(key, sequence, last_id, store, stored.get("phrases"))
            case {"schema": str(schema)} if schema == _MOVED_SCHEMA:
                message = f"The log beside {self.path} was moved to a database. Set ENTROPY_DATABASE_URL to use it."
                raise EntropyError("log_damaged", message)
        raise ValueError("not a key file")

    def create(self, store: str | None = None) -> KeyState:
        state = KeyState(Key(), store=store)
        self.write(state)
        return state

    def write(self, state: KeyState) -> None:
        with self._reporting_errors():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._write(_stored(state))

    def mark_moved(self, issuer: str, store: str) -> None:
        """Replace the private key by the name of the database that it now serves."""
        with self._reporting_errors():
            self._write({"schema": _MOVED_SCHEMA, "issuer": issuer, "store": store})

    def moved_to(self) -> Object | None:
        """What `mark_moved` wrote, if this file has been marked."""
        with suppress(OSError, ValueError):
            stored = read_checked(self.path.read_bytes(), _MEMBERS)
            if stored.get("schema") == _MOVED_SCHEMA:
                return stored
        return None

    @contextmanager
    def recording(self, state: KeyState, commitment: Commitment) -> Iterator[None]:
        with self._reporting_errors():
            if state.store is None:
                # It is written first, so that a full disk fails before the log changes.
                with replacing(self.path, with_checksum(_stored(state.after(commitment)))):
                    yield
            else:
                if not os.access(self._folder, os.W_OK):
                    raise PermissionError(errno.EACCES, "its key's folder cannot be written")
                yield
                self._record_if_later(commitment)

    def record_phrases(self, digest: str) -> None:
        if state := self.read():
            self.write(state._replace(phrases=digest))

    def check_writable(self) -> None:
        """Only replacing the file shows that it can be replaced: it may be a mount of its own."""
        with self._reporting_errors(), self._thread_lock, self._lock:
            if state := self.read():
                self._write(_stored(state))

    def _record_if_later(self, commitment: Commitment) -> None:
        """A database's lock ends as it commits, and replicas on one machine may share this file."""
        with self._thread_lock, self._lock:
            state = self.read()
            if state and state.sequence < commitment.sequence:
                self._write(_stored(state.after(commitment)))

    def _write(self, stored: Object) -> None:
        write_whole(self.path, with_checksum(stored))


def _stored(state: KeyState) -> Object:
    stored = {"private_key": state.key.private.hex(), "sequence": state.sequence, "last_id": state.last_id}
    if state.store is None:
        return {"schema": _SCHEMA, **stored} | ({"phrases": state.phrases} if state.phrases else {})
    return {"schema": _DATABASE_SCHEMA, **stored, "store": state.store}
