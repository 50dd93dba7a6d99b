"""The contract of a store."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import Note
from entropy_core.documents.merkle import Nodes, completed_nodes
from entropy_core.documents.proof import Leaf, witnessed_leaf
from entropy_core.encoding import Object
from entropy_core.verify.chain import Head

from ..faults import Halt
from ..signer import Signer


class Query(NamedTuple):
    """Which commitments to list. `since` is a record's time, so it compares as text (ENC-8)."""

    limit: int
    since: str = ""
    topic: str | None = None
    prefixes: tuple[str, ...] | None = None  # its topic starts with one of these
    before: int | None = None  # its sequence number is below this

    def matches(self, row: Object) -> bool:
        name = row["topic"] and row["topic"]["name"]
        if self.topic is not None and name != self.topic:
            return False
        if self.prefixes is not None and not (name and name.startswith(self.prefixes)):
            return False
        return bool(row["committed_at"] >= self.since and (self.before is None or row["sequence"] < self.before))


def new_nodes(commitment: Commitment, leaf: int, nodes: Nodes) -> list[tuple[int, int, bytes]]:
    """What a witnessed commitment adds to the issuer's tree, as its leaf at that position."""
    return list(completed_nodes(leaf, witnessed_leaf(commitment.id, commitment.topic_name or ""), nodes))


def must_be_durable(entry: Commitment | Note) -> bool:
    """A note with no phrase decides nothing. If a power cut loses it, an audit only lists its draw as unrevealed."""
    return isinstance(entry, Commitment) or entry.challenge is not None


def row_of(commitment: Commitment) -> Object:
    """A commitment as `list` shows it, less whether it was revealed."""
    return {
        "commitment_id": commitment.id,
        "sequence": commitment.sequence,
        "committed_at": commitment.committed_at,
        "operation": commitment.operation_name,
        "kind": commitment.kind.value,
        "description": commitment.description[:80],
        "topic": commitment.topic._asdict() if commitment.topic else None,
    }


class Ledger(ABC):
    """A store as it stands. While one is held `to_sign`, nobody else can append a commitment."""

    def identity(self) -> str | None:
        """A name that ties a key file to this store. A store that lies beside its key needs none."""
        return None

    def owner(self) -> str | None:
        """The one key that this store serves, once it has one."""
        head = self.head()
        return head.issuer if head else None

    def claim(self, issuer: str) -> None:  # noqa: B027
        """Make a key the owner before its first commitment, so that replicas agree on it."""

    @abstractmethod
    def halt(self, halt: Halt) -> None:
        """Record durably that the store was rolled back, so that `fault` says so from now on."""

    @abstractmethod
    def resume(self) -> None:
        """Forget a halt, and accept the place where the store now is."""

    def moved(self) -> str | None:
        """How the store's place differs from the one that it remembers, if it does."""
        return None

    def phrases_digest(self) -> str | None:
        """A running hash of every note that has a phrase. A store whose notes lie in plain files keeps one."""
        return None

    def has_had_phrases(self, digest: str) -> bool:
        """Whether its notes start with those that gave this digest."""
        return True

    def damaged_checkpoints(self) -> str | None:
        """The file of checkpoints, if some of it cannot be read."""
        return None

    @abstractmethod
    def fault(self) -> Exception | None:
        """Why the store must take no more commitments, if there is a reason."""

    @abstractmethod
    def head(self) -> Head | None:
        """The latest commitment."""

    @abstractmethod
    def attempts(self, topic: str) -> int:
        """How many commitments have this topic."""

    @abstractmethod
    def holds(self, commitment_id: str) -> bool:
        """Whether it has the commitment with this id."""

    @abstractmethod
    def find(self, commitment_id: str) -> Commitment | None:
        """The commitment with this id."""

    @abstractmethod
    def requested(self, uuid: str) -> Commitment | None:
        """The commitment whose attestation has this id, which came from a request id (RCV-3)."""

    @abstractmethod
    def under(self, topic: str, after: int = 0) -> Iterator[Commitment]:
        """The commitments with this topic, oldest first, less the first so many."""

    def last_under(self, topic: str) -> Commitment | None:
        count = self.attempts(topic)
        return next(self.under(topic, count - 1)) if count else None

    @abstractmethod
    def notes(self, commitment_id: str) -> list[Note]:
        """A commitment's reveal notes, oldest first."""

    @abstractmethod
    def recent(self, query: Query) -> list[Object]:
        """The rows that match, newest first, each with `revealed`."""

    @abstractmethod
    def entries(self) -> Iterator[Object]:
        """Every commitment and note as it is stored, oldest first, whether or not it is sound."""

    @abstractmethod
    def append(self, entry: Commitment | Note) -> None:
        """Store an entry, durably if it must be (LOG-1). If this raises, it is either stored whole or not at all."""

    @abstractmethod
    def leaf_count(self) -> int:
        """How many commitments are witnessed."""

    @abstractmethod
    def node(self, level: int, position: int) -> bytes:
        """The root of a full subtree of their tree."""

    @abstractmethod
    def leaves(self, size: int) -> list[Leaf]:
        """The first so many of them."""

    @abstractmethod
    def checkpoints(self, commitment_id: str) -> list[str]:
        """The cosigned checkpoints that were kept for a witnessed commitment."""

    @abstractmethod
    def keep_checkpoint(self, commitment_id: str, note: str) -> None:
        """Store one durably."""


class Store(ABC):
    def prepare(self) -> None:  # noqa: B027
        """Make the folder of a store that has one. The clock keeps its reading there."""

    @abstractmethod
    def opened(self, to_sign: bool = False) -> AbstractContextManager[Ledger]:
        """A ledger. `to_sign` takes the lock, and makes a file log that does not exist yet."""

    @abstractmethod
    def retired(self) -> Sequence[tuple["Store", Signer]]:
        """The stores that this one replaced, each with its key. Their commitments can still be finished."""
