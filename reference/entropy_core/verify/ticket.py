"""Tickets: whether an entry has a number in a sealed draw, and what became of it (TKT-3 to TKT-6)."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..documents.commitment import Commitment
from ..documents.merkle import root_by_path
from ..documents.prizes import prize_at, prizes_in
from ..documents.receipt import Receipt
from ..documents.sealing import SealedEntry
from ..documents.ticket import Ticket
from ..draws.limits import Budget
from ..draws.operations import Lottery
from ..draws.spec import DrawSpec
from ..encoding import Object, copied
from .assurance import MARGIN, Assurance, Route, is_well_before
from .expect import Expect
from .receipt import verify_draw
from .verdicts import Findings, Judgement, Verification

_CONDITIONS = ["id_from_announcement", "ticket_held_early", "entry_unique"]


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


@dataclass(frozen=True, kw_only=True)
class TicketVerification(Judgement[Ticket]):
    """The verdict on a ticket. It has an `outcome` once the draw is finished."""

    ticket: Standing | None = None
    outcome: Object | None = None

    def to_dict(self) -> Object:
        return super().to_dict() | {
            "commitment_id": self.document.id,
            **self._about(self.document.commitment),
            "outcome": copied(self.outcome),
            "ticket": self.ticket.to_dict() if self.ticket else None,
        }


def _sealed_lottery(commitment: Commitment) -> Lottery | None:
    spec = commitment.spec_or_refusal
    if isinstance(spec, DrawSpec) and isinstance(spec.operation, Lottery) and spec.operation.root:
        return spec.operation
    return None


def path_holds(lottery: Lottery, sealed: SealedEntry) -> bool:
    """The size and the position come from the signed spec, since a path does not bind them."""
    if not lottery.low <= sealed.number <= lottery.high:
        return False
    root = root_by_path(sealed.leaf, sealed.number - lottery.low, lottery.size, sealed.path)
    return root is not None and root.hex() == lottery.root


def verify_ticket(ticket: Ticket, expect: Expect, budget: Budget) -> TicketVerification:
    commitment, sealed = ticket.commitment, ticket.entry
    inner = verify_draw(ticket.draw, expect, budget)
    lottery = _sealed_lottery(commitment)
    found = Findings("ticket-verdict")
    found.carry(inner)
    found.check("draw_is_sealed", lottery is not None, "commitment.draw_spec", "is not a draw from a sealed list")
    holds = lottery is not None and path_holds(lottery, sealed)
    found.check("path_holds", holds, "path", "does not lead from this entry and number to the sealed list")
    verdict = TicketVerification(ticket, found.checks, found.failures)
    if found.failures or lottery is None:
        return verdict

    anchored, held = inner.beacon, expect.ticket_held_since
    held_early = anchored is not None and held is not None and held + MARGIN <= anchored.time
    outcome = ticket.draw.outcome if isinstance(ticket.draw, Receipt) else None
    standing = _standing(commitment, lottery, sealed, outcome)
    applies = {
        "ticket_held_before_commitment": is_well_before(held, commitment),
        "ticket_held_too_late": anchored is not None and held is not None and not held_early,
        "no_chance": standing.chances == 0,
        "others_unseen": True,
    }
    assurance, conditions = Assurance.CONSISTENT, []
    if isinstance(inner, Verification) and inner.route is Route.BEACON and held_early:
        assurance, conditions = Assurance.FAIR, inner.conditions + _CONDITIONS
    return replace(
        verdict,
        warnings=[*inner.warnings, *(code for code in applies if applies[code])],
        doubts=[*inner.doubts, "no_chance"] if applies["no_chance"] else inner.doubts,
        assurance=assurance,
        conditions=conditions,
        ticket=standing,
        beacon=anchored,
        outcome=outcome,
    )


def _standing(commitment: Commitment, lottery: Lottery, sealed: SealedEntry, outcome: Object | None) -> Standing:
    standing = Standing(sealed.entry, sealed.number, lottery.size, *lottery.chances_of(sealed.number))
    if outcome is None:
        return standing
    if sealed.number in outcome["numbers"]:
        place = outcome["numbers"].index(sealed.number) + 1
        prize = prize_at(prizes_in(commitment.description, lottery.k), place)
        return standing._replace(result="winner", place=place, prize=prize)
    if sealed.number in outcome["alternates"]:
        return standing._replace(result="alternate", place=outcome["alternates"].index(sealed.number) + 1)
    return standing._replace(result="not_drawn")
