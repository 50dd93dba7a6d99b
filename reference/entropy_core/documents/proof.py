"""The proof of a witnessed draw."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..encoding import Object, tag
from .checkpoints import Checkpoint
from .commitment import Commitment
from .document import Document
from .merkle import leaf_hash
from .receipt import Receipt

if TYPE_CHECKING:
    from ..verify.proof import ProofVerification  # noqa: F401

PROOF = "entropy/v1/proof"
MAX_LEAVES = 1_000_000
_LEAF_TAG = tag("witnessed")

Leaf = tuple[str, str]  # a commitment's id, and its topic's name


def witnessed_leaf(commitment_id: str, topic: str) -> bytes:
    """The hash of a leaf (WIT-1)."""
    return leaf_hash(_LEAF_TAG + bytes.fromhex(commitment_id) + topic.encode())


@dataclass(frozen=True, eq=False)
class Proof(Document["ProofVerification"]):
    """A receipt, with a cosigned checkpoint and every leaf under it."""

    receipt: Receipt
    checkpoint: Checkpoint = field(repr=False)
    leaves: tuple[Leaf, ...] = field(repr=False)

    @property
    def commitment(self) -> Commitment:
        return self.receipt.commitment

    def to_dict(self) -> Object:
        leaves = list(map(list, self.leaves))
        return {
            "schema": PROOF,
            "receipt": self.receipt.records(),
            "checkpoint": str(self.checkpoint),
            "leaves": leaves,
        }
