"""A store that lasts as long as its process, for tests and for draws that need no log."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import Note
from entropy_core.documents.proof import Leaf
from entropy_core.encoding import Object, compact
from entropy_core.verify.chain import Head

from ..faults import Halt
from ..signer import Signer
from .base import Ledger, Query, Store, new_nodes, row_of

_PLACE = "this process's memory"


class MemoryStore(Store):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ledger = _MemoryLedger()

    @contextmanager
    def opened(self, to_sign: bool = False) -> Iterator[Ledger]:
        with self._lock:
            yield self._ledger

    def retired(self) -> Sequence[tuple[Store, Signer]]:
        return []

    def __str__(self) -> str:
        return _PLACE


class _MemoryLedger(Ledger):
    """Entries are kept as text, so that nothing a program does to a result can change them."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._rows: list[str] = []
        self._head: Head | None = None
        self._by_id: dict[str, str] = {}
        self._by_uuid: dict[str, str] = {}
        self._by_topic: defaultdict[str, list[str]] = defaultdict(list)
        self._notes: defaultdict[str, list[str]] = defaultdict(list)
        self._leaves: list[Leaf] = []
        self._nodes: dict[tuple[int, int], bytes] = {}
        self._checkpoints: defaultdict[str, list[str]] = defaultdict(list)
        self._halted: Halt | None = None

    def fault(self) -> Exception | None:
        return self._halted.error(_PLACE) if self._halted else None

    def halt(self, halt: Halt) -> None:
        self._halted = halt

    def resume(self) -> None:
        self._halted = None

    def head(self) -> Head | None:
        return self._head

    def attempts(self, topic: str) -> int:
        return len(self._by_topic.get(topic, []))

    def holds(self, commitment_id: str) -> bool:
        return commitment_id in self._by_id

    def find(self, commitment_id: str) -> Commitment | None:
        line = self._by_id.get(commitment_id)
        return Commitment(json.loads(line)) if line else None

    def requested(self, uuid: str) -> Commitment | None:
        line = self._by_uuid.get(uuid)
        return Commitment(json.loads(line)) if line else None

    def under(self, topic: str, after: int = 0) -> Iterator[Commitment]:
        return (Commitment(json.loads(line)) for line in self._by_topic.get(topic, [])[after:])

    def notes(self, commitment_id: str) -> list[Note]:
        return [Note.of(json.loads(line)) for line in self._notes.get(commitment_id, [])]

    def recent(self, query: Query) -> list[Object]:
        rows = islice(filter(query.matches, map(json.loads, reversed(self._rows))), query.limit)
        return [row | {"revealed": row["commitment_id"] in self._notes} for row in rows]

    def entries(self) -> Iterator[Object]:
        return map(json.loads, self._lines)

    def append(self, entry: Commitment | Note) -> None:
        line = entry.to_json()
        self._lines.append(line)
        if isinstance(entry, Note):
            self._notes[entry.commitment_id].append(line)
            return
        self._head = Head.of(entry)
        self._rows.append(compact(row_of(entry)))
        if entry.topic_name:
            self._by_topic[entry.topic_name].append(line)
        if entry.request_key:
            self._by_uuid[entry.request_key] = line
        if entry.witnessed:
            for level, position, root in new_nodes(entry, len(self._leaves), self.node):
                self._nodes[level, position] = root
            self._leaves.append((entry.id, entry.topic_name or ""))
        self._by_id[entry.id] = line

    def leaf_count(self) -> int:
        return len(self._leaves)

    def node(self, level: int, position: int) -> bytes:
        return self._nodes[level, position]

    def leaves(self, size: int) -> list[Leaf]:
        return self._leaves[:size]

    def checkpoints(self, commitment_id: str) -> list[str]:
        return list(self._checkpoints.get(commitment_id, []))

    def keep_checkpoint(self, commitment_id: str, note: str) -> None:
        self._checkpoints[commitment_id].append(note)
