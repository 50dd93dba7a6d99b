"""The ledger of a file log, which keeps the index in step with the files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from os.path import commonprefix
from pathlib import Path
from typing import TypeVar

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import Note
from entropy_core.documents.proof import Leaf
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError
from entropy_core.verify.chain import Head

from ....common.checksums import read_checked, with_checksum
from ....common.durable import sync_folder, write_durably, write_whole
from ...faults import DamagedError, Halt
from ...signer import KeyFile
from ..base import Ledger, Query, must_be_durable
from .index import Index, Place
from .journal import Journal, own_entry
from .pages import BadCacheError, Pages

MAX_RECORDS = 10_000  # in one file
MAX_BYTES = 16 << 20  # a new process checksums the active file, so it is kept small
_PROBLEMS = {
    "intact": "a record was altered",
    "issuer": "a commitment is signed by another key",
    "sequence": "commitments are missing or out of order",
    "attempt": "an attempt number is wrong",
}

T = TypeVar("T")


class FileLedger(Ledger):
    def __init__(self, journal: Journal, key_file: KeyFile) -> None:
        self._journal, self._key_file = journal, key_file
        self._files: list[Path] = []
        self._may_write = False
        pages = self._new_pages()
        try:
            self._index = Index.load(pages)
        except BadCacheError:
            self._index = Index(self._new_pages())

    def _new_pages(self) -> Pages:
        return Pages(self._journal.beside("index"))

    def catch_up(self, may_write: bool) -> None:
        """Read whatever other processes have written."""
        self._may_write = may_write
        self._files = self._journal.files()
        try:
            behind = self._index.behind(self._files)
            if behind is None:
                raise BadCacheError
            self._read(behind)
            if may_write:
                self._index.save_if_due()
        except BadCacheError:
            self._rebuild()

    def _rebuild(self) -> None:
        pages = self._new_pages()
        self._index = Index(pages)
        self._read(range(len(self._files)))
        if self._may_write:
            pages.delete()
            with suppress(BadCacheError):  # on a full disk, the index stays in memory
                self._index.save_if_due()

    def _read(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            self._index.read(number, self._files[number])

    def _ask(self, question: Callable[[Index], T]) -> T:
        """A cache that fails is thrown away, and the question is put to one that is built from the log."""
        try:
            return question(self._index)
        except BadCacheError:
            self._rebuild()
            return question(self._index)

    def _lines(self, key: str, last: int | None = None) -> Iterator[Object]:
        return map(self._line, self._ask(lambda index: index.places(key, last)))

    def _line(self, place: Place) -> Object:
        path = self._files[place.file]
        with path.open("rb") as file:
            file.seek(place.byte)
            entry = own_entry(file.readline())
        if entry is None:
            raise DamagedError(
                self._journal.path, f"a record was altered at byte {place.byte} of {path.name}", "intact"
            )
        return entry

    def fault(self) -> Exception | None:
        damage = self._index.damage
        if damage is None:
            halted = self._halt_file()
            return _read_halt(halted).error(self._journal.path) if halted.exists() else None
        if damage.check == "later":
            message = f"The log at {self._journal.path} has a record from a later version, {damage.where}."
            return EntropyError("unsupported", f"{message} Going on could repeat its number. Upgrade Entropy.")
        return DamagedError(self._journal.path, f"{_PROBLEMS[damage.check]} {damage.where}", damage.check)

    def _halt_file(self) -> Path:
        """It is named after the key, so that it says nothing of a later one."""
        key = self.owner()
        if key is None:
            with suppress(EntropyError):
                state = self._key_file.read()
                key = state.key.public if state else None
        return self._journal.beside(f"halted-{(key or '')[:16]}")

    def halt(self, halt: Halt) -> None:
        write_whole(self._halt_file(), with_checksum(halt._asdict()))

    def resume(self) -> None:
        self._halt_file().unlink(missing_ok=True)
        sync_folder(self._journal.folder)

    def head(self) -> Head | None:
        return self._index.head

    def attempts(self, topic: str) -> int:
        return self._ask(lambda index: index.attempts(topic))

    def holds(self, commitment_id: str) -> bool:
        head = self.head()
        return bool(head and head.id == commitment_id) or self._ask(lambda index: index.has(f"id {commitment_id}"))

    def find(self, commitment_id: str) -> Commitment | None:
        return next(map(Commitment, self._lines(f"id {commitment_id}")), None)

    def requested(self, uuid: str) -> Commitment | None:
        return next(map(Commitment, self._lines(f"request {uuid}")), None)

    def under(self, topic: str, after: int = 0) -> Iterator[Commitment]:
        return map(Commitment, self._lines(f"topic {topic}", max(self.attempts(topic) - after, 0)))

    def phrases_digest(self) -> str | None:
        return self._index.phrases

    def has_had_phrases(self, digest: str) -> bool:
        return digest == self._index.phrases or self._ask(lambda index: index.has(f"phrases {digest}"))

    def notes(self, commitment_id: str) -> list[Note]:
        return list(map(Note.of, self._lines(f"note {commitment_id}")))

    def recent(self, query: Query) -> list[Object]:
        def look(index: Index) -> list[Object]:
            start = query.topic or commonprefix(query.prefixes or [])  # noqa: RUF071, as topics are not paths
            rows = islice(filter(query.matches, index.rows(start, query.before)), query.limit)
            return [row | {"revealed": index.has(f"note {row['commitment_id']}")} for row in rows]

        return self._ask(look)

    def entries(self) -> Iterator[Object]:
        return self._journal.entries()

    def leaf_count(self) -> int:
        return self._index.leaf_count

    def node(self, level: int, position: int) -> bytes:
        return self._ask(lambda index: index.node(level, position))

    def leaves(self, size: int) -> list[Leaf]:
        return self._ask(lambda index: index.leaves(size))

    def checkpoints(self, commitment_id: str) -> list[str]:
        return self._journal.checkpoints(commitment_id)

    def damaged_checkpoints(self) -> str | None:
        return str(self._journal.beside("checkpoints")) if self._journal.has_damaged_checkpoint() else None

    def keep_checkpoint(self, commitment_id: str, note: str) -> None:
        self._journal.keep_checkpoint(commitment_id, note)

    def append(self, entry: Commitment | Note) -> None:
        line = entry.to_json().encode() + b"\n"
        self._make_room()
        write_durably(self._journal.path, line, "ab", wait=must_be_durable(entry))
        try:
            self._index.appended(len(self._files) - 1, self._journal.path, line, entry)
            self._index.save_if_due()
        except BadCacheError:
            self._rebuild()

    def _make_room(self) -> None:
        """See that there is an active file, which ends in a whole line and is not full."""
        journal = self._journal
        if journal.path in self._files[-1:]:
            if not self._index.wrote_last and journal.end_last_line(self._index.extents[-1].length):
                self.catch_up(self._may_write)
            extent = self._index.extents[-1]
            if extent.records < MAX_RECORDS and extent.length < MAX_BYTES:
                return
            journal.rotate()
        journal.start()
        self.catch_up(self._may_write)


def _read_halt(path: Path) -> Halt:
    """A file that names no cause is from before 1.3.0, when only a witness halted a file log."""
    data = path.read_bytes()
    try:
        is_json = data.startswith(b"{") or b'"checksum"' in data
        stored: Object = read_checked(data, Halt._fields) if is_json else {"problem": data.decode()[:500]}
        return Halt(stored.get("cause", "witness"), f"{stored['problem']} (recorded in {path.name})")
    except (ValueError, KeyError):
        return Halt("witness", f"it was halted, and {path.name}, which said why, is damaged")
