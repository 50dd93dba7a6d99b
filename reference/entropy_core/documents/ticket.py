"""An entrant's ticket in a sealed draw."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..encoding import Object
from ..errors import require
from .commitment import Commitment
from .document import Document
from .receipt import Attempt, Receipt, records_of
from .sealing import SealedEntry

if TYPE_CHECKING:
    from ..verify.ticket import TicketVerification  # noqa: F401

TICKET = "entropy/v1/ticket"


@dataclass(frozen=True, eq=False)
class Ticket(Document["TicketVerification"]):
    """One entrant's place in a sealed draw. `draw` is its commitment or, once that is finished, its receipt."""

    draw: Attempt
    entry: SealedEntry = field(repr=False)

    @property
    def id(self) -> str:
        return self.draw.id

    @property
    def commitment(self) -> Commitment:
        return self.draw.commitment

    def finished(self, receipt: Receipt) -> "Ticket":
        """The same ticket, with the result of its draw."""
        require(receipt.id == self.id, "receipt", "That is the receipt of another draw.")
        return Ticket(receipt, self.entry)

    def to_dict(self) -> Object:
        return {"schema": TICKET, **records_of(self.draw), **self.entry.to_dict()}
