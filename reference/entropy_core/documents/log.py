"""The lines of a log or an export: commitments, and notes that they were revealed (LOG-5, LOG-6)."""

from typing import Any, NamedTuple, Self

from ..encoding import Object, compact
from ..schemas import check
from ..times import read_time
from .attestation import check_times
from .commitment import Commitment

REVEAL_NOTE = "entropy/v1/reveal-note"


class Note(NamedTuple):
    """The log's unsigned note that a commitment was revealed."""

    commitment_id: str
    revealed_at: str
    challenge: str | None = None

    @classmethod
    def of(cls, record: Object) -> Self:
        """From a reveal, or from a note's own JSON."""
        return cls(record["commitment_id"], record["revealed_at"], record.get("challenge"))

    def to_json(self) -> str:
        return compact({"schema": REVEAL_NOTE} | {name: value for name, value in self._asdict().items() if value})


def read_entry(entry: Any) -> Commitment | Note:
    """From a normalised line."""
    if isinstance(entry, dict) and entry.get("schema") == REVEAL_NOTE:
        check(entry, "reveal-note")
        read_time(entry["revealed_at"], "revealed_at")
        return Note.of(entry)
    check(entry, "commitment/header")
    check_times(entry, "committed_at")
    return Commitment(entry)
