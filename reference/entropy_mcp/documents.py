"""The values that programs hold: a commitment, a pending draw, a receipt, a history, a ticket and a proof."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, TypedDict, Unpack

from .core import codes, reading, records
from .core.codes import Form
from .core.draws import DrawSpec
from .core.encoding import Object, compact
from .core.errors import EntropyError, invalid, reported_as, require
from .core.expect import Expect
from .core.history import Attempt, HistoryVerification, commitment_of, history_json, verify_history
from .core.proofs import ProofVerification, Testimony, proof_json, verify_proof
from .core.sealing import Stub
from .core.tickets import TicketVerification, ticket_json, verify_ticket
from .core.verdicts import Inspection, Verification
from .core.verify import Revealed, inspect, verify

Input = str | bytes | Object


class Expectations(TypedDict, total=False):
    """What a verifier knew beforehand, from their own records. See `schemas/expect.json`."""

    issuer: str
    topic: str
    commitment_id: str
    challenge: str
    held_since: str
    ticket_held_since: str
    witnesses: list[str]
    draw_spec: DrawSpec | Object
    beacon_chain: Object


def _expect(given: Expectations) -> Expect:
    """None is refused like any other wrong value: taken as absent, it would switch a check off in silence."""
    return read_expect({name: value.json if isinstance(value, DrawSpec) else value for name, value in given.items()})


def read_expect(given: Any) -> Expect:
    """The code or link of a commitment that the verifier kept may stand for its id."""
    if isinstance(given, dict) and isinstance(held := given.get("commitment_id"), str):
        given = given | {"commitment_id": id_in(held)}
    return Expect.read(given)


def id_in(text: str) -> str:
    """An id, or the id inside a commitment's code. A receipt's code is refused: it cannot have been held beforehand."""
    if not codes.is_code(text):
        return text
    with reported_as("invalid_argument", "This cannot stand for the id that you held"):
        if codes.form_of(text) is not Form.COMMITMENT:
            raise invalid(
                "commitment_id", "it is not a commitment alone. Give the public one that you got before the reveal."
            )
        return commitment_of(codes.decode(text).attempts[0]).id


def _read(given: Input, what: reading.What) -> reading.Document:
    document = reading.read_any(given)
    if document.what != what:
        raise EntropyError("unreadable", f"This is a {document.what}. Read it with {document.what.title()}.from_json.")
    return document


class Commitment(records.Commitment):
    """A signed record that fixes a draw before its outcome is shown. It holds no secret."""

    @classmethod
    def from_json(cls, given: Input) -> Self:
        """From JSON text, a parsed value, a saved `commit` result, a code or a link."""
        return cls.of_record(_read(given, "commitment").commitment)

    @classmethod
    def of_record(cls, record: records.Commitment) -> Self:
        commitment = cls(record.json)
        vars(commitment).update(vars(record))  # with its draw spec, if that has been accepted already
        return commitment

    @cached_property
    def code(self) -> str:
        return codes.encode(Form.COMMITMENT, [self])

    def to_dict(self) -> Object:
        return deepcopy(self.json)

    def to_json(self) -> str:
        return compact(self.json)

    def inspect(self, **expect: Unpack[Expectations]) -> Inspection:
        return inspect(self, _expect(expect))


@dataclass(frozen=True)
class Pending:
    """A logged commitment with its seed, in hex. Keep the seed private until the reveal."""

    commitment: Commitment
    seed: str = field(repr=False)

    @property
    def id(self) -> str:
        return self.commitment.id

    @property
    def code(self) -> str:
        """The commitment's code, which does not hold the seed."""
        return self.commitment.code

    def to_dict(self) -> Object:
        return {"seed": self.seed, "commitment": self.commitment.to_dict()}


