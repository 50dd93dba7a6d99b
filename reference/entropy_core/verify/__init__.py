"""`verify(document, expect)`: the checks, and how much they prove."""

from collections.abc import Callable
from typing import Any

from ..documents.commitment import Commitment
from ..documents.document import Document, R
from ..documents.history import History
from ..documents.proof import Proof
from ..documents.receipt import Receipt
from ..documents.ticket import Ticket
from ..draws.limits import UNLIMITED, Budget
from .expect import Expect
from .history import verify_history
from .proof import verify_proof
from .receipt import verify_draw
from .ticket import verify_ticket

__all__ = ["Expect", "verify"]

_VERIFIERS: dict[type, Callable[[Any, Expect, Budget], Any]] = {
    Commitment: verify_draw,
    Receipt: verify_draw,
    History: verify_history,
    Ticket: verify_ticket,
    Proof: verify_proof,
}


def verify(document: Document[R], expect: Expect, budget: Budget = UNLIMITED) -> R:
    """The verdict on a document, for a verifier who knew `expect` beforehand. A commitment alone is inspected."""
    report: R = _VERIFIERS[type(document)](document, expect, budget)
    return report
