"""The history of a topic."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..encoding import Object
from .document import Document
from .receipt import Attempt, records_of

if TYPE_CHECKING:
    from ..verify.history import HistoryVerification  # noqa: F401

HISTORY = "entropy/v1/history"
MAX_ATTEMPTS = 10_000


@dataclass(frozen=True, eq=False)
class History(Document["HistoryVerification"]):
    """Every attempt under one topic: a receipt where the result could be recovered, and a commitment where not."""

    attempts: tuple[Attempt, ...]

    def to_dict(self) -> Object:
        return {"schema": HISTORY, "attempts": list(map(records_of, self.attempts))}
