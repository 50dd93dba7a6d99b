"""Verification: the checks, and the verdict that they add up to."""

from dataclasses import dataclass, field

from .assurance import Assurance, conditions_of, doubts_of, route_of, warnings_of
from .checks import Findings, SignatureCheck, check_commitment, check_phrase, check_reveal, reproduces
from .draws import DrawSpec
from .encoding import Object, canonical
from .expect import Expect
from .limits import UNLIMITED, Budget, Cost
from .records import Commitment
from .verdicts import Inspection, Verification

_REFUSED = Cost(values=0, drawn=0, words=500_000)  # what it may have taken to refuse a `match`


@dataclass(frozen=True)
class Revealed:
    """A commitment with its reveal, both of the right form: the records of a receipt."""

    commitment: Commitment
    reveal: Object
    # The outcome that a saved result states beside its records.
    stated_outcome: Object | None = field(default=None, compare=False)
    # The canonical outcome, where this process has just drawn it from these records and so need not draw again.
    drawn: bytes | None = field(default=None, compare=False, repr=False)

    def records(self) -> Object:
        return {"commitment": self.commitment.json, "reveal": self.reveal}


def allow(budget: Budget, *commitments: Commitment) -> None:
    """Refuse records whose draws are past the caller's limits. A refused spec is left for the verdict to report.

    Accepting a spec can itself be long work, so this stops at the first that is too much.
    """
    words = 0
    for commitment in commitments:
        spec = commitment.spec_or_refusal
        cost = spec.cost if isinstance(spec, DrawSpec) else _REFUSED
        words += cost.words
        budget.allow(cost._replace(words=words))


def verify(
    receipt: Revealed, expect: Expect, budget: Budget = UNLIMITED, signed: SignatureCheck | None = None
) -> Verification:
    """The verdict on a receipt (VER-5 to VER-9)."""
    commitment, reveal = receipt.commitment, receipt.reveal
    allow(budget, commitment)
    found = Findings()
    anchored = check_commitment(found, commitment, expect, signed)
    seed = check_reveal(found, commitment, reveal, anchored)

    outcome = canonical(reveal["outcome"])
    holds = outcome == receipt.drawn or reproduces(commitment, seed, outcome, budget)
    found.note("outcome_reproducible", holds, "reveal.outcome", "is not what this draw gives")
    if receipt.stated_outcome is not None:
        holds = canonical(receipt.stated_outcome) == outcome
        found.note("outcome_reproducible", holds, "outcome", "differs from the outcome in the reveal")
    if expect.challenge is not None:
        check_phrase(found, reveal, expect.challenge)

    if found.failures:
        return Verification(found.checks, found.failures, warnings=[], assurance=Assurance.INVALID, conditions=[])
    route = route_of(commitment, expect, anchored)
    return Verification(
        found.checks,
        found.failures,
        warnings=warnings_of(commitment, expect, anchored),
        doubts=doubts_of(commitment, reveal.get("challenge")),
        assurance=route.assurance if route else Assurance.CONSISTENT,
        conditions=conditions_of(route, anchored),
        route=route,
        commitment=commitment,
        draw_seed=seed,
        beacon=anchored,
    )


def inspect(commitment: Commitment, expect: Expect) -> Inspection:
    """The report on a commitment before its reveal (VER-10)."""
    found = Findings()
    anchored = check_commitment(found, commitment, expect)
    if found.failures:
        return Inspection(found.checks, found.failures, [], commitment, None)
    warnings = warnings_of(commitment, expect, anchored)
    return Inspection(found.checks, found.failures, warnings, commitment, anchored, doubts=doubts_of(commitment))
