"""The rules that number an issuer's commitments (LOG-1, LOG-2). The issuer follows them, and an audit checks them."""

from typing import NamedTuple, Self

from ..documents.commitment import Commitment
from ..encoding import Object
from .receipt import check_intact
from .verdicts import Findings


class Head(NamedTuple):
    """The latest commitment of a chain."""

    issuer: str
    sequence: int
    id: str

    @classmethod
    def of(cls, commitment: Commitment) -> Self:
        return cls(commitment.issuer, commitment.sequence, commitment.id)


def next_place(head: Head | None, topic: str | None, attempts: int) -> Object:
    """The members that place the next commitment, after `head` and that many attempts at its topic."""
    place: Object = {"sequence": 1, "previous": None}
    if head:
        place = {"sequence": head.sequence + 1, "previous": head.id}
    if topic:
        place["topic"] = {"name": topic, "attempt": attempts + 1}
    return place


def chain_fault(commitment: Commitment, head: Head | None, attempts: int, issuer: str | None = None) -> str | None:
    """The first check that a commitment fails, after `head` and that many attempts at its topic (LOG-7)."""
    found = Findings("verdict")
    check_intact(found, commitment)
    if found.failures:
        return "intact"
    if commitment.issuer != (issuer or (head or commitment).issuer):
        return "issuer"
    record, place = commitment.header(), next_place(head, commitment.topic_name, attempts)
    if commitment.sequence != place["sequence"] or record["previous"] != place["previous"]:
        return "sequence"
    if record.get("topic") != place.get("topic"):
        return "attempt"
    return None
