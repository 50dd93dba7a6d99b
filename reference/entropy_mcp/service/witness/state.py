"""A witness's key, and the latest tree that it has cosigned for each issuer.

They are one file, so that the key cannot outlive the memory of what it has signed.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from entropy_core.documents.checkpoints import WITNESS_KEY, NoteKey
from entropy_core.documents.merkle import EMPTY_ROOT
from entropy_core.errors import EntropyError, require

from ...common.checksums import read_checked, with_checksum
from ...common.durable import write_whole
from ...issuer.signer import Key

_SCHEMA = "entropy/v1/witness"


@dataclass
class State:
    name: str
    key: Key
    trees: dict[str, tuple[int, bytes]]  # each origin's size and root

    @property
    def note_key(self) -> NoteKey:
        return NoteKey(self.name, WITNESS_KEY, bytes.fromhex(self.key.public))

    def latest(self, origin: str) -> tuple[int, bytes]:
        return self.trees.get(origin, (0, EMPTY_ROOT))


class StateFolder:
    def __init__(self, path: Path) -> None:
        self._file = path / "witness.json"
        self._turn = threading.Lock()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with self._turn, FileLock(self._file.with_suffix(".lock"), 30, mode=0o600):
                yield
        except OSError as error:
            raise EntropyError("log_unavailable", f"{self._file} cannot be used ({error.strerror or error}).") from None

    def key(self, name: str | None = None) -> NoteKey:
        """The verifier key. On first use it is made, under `name` or one of its own."""
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise EntropyError("log_unavailable", f"Cannot make {self._file.parent}: {error.strerror}.") from None
        with self._locked():
            if not self._file.exists():
                key = Key()
                state = State(name or f"entropy-witness/{key.public[:8]}", key, {})
                is_plain = state.name.isascii() and state.name.isprintable() and not set(state.name) & set(" +,")
                require(
                    is_plain and len(state.name) <= 200, "name", "A witness's name is ASCII, with no space, + or comma."
                )
                self.save(state)
            self.save(state := self._read())  # which gives an older file its checksum
            made = state.note_key
        require(name in (None, made.name), "name", f"This witness is already called {made.name}.")
        return made

    @contextmanager
    def held(self) -> Iterator[State]:
        """The state as it is on disk, under a lock that every thread and process takes."""
        require(self._file.exists(), "state", f"There is no witness in {self._file.parent}. Run `entropy witness key`.")
        with self._locked():
            yield self._read()

    def _read(self) -> State:
        try:
            stored = read_checked(self._file.read_bytes(), ("schema", "name", "private_key", "trees"))
            trees = {origin: (int(size), bytes.fromhex(root)) for origin, (size, root) in stored["trees"].items()}
            if stored["schema"] == _SCHEMA:
                return State(stored["name"], Key(bytes.fromhex(stored["private_key"])), trees)
        except (ValueError, TypeError, KeyError, AttributeError):
            pass
        advice = "An older copy could let it cosign two histories. Make a new witness in a new folder."
        raise EntropyError("log_damaged", f"{self._file} is damaged. {advice}")

    def save(self, state: State) -> None:
        trees = {origin: [size, root.hex()] for origin, (size, root) in state.trees.items()}
        stored = {"schema": _SCHEMA, "name": state.name, "private_key": state.key.private.hex(), "trees": trees}
        write_whole(self._file, with_checksum(stored))
