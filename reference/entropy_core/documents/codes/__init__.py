"""Codes and links: records as one word. `envelope` is the word, and `fields` is one record inside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any

from ...draws import limits
from ...draws.limits import UNLIMITED, Budget
from ...encoding import canonical, parse
from ...errors import EntropyError, invalid, reported_as, unsupported, within
from ..commitment import Commitment, allow_draws
from ..document import Document
from ..history import MAX_ATTEMPTS, History
from ..receipt import Attempt, Receipt
from ..sealing import SealedEntry
from ..ticket import Ticket
from . import envelope, fields
from .envelope import is_code, is_whole, tidy

__all__ = ["Form", "decode", "encode", "form_of", "is_code", "is_whole", "ticket_encoder", "tidy"]


class Form(IntEnum):
    """What a code holds (COD-3)."""

    COMMITMENT = 1
    RECEIPT = 2
    HISTORY = 3
    TICKET = 4


def _form(number: int) -> Form:
    if number not in list(Form):
        raise unsupported("This code holds something that this version does not know.")
    return Form(number)


def form_of(text: str) -> Form:
    return _form(envelope.unwrap(text)[0])


def decode(text: str, budget: Budget = UNLIMITED) -> Commitment | Receipt | History | Ticket:
    """The document of a code or a link, by the steps of COD-2."""
    number, packed = envelope.unwrap(text)
    form = _form(number)
    binary, inflated = envelope.split(packed)
    with reported_as("unreadable", "This code does not hold whole records"):
        unpacked, entry = _unpack(form, fields.Reader(binary), parse(inflated))
    for commitment, _ in unpacked:
        commitment.refuse_later_operation()
    _allow([commitment for commitment, opening in unpacked if opening], budget)
    draws = tuple(opening.finish(commitment, budget) if opening else commitment for commitment, opening in unpacked)
    if entry:
        return Ticket(draws[0], entry, from_code=True)
    return History(draws, from_code=True) if form is Form.HISTORY else replace(draws[0], from_code=True)


def _unpack(form: Form, reader: fields.Reader, rows: object) -> tuple[list[fields.Unpacked], SealedEntry | None]:
    allowed = {Form.HISTORY: range(1, MAX_ATTEMPTS + 1), Form.TICKET: range(2, 3)}.get(form, range(1, 2))
    if not isinstance(rows, list) or len(rows) not in allowed:
        raise EntropyError("unreadable", "it has the wrong number of rows.")
    if form is Form.TICKET:
        record = fields.unpack(reader, rows[0])
        return [record], fields.unpack_entry(reader, rows[1], record.commitment)
    unpacked = [fields.unpack(reader, row) for row in rows]
    reader.finish()
    if form is not Form.HISTORY and bool(unpacked[0].opening) != (form is Form.RECEIPT):
        raise EntropyError("unreadable", "its record is not of its form.")
    return unpacked, None


def _allow(revealed: list[Commitment], budget: Budget) -> None:
    """A code holds no outcomes, so decoding makes its draws. Each must be accepted, and all must fit one limit."""
    allow_draws(budget, revealed)
    for commitment in revealed:
        if isinstance(refusal := commitment.spec_or_refusal, EntropyError):
            code = "limit_exceeded" if refusal.code == "limit_exceeded" else "unreadable"
            raise EntropyError(code, f"The draw in this code cannot be made ({refusal.code}).")
    worst_case = sum(commitment.spec.worst_case for commitment in revealed)
    within(worst_case, limits.MAX_BYTES, "The size of the largest possible outcomes, in bytes,")


def encode(document: Document[Any]) -> str:
    """The code of a document, if it decodes to exactly that document (COD-6)."""
    match document:
        case Commitment():
            code = _wrap(Form.COMMITMENT, [document])
        case Receipt():
            code = _wrap(Form.RECEIPT, [document])
        case History():
            code = _wrap(Form.HISTORY, document.attempts)
        case Ticket():
            code = ticket_encoder(document.draw)(document.entry)
        case _:
            raise invalid(None, "A proof has no code. Pass it on as a file.")
    try:
        if decode(code) == document:
            return code
    except EntropyError as error:
        if error.code == "limit_exceeded":
            raise
    raise invalid(None, "These records do not agree with each other, so they have no code. Check them with verify.")


def _wrap(form: Form, draws: Sequence[Attempt]) -> str:
    packed = list(map(fields.pack, draws))
    return envelope.wrap(form, b"".join(binary for binary, _ in packed), canonical([row for _, row in packed]))


def ticket_encoder(draw: Attempt) -> Callable[[SealedEntry], str]:
    """Gives the code of each ticket of one draw, whose own records must be valid. They are packed only once."""
    binary, row = fields.pack(draw)
    first_row = canonical(row)

    def encode_ticket(entry: SealedEntry) -> str:
        own_fields, own_row = fields.pack_entry(entry)
        return envelope.wrap(Form.TICKET, binary + own_fields, b"[%b,%b]" % (first_row, canonical(own_row)))

    return encode_ticket
