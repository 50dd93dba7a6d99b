"""From an input to a document, by the steps of VER-1. An input is a JSON text, a parsed value, a code or a link."""

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from ..draws.limits import UNLIMITED, Budget
from ..encoding import Object, read_value
from ..errors import EntropyError, reported_as
from ..schemas import check
from . import codes
from .attestation import check_times
from .checkpoints import Checkpoint
from .commitment import Commitment
from .history import HISTORY, History
from .proof import PROOF, Proof
from .receipt import Attempt, Receipt
from .sealing import SealedEntry
from .ticket import TICKET, Ticket
from .versions import refuse_later

AnyDocument = Commitment | Receipt | History | Ticket | Proof


def read(given: Any, budget: Budget = UNLIMITED) -> AnyDocument:
    """Whichever document the input is. A saved `commit` result counts as its commitment."""
    return _read(given, None, budget)


def read_for_verify(given: Any, budget: Budget = UNLIMITED) -> Receipt | History | Ticket | Proof:
    document = _read(given, "receipt", budget)
    if isinstance(document, Commitment):
        raise _no_reveal()
    return document


def read_for_inspect(given: Any, budget: Budget = UNLIMITED) -> Commitment | Ticket:
    document = _read(given, "commitment", budget)
    if not isinstance(document, Commitment | Ticket):
        raise EntropyError("unreadable", "This has a reveal, which inspect does not check. Use verify.")
    return before_reveal(document)


def commitment_in(document: AnyDocument) -> Commitment:
    if isinstance(document, History):
        raise EntropyError("unreadable", "This is a history, and not one commitment. Check it with verify.")
    return document.commitment


def before_reveal(document: AnyDocument) -> Commitment | Ticket:
    if isinstance(document, Ticket):
        return replace(document, draw=document.commitment)
    return replace(commitment_in(document), from_code=document.from_code)


def _no_reveal() -> EntropyError:
    return EntropyError("unreadable", "This has no reveal. To check a commitment alone, use inspect.", "reveal")


def _unreadable(name: str) -> AbstractContextManager[None]:
    return reported_as("unreadable", f"This is not a whole {name}, so nothing was checked")


def _read(given: Any, wanted: str | None, budget: Budget) -> AnyDocument:
    """The inputs are told apart in the order of the table in the chapter on verification."""
    if isinstance(given, str | bytes) and codes.is_code(given):
        return codes.decode(given if isinstance(given, str) else given.decode("latin-1"), budget)
    with _unreadable(wanted or "receipt or commitment"):
        value = read_value(given.encode(errors="surrogatepass") if isinstance(given, str) else given)
    refuse_later(value)
    members = value if isinstance(value, dict) else {}
    if "code" in members and "schema" not in members:
        return _read_brief(members, budget)
    if members.get("schema") == TICKET:
        (draw,) = _read_draws("ticket", members, [members])
        return Ticket(draw, SealedEntry.read(members))
    if wanted == "commitment":
        return _read_commitment(value)
    if members.get("schema") == HISTORY:
        attempts = members.get("attempts")
        return History(_read_draws("history", members, attempts if isinstance(attempts, list) else []))
    if members.get("schema") == PROOF:
        return _read_proof(members)
    if "reveal" not in members and members.keys() & {"commitment", "params_hash"}:
        refuse_later(members.get("commitment"))
        if wanted == "receipt":
            raise _no_reveal()
        return _read_commitment(members.get("commitment", members))
    return _read_draws("receipt", value, [value])[0]


def _read_commitment(value: Any) -> Commitment:
    with _unreadable("commitment"):
        check(value, "commitment", "commitment")
        check_times(value, "committed_at")
    commitment = Commitment(value)
    commitment.refuse_later_operation()
    return commitment


def _read_draws(name: str, value: Any, holders: list[Any]) -> tuple[Attempt, ...]:
    """The draws inside a value that must fit the schema `name`. Each holder has a commitment, and may have a reveal."""
    for holder in holders:
        if isinstance(holder, dict):
            refuse_later(holder.get("commitment"))
            refuse_later(holder.get("reveal"))
    with _unreadable(name):
        check(value, name)
        draws = tuple(map(_read_draw, holders))
        if name == "proof":
            Checkpoint.read(value["checkpoint"])  # a fault here comes before an unknown operation (WIT-5)
    for draw in draws:
        draw.commitment.refuse_later_operation()
    return draws


def _read_draw(holder: Object) -> Attempt:
    check_times(holder["commitment"], "committed_at")
    commitment = Commitment(holder["commitment"])
    if "reveal" not in holder:
        return commitment
    check_times(holder["reveal"], "revealed_at")
    return Receipt(commitment, holder["reveal"], holder.get("outcome"))


def _read_proof(value: Object) -> Proof:
    (receipt,) = _read_draws("proof", value, [value.get("receipt")])
    assert isinstance(receipt, Receipt)  # the schema requires its reveal
    return Proof(receipt, Checkpoint.read(value["checkpoint"]), tuple(map(tuple, value["leaves"])))


def _read_brief(brief: Object, budget: Budget) -> AnyDocument:
    """A brief result is judged as its code is, once its other members are seen to agree (COD-8)."""
    if "attempts" in brief:
        raise EntropyError("unreadable", "To check a brief history, give its `code` alone.", "attempts")
    with _unreadable("result"):
        check(brief, "brief")
    document = codes.decode(brief["code"], budget)
    if isinstance(document, History):
        raise _does_not_fit("code")
    draw, topic = document.draw if isinstance(document, Ticket) else document, document.commitment.topic
    agrees = {
        "commitment_id": brief["commitment_id"] == draw.id,
        "attempt": "attempt" not in brief or (topic and topic.attempt == brief["attempt"]),
        "link": "link" not in brief or codes.tidy(brief["link"]) == codes.tidy(brief["code"]),
        "outcome": "outcome" not in brief or isinstance(draw, Receipt),
    }
    for name, holds in agrees.items():
        if not holds:
            raise _does_not_fit(name)
    if isinstance(draw, Receipt):
        draw = replace(draw, _stated_outcome=brief.get("outcome"))
    return replace(document, draw=draw) if isinstance(document, Ticket) else draw


def _does_not_fit(name: str) -> EntropyError:
    return EntropyError("unreadable", f"The {name} of this result does not fit it. Check its code alone.", name)
