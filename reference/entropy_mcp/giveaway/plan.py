"""What an organiser settled. With a sealed list, it is the only record of who has which number."""

import json
import os
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from entropy_core.documents.sealing import SealedList
from entropy_core.draws.limits import Budget
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, compact
from entropy_core.errors import EntropyError

SCHEMA = "entropy/v1/giveaway"
_FEWEST_ALTERNATES, _MOST_ALTERNATES = 3, 20


@dataclass(frozen=True)
class Plan:
    entries: list[str] = field(repr=False)
    weights: list[int | float] | None = field(repr=False)
    k: int
    alternates: int
    description: str  # with the prizes on its last line
    reveal_at: str
    sealed: bool
    topic: str | None = None
    witnessed: bool = False
    # With these two, opening it again finds the same commitment and gives the same numbers.
    request_id: str = field(default_factory=lambda: os.urandom(16).hex(), compare=False)
    secret: str = field(default_factory=lambda: os.urandom(32).hex(), compare=False, repr=False)

    @classmethod
    def read(cls, data: bytes, name: object) -> Self:
        try:
            stored = json.loads(data)
            if stored.pop("schema") != SCHEMA:
                raise ValueError
            plan = cls(**stored)
            weights = plan.chances()
            "".join([*plan.entries, plan.description, plan.reveal_at, plan.topic or "", stored["request_id"]]).encode()
            if not isinstance(plan.entries, list) or {type(plan.k), type(plan.alternates)} != {int}:
                raise ValueError
            if len(bytes.fromhex(stored["secret"])) != 32 or len(weights) != len(plan.entries) or min(weights) < 0:
                raise ValueError
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise EntropyError("unreadable", f"{name} is damaged, or is from a later version.") from None
        return plan

    def to_bytes(self) -> bytes:
        stored = {each.name: getattr(self, each.name) for each in fields(self)}
        entries: Any = stored.pop("entries")  # last, so that a reader sees the settings first
        return compact({"schema": SCHEMA, **stored, "entries": entries}).encode() + b"\n"

    def chances(self) -> list[int | float]:
        """The weight of each entry, which is 1 where none were given."""
        return self.weights or [1] * len(self.entries)

    def with_usual_alternates(self) -> Self:
        """As many alternates as winners, within bounds that suit a post, and as far as there are entries left."""
        left = len(self.entries) - self.chances().count(0) - self.k
        return replace(self, alternates=max(0, min(max(self.k, _FEWEST_ALTERNATES), _MOST_ALTERNATES, left)))

    def resuming(self, earlier: "Plan") -> Self:
        return replace(self, request_id=earlier.request_id, secret=earlier.secret)

    def seal(self, budget: Budget) -> SealedList | None:
        if not self.sealed:
            return None
        return SealedList(bytes.fromhex(self.secret), self.entries, self.chances(), budget)

    def spec(self, sealed: SealedList | None) -> DrawSpec:
        picks: Object = {"k": self.k, "alternates": self.alternates} if self.alternates else {"k": self.k}
        if sealed:
            return DrawSpec.read({"operation": "lottery", "params": sealed.params() | picks})
        weights = {"weights": self.weights} if self.weights else {}
        return DrawSpec.read({"operation": "choose", "params": {"items": self.entries, **weights, **picks}})
