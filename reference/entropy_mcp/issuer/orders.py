"""An order: what a caller asks to have committed, accepted before anything is logged."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from entropy_core.documents.commitment import PUBLIC_SEED, Commitment, Kind, params_hash
from entropy_core.documents.recovery import require_secret
from entropy_core.draws.spec import DrawSpec
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError, invalid, require

from ..common.arguments import ResultForm, read_arguments
from ..common.caller import Caller
from ..intent import notices, refusals, sizes
from ..intent.addresses import publishes_address
from ..intent.forced import require_open_result
from ..intent.reading import NextDeal, read_request


@dataclass(frozen=True)
class Plain:
    """The seed alone decides. It is the caller's, or else the issuer's."""

    seed: bytes | None


@dataclass(frozen=True)
class Beacon:
    """A seed and a future round decide."""

    seed: bytes | None
    reveal_at: str | None


@dataclass(frozen=True)
class Public:
    """A future round alone decides."""

    reveal_at: str | None


@dataclass(frozen=True)
class Challenge:
    """The issuer's seed and the other party's phrase decide."""


DrawKind = Plain | Beacon | Public | Challenge


def _kind_of(options: Object) -> DrawKind:
    """The one kind that the tool's four flags name (REC-7)."""
    public, challenged = options.get("public", False), options.get("await_challenge", False)
    reveal_at = options.get("reveal_at")
    seed = seed_bytes(options["seed"]) if "seed" in options else None
    anchored = public or reveal_at is not None or options.get("anchor_beacon", False)
    require(options.get("anchor_beacon", anchored) == anchored, "anchor_beacon", "public and reveal_at need a beacon.")
    require(not (challenged and anchored), "await_challenge", "A draw uses a challenge or a beacon, not both.")
    require(seed is None or not (public or challenged), "seed", "A public or challenge draw takes no seed.")
    if challenged:
        return Challenge()
    if public:
        return Public(reveal_at)
    return Beacon(seed, reveal_at) if anchored else Plain(seed)


@dataclass(frozen=True, kw_only=True)
class Order:
    operation: Literal["commit", "draw", "ask"]
    wanted: DrawSpec | NextDeal
    kind: DrawKind
    description: str
    topic: str | None
    request_id: str | None
    witnessed: bool
    publish_addresses: bool
    change_list: bool
    form: ResultForm
    misreadings: list[EntropyError]  # the refusals that only the spec as it was written shows
    options: Object  # the arguments that it was read from, less the spec

    @classmethod
    def read(
        cls, operation: Literal["commit", "draw"], spec: Any, given: Mapping[str, Any], form: ResultForm = "full"
    ) -> Self:
        """From a draw spec, and the other arguments of the `commitment` tool."""
        options = without(read_arguments(operation, {"draw_spec": spec, **given}), "draw_spec")
        order = cls(
            operation=operation,
            wanted=read_request(spec, options.get("topic")),
            kind=_kind_of(options),
            description=options.get("description", ""),
            topic=options.get("topic"),
            request_id=options.get("request_id"),
            witnessed=options.get("witnessed", False),
            publish_addresses=options.get("publish_addresses", False),
            change_list=options.get("change_list", False),
            form=form,
            misreadings=refusals.as_written(spec),
            options=options,
        )
        can_be_witnessed = order.topic and isinstance(order.kind, Beacon | Public)
        require(can_be_witnessed or not order.witnessed, "witnessed", "A witnessed draw needs a topic, and reveal_at.")
        if order.request_id is not None and operation == "commit" and order.seed_source == "issuer":
            require_secret(order.request_id)
        if isinstance(order.wanted, NextDeal):
            is_plain = operation == "draw" and order.kind == Plain(None)
            require(is_plain, "topic", "A series has only plain draws: use draw, with no seed, beacon or challenge.")
        else:
            require(not order.change_list, "change_list", "change_list (--change-list) is for a deal under a topic.")
        if form == "quiet":
            problem = "quiet leaves out the receipt, so it needs a topic, whose history has it, and no seed."
            require(order.topic and order.given_seed is None, "quiet", problem)
        return order

    @classmethod
    def asking(cls, spec: Any, given: Mapping[str, Any]) -> Self:
        """A challenge draw for a person to decide. Its caller will be given only the outcome."""
        order = cls.read("commit", spec, {**given, "await_challenge": True})
        require_open_result(order.spec)
        return replace(order, operation="ask", form="quiet")

    @property
    def spec(self) -> DrawSpec:
        """A deal under a topic has one only once `series` has completed it."""
        assert isinstance(self.wanted, DrawSpec)
        return self.wanted

    def allow(self, caller: Caller, has_link: bool) -> None:
        """Refuse what the caller's limits rule out, and what a remote issuer could not see."""
        refusals.settle(self.misreadings, is_replay=self.seed_source == "caller")
        caller.allow(self.spec.cost)
        sizes.allow_receipt(self.spec, self.description, self.form, has_link, caller.limits)

    def review(self, caller: Caller, has_link: bool) -> list[str]:
        """Also refuse what our defaults rule out. Gives a notice of anything else that is odd."""
        self.allow(caller, has_link)
        sizes.require_readable(self.spec)
        found = [each.message for each in self.misreadings]
        found += refusals.review(self.spec, is_replay=self.seed_source == "caller")
        self.require_consent(publishes_address(self.spec, self.description))
        return [*found, *notices.on_spec(self.spec)] if caller.limits.wants_advice(self.spec) else found

    def require_consent(self, has_address: bool) -> None:
        if has_address and not self.publish_addresses:
            raise invalid(
                "publish_addresses",
                "This draw has email addresses, and its receipt and link would publish them for good. Draw from names "
                "or numbers, or run a sealed giveaway. If their owners agree, give publish_addresses "
                "(--publish-addresses).",
            )

    @property
    def given_seed(self) -> bytes | None:
        """The seed, unless the issuer chooses it."""
        match self.kind:
            case Plain(seed) | Beacon(seed):
                return seed
            case Public():
                return PUBLIC_SEED
            case Challenge():
                return None

    @property
    def seed_source(self) -> str:
        if isinstance(self.kind, Public):
            return "none"
        return "issuer" if self.given_seed is None else "caller"

    @property
    def record_kind(self) -> Kind:
        kinds = {Plain: Kind.PLAIN, Beacon: Kind.BEACON, Public: Kind.BEACON, Challenge: Kind.CHALLENGE}
        return kinds[type(self.kind)]

    def differences(self, stored: Commitment) -> list[str]:
        """What a stored commitment has that this order does not ask for (RCV-4)."""
        same = {
            "draw_spec": stored.spec_hash == params_hash(self.spec.canonical),
            "description": stored.description == self.description,
            "topic": stored.topic_name == self.topic,
            "kind": stored.kind is self.record_kind and stored.seed_source == self.seed_source,
            "witnessed": stored.witnessed == self.witnessed,
        }
        return [name for name, holds in same.items() if not holds]
