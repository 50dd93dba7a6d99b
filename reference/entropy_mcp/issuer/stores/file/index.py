"""What is known of the log from reading it. The files are the truth: any that changed is read again."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple, Self

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import Note, read_entry
from entropy_core.documents.proof import Leaf
from entropy_core.documents.versions import is_later
from entropy_core.encoding import Object, compact, sha256
from entropy_core.errors import EntropyError
from entropy_core.verify.chain import Head, chain_fault

from ..base import new_nodes, row_of
from .journal import own_entry
from .pages import Pages

_BUCKETS = 4096
_ROWS_A_PAGE = 512
_CHUNK = 1 << 20
# Saving costs more than a draw, so it is put off. A new process reads at most this much of the log again.
_UNSAVED_ENTRIES = 128
_UNSAVED_BYTES = 1 << 20


class Place(NamedTuple):
    """Where a line starts."""

    file: int
    byte: int


class Damage(NamedTuple):
    """The first line that is wrong. `check` is that of LOG-7, or `later` for a line from a later version."""

    check: str
    where: str


@dataclass
class Extent:
    """How much of one file has been read. The stamp changes whenever the file is touched."""

    stamp: str = ""
    length: int = 0
    checksum: int = 0
    records: int = 0


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _starts_as_before(path: Path, known: Extent) -> bool:
    checksum = 0
    with path.open("rb") as file:
        for start in range(0, known.length, _CHUNK):
            checksum = zlib.crc32(file.read(min(_CHUNK, known.length - start)), checksum)
    return checksum == known.checksum


def _bucket(key: str) -> str:
    return f"keys {zlib.crc32(key.encode()) % _BUCKETS}"


class Index:
    """It maps keys, such as `id 9e8c...` and `topic rota/1`, to the places of lines, and keeps the rows of `list`.

    Any method may raise BadCacheError.
    """

    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self.extents: list[Extent] = []
        self.head: Head | None = None
        self.damage: Damage | None = None
        self.phrases: str | None = None  # the running hash of the notes that have a phrase
        self.wrote_last = False  # whether the log is known to end in a line that this process wrote
        self._rows = 0
        self.leaf_count = 0
        self._attempts: dict[str, int] = {}  # for the topics that were used lately
        self._unsaved_entries = self._unsaved_bytes = 0
        self._ever_saved = False

    @classmethod
    def load(cls, pages: Pages) -> Self:
        index, state = cls(pages), pages.load()
        index.extents = [Extent(**extent) for extent in state["extents"]]
        index.head = Head(*state["head"]) if state["head"] else None
        index.damage = Damage(*state["damage"]) if state["damage"] else None
        index._rows, index.leaf_count, index.phrases = state["rows"], state["leaves"], state["phrases"]
        index._ever_saved = True
        return index

    def save_if_due(self) -> None:
        behind = self._unsaved_entries >= _UNSAVED_ENTRIES or self._unsaved_bytes >= _UNSAVED_BYTES
        if behind or (self.extents and not self._ever_saved):
            # Reset first, so that a full disk is not tried again at every call.
            self._unsaved_entries = self._unsaved_bytes = 0
            self._ever_saved = True
            self._attempts.clear()
            extents = [asdict(extent) for extent in self.extents]
            counts = {"rows": self._rows, "leaves": self.leaf_count, "phrases": self.phrases}
            self._pages.save({"extents": extents, "head": self.head, "damage": self.damage, **counts})

    def behind(self, files: list[Path]) -> list[int] | None:
        """The numbers of the files with more to read, or None if what was read no longer stands."""
        if len(files) < len(self.extents):
            return None
        changed = []
        for number, known in enumerate(self.extents):
            path = files[number]
            if known.stamp != _stamp(path):
                may_grow = number == len(self.extents) - 1
                if not _starts_as_before(path, known) or not (may_grow or path.stat().st_size == known.length):
                    return None
                if not may_grow:
                    self._unsaved_bytes += known.length  # so that its new stamp is saved, and it is read only once
                changed.append(number)
        return changed + list(range(len(self.extents), len(files)))

    def read(self, number: int, path: Path) -> None:
        """Check and take in the rest of a file."""
        extent, stamp = self._extent(number), _stamp(path)
        self.wrote_last = False
        with path.open("rb") as file:
            file.seek(extent.length)
            for line in file:
                value = own_entry(line)
                if value or line.endswith(b"\n"):
                    self._add(number, line, self._checked(value, extent.length, path) if value else None)
        extent.stamp = stamp

    def _checked(self, value: Object, byte: int, path: Path) -> Commitment | Note | None:
        """The entry on a line, unless it was altered. The first fault of any kind is kept as `damage`."""
        entry: Commitment | Note | None = None
        fault: str | None = "later" if is_later(value) else "intact"
        try:
            if fault != "later":
                entry = read_entry(value)
            if isinstance(entry, Note):
                return entry
            if entry and "draw_spec" in value:
                attempts = self.attempts(entry.topic_name) if entry.topic_name else 0
                fault = chain_fault(entry, self.head, attempts)
        except (EntropyError, ValueError, RecursionError):
            if value["schema"].endswith("reveal-note"):
                return None  # a note has no part in the numbering
        if fault and not self.damage:
            self.damage = Damage(fault, f"at byte {byte} of {path.name}")
        return None if fault in ("intact", "later") else entry

    def appended(self, number: int, path: Path, line: bytes, entry: Commitment | Note) -> None:
        """Take in a line that this process has just written, without reading it back."""
        self._add(number, line, entry)
        self.extents[number].stamp = _stamp(path)
        self.wrote_last = True

    def _extent(self, number: int) -> Extent:
        if number == len(self.extents):
            self.extents.append(Extent())
        return self.extents[number]

    def _add(self, number: int, line: bytes, entry: Commitment | Note | None) -> None:
        extent = self._extent(number)
        place = f"{number} {extent.length}"
        if isinstance(entry, Note):
            self._add_note(entry, place)
        elif entry:
            self._add_commitment(entry, place)
        extent.length += len(line)
        extent.checksum = zlib.crc32(line, extent.checksum)
        if entry:
            extent.records += 1
        self._unsaved_entries += 1
        self._unsaved_bytes += len(line)

    def _add_note(self, note: Note, place: str) -> None:
        self._map(f"note {note.commitment_id}", place)
        if note.challenge is not None:
            self.phrases = sha256(compact([self.phrases, note.commitment_id, note.challenge]).encode()).hex()[:32]
            self._map(f"phrases {self.phrases}", place)

    def _add_commitment(self, commitment: Commitment, place: str) -> None:
        self.head = Head.of(commitment)
        self._map(f"id {self.head.id}", place)
        if topic := commitment.topic_name:
            self._attempts[topic] = self.attempts(topic) + 1
            self._map(f"topic {topic}", place)
        if uuid := commitment.request_key:
            self._map(f"request {uuid}", place)
        self._pages.add(f"rows {self._rows // _ROWS_A_PAGE}", compact(row_of(commitment)).encode() + b"\n")
        self._rows += 1
        if commitment.witnessed:
            for level, position, root in new_nodes(commitment, self.leaf_count, self.node):
                self._map(f"node {level} {position}", root.hex())
            self._pages.add(f"leaves {self.leaf_count // _ROWS_A_PAGE}", f"{commitment.id} {topic}\n".encode())
            self.leaf_count += 1

    def _map(self, key: str, value: str) -> None:
        self._pages.add(_bucket(key), f"\n{key} {value}".encode())

    def has(self, key: str) -> bool:
        start, bucket = f"\n{key} ".encode(), _bucket(key)
        return start in self._pages.unsaved(bucket) or start in self._pages.read(bucket)

    def _values(self, key: str, last: int | None = None) -> list[str]:
        _, *found = self._pages.read(_bucket(key)).rsplit(f"\n{key} ".encode(), -1 if last is None else last)
        return [rest.partition(b"\n")[0].decode() for rest in found]

    def places(self, key: str, last: int | None = None) -> list[Place]:
        """The places under a key, or only the last so many."""
        return [Place(*map(int, value.split())) for value in self._values(key, last)]

    def node(self, level: int, position: int) -> bytes:
        return bytes.fromhex(self._values(f"node {level} {position}")[0])

    def leaves(self, size: int) -> list[Leaf]:
        pages = (self._pages.read(f"leaves {page}") for page in range(size // _ROWS_A_PAGE + 1))
        leaves: list[Leaf] = [(line[:64], line[65:]) for page in pages for line in page.decode().splitlines()]
        return leaves[:size]

    def attempts(self, topic: str) -> int:
        if topic not in self._attempts:
            key = f"topic {topic}"
            self._attempts[topic] = self._pages.read(_bucket(key)).count(f"\n{key} ".encode())
        return self._attempts[topic]

    def rows(self, holding: str, before: int | None) -> Iterator[Object]:
        """The rows, newest first. Those whose JSON does not hold this text are passed over without being parsed."""
        wanted = holding.encode()
        for page in reversed(range(min(self._rows, before or self._rows) // _ROWS_A_PAGE + 1)):
            lines = self._pages.read(f"rows {page}").splitlines()
            yield from (json.loads(line) for line in reversed(lines) if wanted in line)
