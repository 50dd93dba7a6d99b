"""Whether the deals of a history form one series (SER-4 to SER-6)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..documents.commitment import Kind
from ..documents.receipt import Attempt, Receipt
from ..draws.operations.deal import Deal, less
from ..draws.spec import DrawSpec
from ..encoding import Object, equal


class ListChange(NamedTuple):
    attempt: int
    joined: list[Any]
    left: list[Any]


class Series(NamedTuple):
    """`broken_at` is the first attempt that does not go on from those before it."""

    broken_at: int | None
    changes: list[ListChange]

    def doubts(self) -> list[str]:
        applies = {"series_broken": self.broken_at is not None, "list_changed": bool(self.changes)}
        return [code for code, holds in applies.items() if holds]

    def to_dict(self) -> Object:
        return {"broken_at": self.broken_at, "changes": [change._asdict() for change in self.changes]}


def deal_in(attempt: Attempt) -> Deal | None:
    spec = attempt.commitment.spec_or_refusal
    return spec.operation if isinstance(spec, DrawSpec) and isinstance(spec.operation, Deal) else None


def same_list(first: Deal, second: Deal) -> bool:
    return len(first.items) == len(second.items) and not less(first.items, second.items)


def same_series(first: Deal, second: Deal) -> bool:
    """Whether two deals have the same mode, copies and list, in any order."""
    return (first.mode, first.copies) == (second.mode, second.copies) and same_list(first, second)


def may_follow(earlier: Deal, later: Deal) -> bool:
    """A series keeps its mode, its copies and a trial's arms (SER-2)."""
    if earlier.mode == "trial":
        return same_series(earlier, later)
    return (earlier.mode, earlier.copies) == (later.mode, later.copies)


def series_of(attempts: Sequence[Attempt]) -> Series | None:
    """For the attempts of a valid history. None if none of them is a deal."""
    deals = [(number, deal) for number, attempt in enumerate(attempts, 1) if (deal := deal_in(attempt))]
    if not deals:
        return None
    changes = [
        ListChange(number, less(later.items, earlier.items), less(earlier.items, later.items))
        for (_, earlier), (number, later) in pairwise(deals)
        if not same_list(earlier, later)
    ]
    return Series(_first_break(attempts, deals[0][1]), changes)


def _first_break(attempts: Sequence[Attempt], first: Deal) -> int | None:
    state: Object = {"out": [], "last": []}
    for number, attempt in enumerate(attempts, 1):
        commitment, deal = attempt.commitment, deal_in(attempt)
        is_plain = commitment.kind is Kind.PLAIN and commitment.seed_source == "issuer"
        if not (isinstance(attempt, Receipt) and is_plain and deal):
            return number
        if not (may_follow(first, deal) and equal(deal.state, state)):
            return number
        state = attempt.outcome["state"]
    return None
