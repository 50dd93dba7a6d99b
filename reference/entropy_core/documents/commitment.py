"""The commitment, and the hashes that bind it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

from ..draws.limits import Budget, Cost
from ..draws.operations import trials
from ..draws.spec import DrawSpec
from ..encoding import Object, canonical, copied, sha256, tag, tagged_hash, without
from ..english import quote
from ..errors import EntropyError, unsupported
from ..lazy import lazy_property
from ..times import read_time
from . import uuids
from .document import Document
from .versions import unknown_draw

if TYPE_CHECKING:
    from ..verify.expect import Expectations
    from ..verify.verdicts import Inspection

COMMITMENT = "entropy/v1/commitment"
PUBLIC_SEED = bytes(32)


class Kind(StrEnum):
    """What the draw seed depends on, besides the seed (REC-7)."""

    PLAIN = "plain"
    BEACON = "beacon"
    CHALLENGE = "challenge"

    @property
    def reveal_adds(self) -> set[str]:
        return {Kind.PLAIN: set(), Kind.BEACON: {"beacon_signature"}, Kind.CHALLENGE: {"challenge"}}[self]


class Topic(NamedTuple):
    name: str
    attempt: int


class Anchor(NamedTuple):
    """The beacon round that a commitment names."""

    chain_hash: str
    round: int


def params_hash(canonical_spec: bytes) -> str:
    """The hash that stands for a draw spec (REC-1)."""
    return tagged_hash("params", canonical_spec).hex()


def seed_hash(seed: bytes) -> str:
    """The hash that stands for a seed (REC-2)."""
    return sha256(seed).hex()


def commitment_id(record: Object) -> str:
    """The hash of what a commitment states (REC-3)."""
    body = without(record, "commitment_id", "draw_spec", "attestation", "signature")
    return tagged_hash("commitment", canonical(body)).hex()


def signed_message(record: Object) -> bytes:
    """What the issuer signs (REC-5)."""
    return tag("signature") + canonical({name: record[name] for name in ("attestation", "commitment_id")})


@dataclass(frozen=True, eq=False, repr=False)
class Commitment(Document["Inspection"]):
    """A signed record that fixes a draw before its outcome is shown. It holds no secret.

    It is made from a normalised record that fits its schema. One from an export has no draw spec.
    """

    _record: Object

    def to_dict(self) -> Object:
        return dict(copied(self._record))

    def header(self) -> Object:
        """The record without its draw spec, which may be long."""
        return dict(copied(without(self._record, "draw_spec")))

    def inspect(self, **expect: Unpack["Expectations"]) -> "Inspection":
        return self.verify(**expect)

    @property
    def commitment(self) -> Self:
        """Itself, so that a draw that is not yet revealed can be used as a receipt is."""
        return self

    @property
    def id(self) -> str:
        return str(self._record["commitment_id"])

    @property
    def issuer(self) -> str:
        return str(self._record["issuer"])

    @property
    def sequence(self) -> int:
        return int(self._record["sequence"])

    @property
    def description(self) -> str:
        return str(self._record["description"])

    @property
    def committed_at(self) -> str:
        return str(self._record["committed_at"])

    @property
    def time(self) -> int:
        return read_time(self.committed_at, "committed_at")

    @property
    def seed_source(self) -> str:
        return str(self._record["seed_source"])

    @property
    def public(self) -> bool:
        return self.seed_source == "none"

    @property
    def witnessed(self) -> bool:
        """Whether its issuer marked it as a leaf of its tree. Only a proof shows that it is one."""
        return self.topic is not None and uuids.is_witnessed(self._record["attestation"]["id"])

    @property
    def request_key(self) -> str | None:
        return uuids.request_key(self._record["attestation"]["id"])

    @property
    def topic(self) -> Topic | None:
        return Topic(**self._record["topic"]) if "topic" in self._record else None

    @property
    def topic_name(self) -> str | None:
        return self.topic.name if self.topic else None

    @property
    def anchor(self) -> Anchor | None:
        return Anchor(**self._record["beacon_anchor"]) if "beacon_anchor" in self._record else None

    @property
    def kind(self) -> Kind:
        """The kind, even of a commitment that is ill-formed (VER-5)."""
        if "beacon_anchor" in self._record:
            return Kind.BEACON
        return Kind.CHALLENGE if "await_challenge" in self._record else Kind.PLAIN

    @property
    def well_formed(self) -> bool:
        """Whether it is of exactly one kind (REC-7)."""
        if "await_challenge" in self._record:
            return self.kind is Kind.CHALLENGE and self.seed_source == "issuer"
        return not self.public or (self.kind is Kind.BEACON and self.has_seed(PUBLIC_SEED))

    @property
    def operation_name(self) -> str:
        """What its draw spec calls the operation, whether or not that spec is accepted."""
        return str(self._record["draw_spec"].get("operation"))

    @property
    def spec_hash(self) -> str | None:
        """The hash of the draw spec that it holds, if it holds one."""
        return params_hash(canonical(self._record["draw_spec"])) if "draw_spec" in self._record else None

    @lazy_property
    def spec_or_refusal(self) -> DrawSpec | EntropyError:
        """A commitment can be read even if its draw spec is refused: that is a failed check (VER-7)."""
        try:
            return DrawSpec.accept(self._record["draw_spec"])
        except EntropyError as refusal:
            return refusal

    @property
    def spec(self) -> DrawSpec:
        if isinstance(self.spec_or_refusal, EntropyError):
            raise self.spec_or_refusal
        return self.spec_or_refusal

    def refuse_later_operation(self) -> None:
        """A draw that this version does not have is no fault of the record's, if it was committed to (VER-3)."""
        name = unknown_draw(self._record["draw_spec"])
        if name is not None and self.spec_hash == self._record["params_hash"]:
            raise unsupported(f"This version has no draw called {quote(name)}.", "draw_spec")

    def has_seed(self, seed: bytes) -> bool:
        return bool(seed_hash(seed) == self._record["seed_hash"])

    def draw_seed(self, reveal: Object) -> bytes:
        """The seed that the outcome comes from, for a reveal that has what the kind adds (REC-8)."""
        seed = bytes.fromhex(reveal["seed"])
        bound = bytes.fromhex(self.id) + seed
        match self.kind:
            case Kind.PLAIN:
                return seed
            case Kind.BEACON:
                return tagged_hash("beacon-seed", bound + sha256(bytes.fromhex(reveal["beacon_signature"])))
            case Kind.CHALLENGE:
                return tagged_hash("challenge-seed", bound + reveal["challenge"].encode())

    def __repr__(self) -> str:
        return f"<Commitment {self.id}>"


def allow_draws(budget: Budget, commitments: Iterable[Commitment]) -> None:
    """Put the cost of some draws to a budget. Accepting a spec can itself be long work, so it is asked after each."""
    words = 0
    for commitment in commitments:
        spec = commitment.spec_or_refusal
        cost = spec.cost if isinstance(spec, DrawSpec) else Cost(0, 0, trials.WORK // 2)  # a trial may have refused it
        words += cost.words
        budget.allow(cost._replace(words=words))
