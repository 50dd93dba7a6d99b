"""Proofs: that a draw was the first under its topic, by the word of witnesses and not of its issuer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap

from ..documents.beacon import Round, known_round
from ..documents.checkpoints import Checkpoint, NoteKey, origin_of
from ..documents.commitment import Kind
from ..documents.merkle import Tree
from ..documents.proof import Leaf, Proof, witnessed_leaf
from ..draws.limits import Budget
from ..encoding import Object, without
from .assurance import MARGIN, Assurance, Route, conditions_of, is_first_attempt
from .expect import Expect
from .receipt import verify_receipt
from .verdicts import Findings, Verification

_NO_PUNCTUATION = str.maketrans("", "", "._/-")
_MAX_SIMILAR = 20


@dataclass(frozen=True, kw_only=True)
class ProofVerification(Verification):
    """The verdict on a proof (WIT-10). Its `document` is the proof's receipt."""

    leaves: int
    similar_topics: list[str] = field(default_factory=list)

    def to_dict(self) -> Object:
        return super().to_dict() | {"leaves": self.leaves, "similar_topics": list(self.similar_topics)}


def verify_proof(proof: Proof, expect: Expect, budget: Budget) -> ProofVerification:
    """The checks of WIT-6, and the route of WIT-8."""
    commitment = proof.commitment
    inner = verify_receipt(proof.receipt, replace(expect, witnesses=None), budget)
    found = Findings("proof-verdict")
    found.carry(inner)
    _check_tree(found, proof)
    if expect.witnesses:
        anchored = known_round(commitment.anchor, expect.beacon_chain)
        for place, witness in enumerate(expect.witnesses):
            problem = why_not_in_time(witness, proof.checkpoint, commitment.issuer, anchored)
            found.check("cosigned_in_time", problem is None, f"expect.witnesses.{place}", problem or "")
        holds = all(without(found.checks, "records_valid", "expectations_met").values())
        found.check(
            "expectations_met", holds, "expect.witnesses", "did not witness this draw as the first of its topic"
        )
    verdict = ProofVerification(proof.receipt, found.checks, found.failures, leaves=len(proof.leaves))
    if found.failures:
        return verdict

    route = inner.route
    if expect.witnesses:
        route = Route.WITNESS if expect.issuer and expect.topic and is_first_attempt(commitment) else None
    similar = _similar_topics(commitment.topic_name or "", proof.leaves)
    return replace(
        verdict,
        assurance=route.assurance if route else Assurance.CONSISTENT,
        route=route,
        conditions=conditions_of(route, inner.beacon),
        warnings=[*inner.warnings, "similar_topics"] if similar else inner.warnings,
        doubts=inner.doubts,
        draw_seed=inner.draw_seed,
        beacon=inner.beacon,
        similar_topics=similar,
    )


def first_under(topic: str | None, leaves: Iterable[Leaf]) -> str | None:
    """The id of the one commitment that counts for a topic."""
    return next((commitment_id for commitment_id, name in leaves if name == topic), None)


def _check_tree(found: Findings, proof: Proof) -> None:
    commitment, checkpoint, leaves = proof.commitment, proof.checkpoint, proof.leaves
    found.check("kind_is_beacon", commitment.kind is Kind.BEACON, "commitment", "is not of a beacon draw")
    holds = checkpoint.origin == origin_of(commitment.issuer)
    found.check("origin_matches", holds, "checkpoint", "is not of this issuer's tree")
    holds = NoteKey.of_issuer(commitment.issuer).signed(checkpoint.text, checkpoint.lines)
    found.check("checkpoint_signed", holds, "checkpoint", "is not signed by this issuer")
    holds = len(leaves) == checkpoint.size and Tree(starmap(witnessed_leaf, leaves)).root == checkpoint.root
    found.check("leaves_give_root", holds, "leaves", "are not those of the checkpoint")
    holds = first_under(commitment.topic_name, leaves) == commitment.id
    found.check("first_under_topic", holds, "commitment", "is not the first leaf with its topic")


def why_not_in_time(witness: NoteKey, checkpoint: Checkpoint, issuer: str, anchored: Round | None) -> str | None:
    """Why a witness's cosignature does not count, or None if it does (WIT-7)."""
    if witness.public.hex() == issuer:
        return "is the issuer's own key"
    time = witness.cosigned_at(checkpoint.text, checkpoint.lines)
    if time is None:
        return "has no cosignature that holds on this checkpoint"
    if anchored is None or time * 1000 + MARGIN > anchored.time:
        return "did not cosign at least 60 seconds before the round"
    return None


def _similar_topics(topic: str, leaves: Sequence[Leaf]) -> list[str]:
    bare = topic.translate(_NO_PUNCTUATION)
    similar = (name for _, name in leaves if name != topic and name.translate(_NO_PUNCTUATION) == bare)
    return list(dict.fromkeys(similar))[:_MAX_SIMILAR]
