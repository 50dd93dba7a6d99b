"""The checks of a commitment and of its reveal (VER-5 to VER-10)."""

from dataclasses import replace

from ..documents.attestation import attests
from ..documents.beacon import Round, known_round
from ..documents.commitment import Commitment, Kind, allow_draws, commitment_id, signed_message
from ..documents.receipt import Attempt, Receipt, reveal_hash
from ..documents.signatures import signature_holds
from ..draws.limits import Budget
from ..encoding import Object, canonical
from ..errors import EntropyError
from ..times import END_OF_TIME
from .assurance import Assurance, conditions_of, doubts_of, route_of, warnings_of
from .expect import Expect
from .phrases import difference
from .verdicts import Findings, Inspection, Verification


def verify_draw(draw: Attempt, expect: Expect, budget: Budget) -> Verification | Inspection:
    """The verdict on a receipt, or the inspection of a commitment that has no reveal."""
    return verify_receipt(draw, expect, budget) if isinstance(draw, Receipt) else inspect_commitment(draw, expect)


def inspect_commitment(commitment: Commitment, expect: Expect) -> Inspection:
    found = Findings("verdict")
    anchored = _check_commitment(found, commitment, expect)
    report = Inspection(commitment, found.checks, found.failures)
    if found.failures:
        return report
    return replace(
        report, warnings=warnings_of(commitment, expect, anchored), doubts=doubts_of(commitment), beacon=anchored
    )


def verify_receipt(receipt: Receipt, expect: Expect, budget: Budget) -> Verification:
    commitment, reveal, found = receipt.commitment, receipt.reveal, Findings("verdict")
    allow_draws(budget, [commitment])
    anchored = _check_commitment(found, commitment, expect)
    seed = _check_reveal(found, commitment, reveal, anchored)
    holds = _reproduces(commitment, seed, reveal["outcome"], budget)
    found.check("outcome_reproducible", holds, "reveal.outcome", "is not what this draw gives")
    found.check("outcome_reproducible", receipt.states_own_outcome, "outcome", "differs from the outcome in the reveal")
    if expect.challenge is not None:
        _check_phrase(found, reveal.get("challenge", ""), expect.challenge)

    verdict = Verification(receipt, found.checks, found.failures)
    if found.failures:
        return verdict
    route = route_of(commitment, expect, anchored)
    return replace(
        verdict,
        assurance=route.assurance if route else Assurance.CONSISTENT,
        route=route,
        conditions=conditions_of(route, anchored),
        warnings=warnings_of(commitment, expect, anchored),
        doubts=doubts_of(commitment, reveal.get("challenge")),
        draw_seed=seed,
        beacon=anchored,
    )


def check_intact(found: Findings, commitment: Commitment) -> None:
    """Check the hashes and the signature of a commitment."""
    record = commitment.header()
    if spec_hash := commitment.spec_hash:
        holds = spec_hash == record["params_hash"]
        found.check("params_hash_matches", holds, "commitment.draw_spec", "is not the draw that params_hash stands for")
    holds = attests(record["attestation"], commitment.id, commitment.committed_at)
    found.check("commitment_attestation_valid", holds, "commitment.attestation", "does not attest this id and time")
    holds = signature_holds(
        bytes.fromhex(commitment.issuer), signed_message(record), bytes.fromhex(record["signature"])
    )
    found.check("signature_valid", holds, "commitment.signature", "is not the issuer's signature of this commitment")
    holds = commitment_id(record) == commitment.id
    found.check("records_linked", holds, "commitment.commitment_id", "is not the hash of the commitment's fields")
    found.check("records_linked", commitment.well_formed, "commitment.seed_source", "fits no one kind of draw")


def _check_commitment(found: Findings, commitment: Commitment, expect: Expect) -> Round | None:
    """Make every check that needs no reveal. Gives the anchor's round, if its chain is known."""
    check_intact(found, commitment)
    if isinstance(refusal := commitment.spec_or_refusal, EntropyError):
        found.check("outcome_reproducible", False, "commitment.draw_spec", f"cannot be drawn ({refusal.code})")
    _check_expectations(found, commitment, expect)
    if commitment.anchor is None:
        return None
    anchored = known_round(commitment.anchor, expect.beacon_chain)
    if anchored is None:
        problem = "is neither quicknet nor a chain that you supplied, so its rounds cannot be checked"
        found.check("beacon_anchor_valid", False, "commitment.beacon_anchor.chain_hash", problem)
    else:
        holds = commitment.time < anchored.time < END_OF_TIME  # BCN-3
        found.check("beacon_anchor_valid", holds, "commitment.beacon_anchor.round", "has no date after committed_at")
    return anchored


