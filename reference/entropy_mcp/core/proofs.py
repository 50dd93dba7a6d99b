"""Proofs: that a draw was the first under its topic, by the word of witnesses and not of its issuer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import NamedTuple

from . import wording
from .assurance import MARGIN, Assurance, Route, conditions_of, is_first_attempt
from .beacon import Round, known_round
from .checkpoints import Checkpoint, NoteKey, origin_of
from .checks import Findings
from .encoding import Object, tag
from .expect import Expect
from .limits import UNLIMITED, Budget
from .merkle import Tree, leaf_hash
from .records import Commitment, Kind
from .verdicts import Verification
from .verify import Revealed, verify

PROOF = "entropy/v1/proof"
MAX_LEAVES = 1_000_000
_CHECKS = (
    "records_valid",
    "kind_is_beacon",
    "origin_matches",
    "checkpoint_signed",
    "leaves_give_root",
    "first_under_topic",
    "cosigned_in_time",
    "expectations_met",
)
_LEAF_TAG = tag("witnessed")
_NO_PUNCTUATION = str.maketrans("", "", "._/-")
_MAX_SIMILAR = 20

Leaf = Sequence[str]  # a commitment's id, and its topic's name


def witnessed_leaf(commitment_id: str, topic: str) -> bytes:
    """The hash of a leaf (WIT-1)."""
    return leaf_hash(_LEAF_TAG + bytes.fromhex(commitment_id) + topic.encode())


class Testimony(NamedTuple):
    """What a proof has besides its receipt."""

    checkpoint: Checkpoint
    leaves: Sequence[Leaf]


def proof_json(receipt: Revealed, testimony: Testimony) -> Object:
    checkpoint, leaves = testimony
    return {"schema": PROOF, "receipt": receipt.records(), "checkpoint": str(checkpoint), "leaves": leaves}


@dataclass(frozen=True)
class ProofVerification(Verification):
    """The verdict on a proof (WIT-10)."""

    leaves: int = 0
    similar_topics: list[str] = field(default_factory=list)

    def explain(self) -> wording.Explanation:
        told = super().explain()
        if self.beacon is None:
            return told
        if self.route is Route.WITNESS:
            return told._replace(notes=[wording.witnessed(self.beacon), *told.notes])
        notes = [note for note in told.notes if note not in wording.NEXT_STEPS]
        if self.checks["cosigned_in_time"] is None:
            notes.insert(0, wording.NO_WITNESS_CHECKED)
        elif wording.could_be_fair(self.warnings, self.doubts):
            notes.insert(0, wording.WITNESSES_NEED_MORE)
        return told._replace(notes=notes)

    def to_dict(self) -> Object:
        return super().to_dict() | {"leaves": self.leaves, "similar_topics": self.similar_topics}


def verify_proof(
    receipt: Revealed, testimony: Testimony, expect: Expect, budget: Budget = UNLIMITED
) -> ProofVerification:
    """The checks of WIT-6, and the route of WIT-8."""
    commitment, leaves = receipt.commitment, testimony.leaves
    inner = verify(receipt, replace(expect, witnesses=None), budget)
    found = Findings(_CHECKS)
    found.carry(inner.checks, inner.failures)
    _check_tree(found, commitment, testimony)
    if expect.witnesses:
        anchored = known_round(commitment.anchor, expect.beacon_chain)
        for place, witness in enumerate(expect.witnesses):
            problem = why_not_in_time(witness, testimony.checkpoint, commitment.issuer, anchored)
            found.note("cosigned_in_time", problem is None, f"expect.witnesses.{place}", problem or "")
        holds = all(found.checks[check] for check in _CHECKS[1:-1])
        found.note("expectations_met", holds, "expect.witnesses", "did not witness this draw as the first of its topic")
    if found.failures:
        return ProofVerification(found.checks, found.failures, [], Assurance.INVALID, [], leaves=len(leaves))

    route = inner.route
    if expect.witnesses:
        route = Route.WITNESS if expect.issuer and expect.topic and is_first_attempt(commitment) else None
    similar = _similar_topics(commitment.topic_name or "", leaves)
    return ProofVerification(
        found.checks,
        found.failures,
        warnings=[*inner.warnings, "similar_topics"] if similar else inner.warnings,
        doubts=inner.doubts,
        assurance=route.assurance if route else Assurance.CONSISTENT,
        conditions=conditions_of(route, inner.beacon),
        route=route,
        commitment=commitment,
        draw_seed=inner.draw_seed,
        beacon=inner.beacon,
        leaves=len(leaves),
        similar_topics=similar,
    )


def first_under(topic: str | None, leaves: Iterable[Leaf]) -> str | None:
    """The id of the one commitment that counts for a topic."""
    return next((commitment_id for commitment_id, name in leaves if name == topic), None)


def _check_tree(found: Findings, commitment: Commitment, testimony: Testimony) -> None:
    checkpoint, leaves = testimony
    found.note("kind_is_beacon", commitment.kind is Kind.BEACON, "commitment", "is not of a beacon draw")
    holds = checkpoint.origin == origin_of(commitment.issuer)
    found.note("origin_matches", holds, "checkpoint", "is not of this issuer's tree")
    holds = NoteKey.of_issuer(commitment.issuer).signed(checkpoint.text, checkpoint.lines)
    found.note("checkpoint_signed", holds, "checkpoint", "is not signed by this issuer")
    holds = len(leaves) == checkpoint.size and Tree(starmap(witnessed_leaf, leaves)).root == checkpoint.root
    found.note("leaves_give_root", holds, "leaves", "are not those of the checkpoint")
    holds = first_under(commitment.topic_name, leaves) == commitment.id
    found.note("first_under_topic", holds, "commitment", "is not the first leaf with its topic")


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
    names = [name for _, name in leaves]
    bare_names = " ".join(names).translate(_NO_PUNCTUATION).split(" ")  # in one pass: no topic holds a space
    similar = [name for name, own in zip(names, bare_names, strict=True) if own == bare and name != topic]
    return list(dict.fromkeys(similar))[:_MAX_SIMILAR]
