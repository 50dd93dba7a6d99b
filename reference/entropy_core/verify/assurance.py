"""Assurance: how much a valid receipt proves, and the codes of what that rests on."""

from enum import StrEnum

from ..documents.beacon import QUICKNET, Round
from ..documents.commitment import Commitment, Kind
from ..documents.prizes import prizes_in
from .expect import Expect

MARGIN = 60_000  # between holding an id and the round (ASR-4), in milliseconds
DOUBTS = "one_outcome", "all_chosen", "order_matters", "short_phrase", "no_chance", "series_broken", "list_changed"
SHORTEST_PHRASE = 6
_WELL_BEFORE = 300_000  # a reader who held an id this long before it was made has probably given a wrong time zone


class Assurance(StrEnum):
    """The levels, lowest first."""

    INVALID = "invalid"
    CONSISTENT = "consistent"
    UNPREDICTABLE = "unpredictable"
    FAIR = "fair"

    @property
    def rank(self) -> int:
        return list(Assurance).index(self)


class Route(StrEnum):
    WITNESS = "witness"
    CHALLENGE = "challenge"
    BEACON = "beacon"
    TOPIC = "topic"
    ISSUER = "issuer"

    @property
    def assurance(self) -> Assurance:
        return Assurance.UNPREDICTABLE if self is Route.ISSUER else Assurance.FAIR


def is_first_attempt(commitment: Commitment) -> bool:
    return commitment.topic is None or commitment.topic.attempt == 1


def trusts_issuer(commitment: Commitment, expect: Expect) -> bool:
    """Whether an issuer that the verifier trusts vouches that the caller could not know the result (ASR-6)."""
    if expect.issuer is None:
        return False
    return commitment.kind is Kind.BEACON or (commitment.kind is Kind.PLAIN and commitment.seed_source == "issuer")


def held_early(expect: Expect, anchored: Round | None) -> bool:
    return anchored is not None and expect.held_since is not None and expect.held_since + MARGIN <= anchored.time


def is_too_soon(commitment: Commitment, anchored: Round | None) -> bool:
    """Whether a round comes so soon after its commitment that nobody can have held the id in time (ASR-4)."""
    return anchored is not None and commitment.time + MARGIN > anchored.time


def route_of(commitment: Commitment, expect: Expect, anchored: Round | None) -> Route | None:
    """The first route that applies to a valid receipt, whose expectations have all matched (ASR-1 to ASR-6)."""
    if is_first_attempt(commitment):
        if expect.commitment_id and commitment.kind is Kind.CHALLENGE and expect.challenge:
            return Route.CHALLENGE
        if expect.commitment_id and held_early(expect, anchored):
            return Route.BEACON
        if expect.topic and trusts_issuer(commitment, expect):
            return Route.TOPIC
    return Route.ISSUER if trusts_issuer(commitment, expect) else None


def conditions_of(route: Route | None, anchored: Round | None) -> list[str]:
    """What a route rests on (ASR-7, VRD-1)."""
    if route is None:
        return []
    applies = {
        "witnesses_settled": route is Route.WITNESS,
        "witness_honest": route is Route.WITNESS,
        "phrase_after_id": route is Route.CHALLENGE,
        "id_held_early": route is Route.BEACON,
        "topic_settled": route is Route.TOPIC,
        "issuer_honest": route in (Route.TOPIC, Route.ISSUER),
        "list_agreed": True,
        "only_draw": route.assurance is Assurance.FAIR,
        "beacon_honest": anchored is not None,
        "chain_trusted": _on_other_chain(anchored),
    }
    return [code for code, holds in applies.items() if holds]


def warnings_of(commitment: Commitment, expect: Expect, anchored: Round | None) -> list[str]:
    """What a reader of a valid commitment or receipt should notice (VRD-2)."""
    spec, held_since = commitment.spec, expect.held_since
    applies = {
        "later_attempt": not is_first_attempt(commitment),
        "one_outcome": spec.chances.one_outcome,
        "all_chosen": spec.chances.all_chosen and not spec.chances.one_outcome,
        "unequal_weights": bool(spec.chances.uneven_weights),
        "duplicate_entries": spec.repeats.equal > 0,
        "similar_entries": spec.repeats.alike > 0,
        "caller_seed": commitment.kind is Kind.PLAIN and commitment.seed_source == "caller",
        "other_chain": _on_other_chain(anchored),
        "held_before_commitment": is_well_before(held_since, commitment),
        "held_too_late": anchored is not None and held_since is not None and not held_early(expect, anchored),
        "list_not_compared": expect.draw_spec is None,
    }
    return [code for code, holds in applies.items() if holds]


def doubts_of(commitment: Commitment, phrase: str | None = None) -> list[str]:
    """The reasons not to rely on a level (DBT-1). `phrase` is the reveal's, if there is one."""
    chances = commitment.spec.chances
    is_forced = not chances.has_free_part
    applies = {
        "one_outcome": is_forced and chances.one_outcome,
        "all_chosen": is_forced and chances.all_chosen and not chances.one_outcome and not _prizes_differ(commitment),
        "order_matters": chances.order_matters,
        "short_phrase": phrase is not None and len(phrase) < SHORTEST_PHRASE,
    }
    return [code for code, holds in applies.items() if holds]


def _prizes_differ(commitment: Commitment) -> bool:
    winners = commitment.spec.params.get("k", 0)  # a batch has none
    return len({prize.name for prize in prizes_in(commitment.description, winners)}) > 1


def _on_other_chain(anchored: Round | None) -> bool:
    return anchored is not None and anchored.chain.hash != QUICKNET.hash


def is_well_before(held_since: int | None, commitment: Commitment) -> bool:
    """Whether a reader says that they held something minutes before it was made, as a wrong time zone would."""
    return held_since is not None and held_since + _WELL_BEFORE < commitment.time
