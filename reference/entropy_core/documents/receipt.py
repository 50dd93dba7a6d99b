"""The reveal, and the receipt that it makes with its commitment."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ..draws.limits import Budget
from ..encoding import Object, canonical, copied, equal, tagged_hash, without
from .attestation import TimeSource, attest
from .commitment import Commitment
from .document import Document

if TYPE_CHECKING:
    from ..verify.verdicts import Verification  # noqa: F401

REVEAL = "entropy/v1/reveal"


def reveal_hash(reveal: Object) -> str:
    """What a reveal's attestation attests (REC-9)."""
    return tagged_hash("reveal", canonical(without(reveal, "attestation"))).hex()


class Opening(NamedTuple):
    """All of a reveal that cannot be computed. `secrets` has its `seed`, and what the commitment's kind adds."""

    secrets: Object
    time: str
    uuid: str
    source: TimeSource | None

    def reveal(self, commitment: Commitment, outcome: Object) -> Object:
        reveal = {"schema": REVEAL, "commitment_id": commitment.id, **self.secrets}
        reveal |= {"outcome": outcome, "revealed_at": self.time}
        return reveal | {"attestation": attest(reveal_hash(reveal), self.time, self.uuid, self.source)}

    def finish(self, commitment: Commitment, budget: Budget) -> "Receipt":
        """Make the draw (REC-8)."""
        outcome = commitment.spec.draw(commitment.draw_seed(self.secrets), budget)
        return Receipt(commitment, self.reveal(commitment, outcome))


@dataclass(frozen=True, eq=False, repr=False)
class Receipt(Document["Verification"]):
    """A commitment with its reveal. A saved result also states the outcome beside them."""

    commitment: Commitment
    _reveal: Object
    _stated_outcome: Object | None = None

    @property
    def id(self) -> str:
        return self.commitment.id

    @property
    def reveal(self) -> Object:
        return dict(copied(self._reveal))

    @property
    def outcome(self) -> Any:
        return copied(self._reveal["outcome"])

    @property
    def states_own_outcome(self) -> bool:
        return self._stated_outcome is None or equal(self._stated_outcome, self._reveal["outcome"])

    def records(self) -> Object:
        return {"commitment": self.commitment.to_dict(), "reveal": self.reveal}

    def to_dict(self) -> Object:
        """A false outcome that was stated beside the records stays, so that saving cannot repair it."""
        return (
            self.records() if self.states_own_outcome else {"outcome": copied(self._stated_outcome), **self.records()}
        )

    def __repr__(self) -> str:
        return f"<Receipt {self.id}>"


Attempt = Receipt | Commitment  # a draw, finished or not


def records_of(attempt: Attempt) -> Object:
    """A draw as it stands inside a history or a ticket."""
    return attempt.to_dict() if isinstance(attempt, Receipt) else {"commitment": attempt.to_dict()}