@dataclass(frozen=True, repr=False)
class Receipt(Revealed):
    """A commitment with its reveal. Reading one checks only its form: `verify` says whether it is true."""

    commitment: Commitment

    @classmethod
    def from_json(cls, given: Input) -> Self:
        """From JSON text, a parsed value, a saved result, a code or a link."""
        return cls.of_records(_read(given, "receipt").records[0])

    @classmethod
    def of_records(cls, revealed: Attempt) -> Self:
        assert isinstance(revealed, Revealed)
        commitment = Commitment.of_record(revealed.commitment)
        return cls(commitment, revealed.reveal, revealed.stated_outcome, revealed.drawn)

    @property
    def id(self) -> str:
        return self.commitment.id

    @property
    def outcome(self) -> Any:
        return deepcopy(self.reveal["outcome"])

    @cached_property
    def code(self) -> str:
        return codes.encode(Form.RECEIPT, [self])

    def to_dict(self) -> Object:
        """The records. An outcome that was stated beside them stays, so that saving cannot repair a false one."""
        if self.stated_outcome is None:
            return deepcopy(self.records())
        return deepcopy({"outcome": self.stated_outcome, **self.records()})

    def to_json(self) -> str:
        return compact(self.to_dict())

    def verify(self, **expect: Unpack[Expectations]) -> Verification:
        """The verdict, which is false if the receipt is invalid. It reads no setting, file or clock."""
        return verify(self, _expect(expect))

    def __repr__(self) -> str:
        return f"<Receipt {self.id}>"


def _public(record: Attempt) -> Receipt | Commitment:
    return Receipt.of_records(record) if isinstance(record, Revealed) else Commitment.of_record(record)


@dataclass(frozen=True)
class History:
    """Every attempt under one topic: a receipt where the result could be recovered, and a commitment where not."""

    attempts: tuple[Receipt | Commitment, ...]

    @classmethod
    def from_json(cls, given: Input) -> Self:
        """From JSON text, a parsed value, a code or a link."""
        return cls.of_records(_read(given, "history").records)

    @classmethod
    def of_records(cls, attempts: Sequence[Attempt]) -> Self:
        return cls(tuple(map(_public, attempts)))

    @cached_property
    def code(self) -> str:
        return codes.encode(Form.HISTORY, self.attempts)

    def to_dict(self) -> Object:
        return deepcopy(history_json(self.attempts))

    def to_json(self) -> str:
        return compact(self.to_dict())

    def verify(self, **expect: Unpack[Expectations]) -> HistoryVerification:
        return verify_history(self.attempts, _expect(expect))


@dataclass(frozen=True)
class Ticket:
    """One entrant's place in a sealed draw. `draw` is its commitment or, once that is finished, its receipt."""

    draw: Receipt | Commitment
    stub: Stub = field(repr=False)

    @classmethod
    def from_json(cls, given: Input) -> Self:
        """From JSON text, a parsed value, a code or a link."""
        document = _read(given, "ticket")
        assert document.stub
        return cls(_public(document.records[0]), document.stub)

    @property
    def id(self) -> str:
        return self.draw.id

    @property
    def commitment(self) -> Commitment:
        return self.draw.commitment if isinstance(self.draw, Receipt) else self.draw

    def finished(self, receipt: Receipt) -> "Ticket":
        """The same ticket, with the result of its draw."""
        require(receipt.id == self.id, "receipt", "That is the receipt of another draw.")
        return Ticket(receipt, self.stub)

    @cached_property
    def code(self) -> str:
        return codes.ticket_encoder(self.draw)(self.stub)

    def to_dict(self) -> Object:
        return deepcopy(ticket_json(self.draw, self.stub)) | (
            self.draw.to_dict() if isinstance(self.draw, Receipt) else {}
        )

    def to_json(self) -> str:
        return compact(self.to_dict())

    def verify(self, **expect: Unpack[Expectations]) -> TicketVerification:
        return verify_ticket(self.draw, self.stub, _expect(expect))


@dataclass(frozen=True)
class Proof:
    """A receipt, with a cosigned checkpoint and every leaf under it."""

    receipt: Receipt
    testimony: Testimony = field(repr=False)

    @classmethod
    def from_json(cls, given: Input) -> Self:
        document = _read(given, "proof")
        assert document.testimony
        return cls(Receipt.of_records(document.records[0]), document.testimony)

    def to_dict(self) -> Object:
        return deepcopy(proof_json(self.receipt, self.testimony))

    def to_json(self) -> str:
        return compact(self.to_dict())

    def verify(self, **expect: Unpack[Expectations]) -> ProofVerification:
        return verify_proof(self.receipt, self.testimony, _expect(expect))


def link_to(page: str | None, code: str) -> str | None:
    """The link to a code, unless no page is set or the link would be too long to pass on."""
    if page is None:
        return None
    link = codes.link(page, code)
    return link if len(link) <= codes.MAX_LINK_CHARS else None
