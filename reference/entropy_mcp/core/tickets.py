"""Tickets: whether an entry has a number in a sealed draw, and what became of it (TKT-3 to TKT-6)."""

from dataclasses import dataclass
from typing import NamedTuple

from . import wording
from .assurance import MARGIN, Assurance, Route, is_well_before
from .beacon import Round
from .checks import Findings
from .draws import DrawSpec
from .encoding import Object
from .errors import plural
from .expect import Expect
from .history import Attempt, commitment_of
from .limits import UNLIMITED, Budget
from .merkle import root_by_path
from .operations.lottery import Lottery
from .prizes import prize_at, prizes_in
from .records import Commitment
from .sealing import Stub
from .verdicts import Judgement, Verification
from .verify import Revealed, inspect, verify

TICKET = "entropy/v1/ticket"
_CHECKS = "records_valid", "draw_is_sealed", "path_holds", "expectations_met"
_CONDITIONS = ["id_from_announcement", "ticket_held_early", "entry_unique"]


def ticket_json(record: Attempt, stub: Stub) -> Object:
    held = record.records() if isinstance(record, Revealed) else {"commitment": record.json}
    return {"schema": TICKET, **held, **stub.to_dict()}


class Standing(NamedTuple):
    """Where a valid ticket stands in its draw."""

    entry: str
    number: int
    entrants: int
    chances: int
    total_chances: int
    result: str | None = None
    place: int | None = None
    prize: str | None = None

    def to_dict(self) -> Object:
        return self._asdict() | {"chances": str(self.chances), "total_chances": str(self.total_chances)}

    def sentence(self) -> str:
        """It leaves out the entry and the prize, which are the committer's words."""
        chances = f"{self.chances:,} of {plural(self.total_chances, 'chance')}"
        results = {
            None: "The draw is not finished in this copy of it.",
            "winner": f"It won, in place {self.place}.",
            "alternate": f"It did not win, but is alternate {self.place}.",
            "not_drawn": "It did not win.",
        }
        return f"This ticket is number {self.number} of {self.entrants:,}, with {chances}. {results[self.result]}"


@dataclass(frozen=True)
class TicketVerification(Judgement):
    """The verdict on a ticket. Its last three members are None unless it is valid."""

    commitment: Commitment
    ticket: Standing | None = None
    beacon: Round | None = None
    outcome: Object | None = None

    def explain(self) -> wording.Explanation:
        if self.ticket is None:
            return wording.INVALID
        revealed = self.outcome is not None
        told = wording.of_ticket(
            self.commitment, self.beacon, self.assurance, self.conditions, self.warnings, self.doubts, revealed
        )
        return told._replace(drawn=f"{self.ticket.sentence()} {told.drawn}")

    def to_dict(self) -> Object:
        return super().to_dict() | {
            "commitment_id": self.commitment.id,
            "kind": self.commitment.kind.value if self.valid else None,
            "beacon": self.beacon.to_dict() if self.beacon else None,
            "outcome": self.outcome,
            "ticket": self.ticket.to_dict() if self.ticket else None,
        }


def _sealed_lottery(commitment: Commitment) -> Lottery | None:
    spec = commitment.spec_or_refusal
    if isinstance(spec, DrawSpec) and isinstance(spec.operation, Lottery) and spec.operation.root:
        return spec.operation
    return None


def path_holds(lottery: Lottery, stub: Stub) -> bool:
    """The size and the position come from the signed spec, since a path does not bind them."""
    if not lottery.low <= stub.number <= lottery.high:
        return False
    root = root_by_path(stub.leaf, stub.number - lottery.low, lottery.size, stub.path)
    return root is not None and root.hex() == lottery.root


def verify_ticket(record: Attempt, stub: Stub, expect: Expect, budget: Budget = UNLIMITED) -> TicketVerification:
    commitment = commitment_of(record)
    inner = verify(record, expect, budget) if isinstance(record, Revealed) else inspect(record, expect)
    lottery = _sealed_lottery(commitment)
    found = Findings(_CHECKS)
    found.carry(inner.checks, inner.failures)
    found.note("draw_is_sealed", lottery is not None, "commitment.draw_spec", "is not a draw from a sealed list")
    holds = lottery is not None and path_holds(lottery, stub)
    found.note("path_holds", holds, "path", "does not lead from this entry and number to the sealed list")
    if found.failures or lottery is None:
        return TicketVerification(found.checks, found.failures, [], Assurance.INVALID, [], commitment)

    anchored, held = inner.beacon, expect.ticket_held_since
    held_early = anchored is not None and held is not None and held + MARGIN <= anchored.time
    outcome = record.reveal["outcome"] if isinstance(record, Revealed) else None
    standing = _standing(commitment, lottery, stub, outcome)
    applies = {
        "ticket_held_before_commitment": is_well_before(held, commitment),
        "ticket_held_too_late": anchored is not None and held is not None and not held_early,
        "no_chance": standing.chances == 0,
        "others_unseen": True,
    }
    assurance, conditions = Assurance.CONSISTENT, []
    if isinstance(inner, Verification) and inner.route is Route.BEACON and held_early:
        assurance, conditions = Assurance.FAIR, inner.conditions + _CONDITIONS
    return TicketVerification(
        found.checks,
        found.failures,
        warnings=[*inner.warnings, *(code for code in applies if applies[code])],
        doubts=[*inner.doubts, "no_chance"] if applies["no_chance"] else inner.doubts,
        assurance=assurance,
        conditions=conditions,
        commitment=commitment,
        ticket=standing,
        beacon=anchored,
        outcome=outcome,
    )


def _standing(commitment: Commitment, lottery: Lottery, stub: Stub, outcome: Object | None) -> Standing:
    standing = Standing(stub.entry, stub.number, lottery.size, *lottery.chances_of(stub.number))
    if outcome is None:
        return standing
    if stub.number in outcome["numbers"]:
        place = outcome["numbers"].index(stub.number) + 1
        prize = prize_at(prizes_in(commitment.description, lottery.k), place)
        return standing._replace(result="winner", place=place, prize=prize)
    if stub.number in outcome["alternates"]:
        return standing._replace(result="alternate", place=outcome["alternates"].index(stub.number) + 1)
    return standing._replace(result="not_drawn")