def _check_expectations(found: Findings, commitment: Commitment, expect: Expect) -> None:
    """Compare the commitment with what the verifier knew (VER-8)."""
    problem = "is not the one that you expected"
    for name, expected, actual in [
        ("issuer", expect.issuer, commitment.issuer),
        ("commitment_id", expect.commitment_id, commitment.id),
        ("topic", expect.topic, commitment.topic_name),
    ]:
        if expected is not None:
            found.check("expectations_met", expected == actual, f"commitment.{name}", problem)
    if expect.draw_spec:
        spec = commitment.spec_or_refusal
        same = not isinstance(spec, EntropyError) and spec.same_draw(expect.draw_spec)
        found.check("expectations_met", same, "commitment.draw_spec", problem)
    if expect.challenge is not None:
        awaited = commitment.kind is Kind.CHALLENGE
        found.check(
            "expectations_met", awaited, "commitment.await_challenge", "is missing, so this draw uses no phrase"
        )
    if expect.series:
        found.check("expectations_met", False, "expect.series", "needs the history of its topic, and this is not one")
    if expect.witnesses:
        problem = "need a proof, and this is not one. If its maker shows no proof, treat the draw as void"
        found.check("expectations_met", False, "expect.witnesses", problem)


def _check_reveal(found: Findings, commitment: Commitment, reveal: Object, anchored: Round | None) -> bytes | None:
    """Check all of the reveal but its outcome. Gives the draw seed, if the reveal has what that needs."""
    kind = commitment.kind
    needed, added = kind.reveal_adds, reveal.keys() & {"beacon_signature", "challenge"}
    holds = reveal["commitment_id"] == commitment.id
    found.check("records_linked", holds, "reveal.commitment_id", "names another commitment")
    for name in sorted(needed - added):
        found.check("records_linked", False, f"reveal.{name}", f"is missing from a {kind} draw")
    for name in sorted(added - needed):
        found.check("records_linked", False, f"reveal.{name}", f"has no place in a {kind} draw")
    holds = commitment.has_seed(bytes.fromhex(reveal["seed"]))
    found.check("seed_produces_commitment_hash", holds, "reveal.seed", "is not the seed that was committed to")
    holds = attests(reveal["attestation"], reveal_hash(reveal), reveal["revealed_at"])
    found.check("reveal_attestation_valid", holds, "reveal.attestation", "does not attest this reveal")
    holds = commitment.committed_at <= reveal["revealed_at"]  # times have one spelling, which sorts in order (ENC-8)
    found.check("commitment_precedes_reveal", holds, "reveal.revealed_at", "is before committed_at")
    if anchored:
        holds = anchored.holds(reveal.get("beacon_signature", ""))
        found.check("beacon_anchor_valid", holds, "reveal.beacon_signature", "is not the signature of the named round")
    return commitment.draw_seed(reveal) if needed <= added else None


def _reproduces(commitment: Commitment, seed: bytes | None, outcome: Object, budget: Budget) -> bool:
    """Whether the draw gives this outcome (VER-7)."""
    spec, stated = commitment.spec_or_refusal, canonical(outcome)
    if seed is None or isinstance(spec, EntropyError):
        return False
    if len(stated) < spec.cost.drawn:  # too short to be right, so a short record cannot ask for a long draw
        return False
    return canonical(spec.draw(seed, budget)) == stated


def _check_phrase(found: Findings, phrase: str, expected: str) -> None:
    """The reveal's phrase must be the verifier's, code point for code point (VER-8)."""
    problem = "is not the phrase that you expected"
    if phrase != expected and (kinds := difference(expected, phrase)):
        problem = (
            f"differs from your phrase only in {kinds}. Any difference gives another result, so this is not the "
            "draw that your phrase settled. Ask for a reveal with exactly your phrase"
        )
    found.check("expectations_met", phrase == expected, "reveal.challenge", problem)
