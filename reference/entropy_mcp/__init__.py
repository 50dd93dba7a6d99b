"""Entropy: randomness that an AI agent cannot produce itself, with receipts that others can check."""

from typing import TYPE_CHECKING, Any

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.errors import EntropyError
from entropy_core.verify.history import HistoryVerification
from entropy_core.verify.proof import ProofVerification
from entropy_core.verify.ticket import TicketVerification
from entropy_core.verify.verdicts import Inspection, Verification

from . import specs
from .api import Verdict, audit, call, commit, draw, export_log, inspect, issuer_key, new_issuer, reveal, verify_chain
from .common.errors import UnfinishedError
from .common.pending import Pending

if TYPE_CHECKING:
    from .issuer import Issuer

__version__ = "1.3.0"
__all__ = [
    "Commitment",
    "DrawSpec",
    "EntropyError",
    "History",
    "HistoryVerification",
    "Inspection",
    "Issuer",
    "Pending",
    "Proof",
    "ProofVerification",
    "Receipt",
    "Ticket",
    "TicketVerification",
    "UnfinishedError",
    "Verdict",
    "Verification",
    "audit",
    "call",
    "commit",
    "draw",
    "export_log",
    "inspect",
    "issuer_key",
    "new_issuer",
    "reveal",
    "specs",
    "verify_chain",
]


def __getattr__(name: str) -> Any:
    """The issuer is loaded only when it is asked for, so that checking a receipt starts quickly."""
    if name == "Issuer":
        from .issuer import Issuer

        return Issuer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
