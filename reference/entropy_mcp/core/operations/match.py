"""`match`: who gives to whom, uniformly over every allowed arrangement (MAT-1, MAT-4 to MAT-6)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..encoding import Object
from ..errors import EntropyError, brief, invalid, require, within
from ..limits import Cost, Measure
from ..stream import Stream
from . import trials
from .arrangements import Counted, Tries, members
from .base import Chances, Operation, as_text
from .positions import Positions

MAX_COUNTED = 16
MAX_ITEMS = 5_000
MAX_MENTIONS = 100_000
_KINDS = {"gifts": "A gift exchange among", "cycle": "One circle through", "pairs": "A pairing of"}


@dataclass(frozen=True)
class Match(Operation):
    params: Object  # whole, since the trial's seed is its hash
    items: list[Any]
    mode: str
    apart: list[list[Any]]
    forbid: list[list[Any]]

    @classmethod
    def parse(cls, params: Object) -> Self:
        return cls(params, params["items"], params["mode"], params.get("apart", []), params.get("forbid", []))

    def count(self) -> int:
        return len(self.items)

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self.items)

    @cached_property
    def _groups(self) -> list[int]:
        """The groups of `apart`, each as a set."""
        return [sum({1 << self._positions.of(item, "apart") for item in group}) for group in self.apart]

    @cached_property
    def allowed(self) -> list[int]:
        """For each item, the set that it may give to or, in `pairs`, be the partner of."""
        barred = [1 << position for position in range(len(self.items))]
        for group in self._groups:
            for position in members(group):
                barred[position] |= group
        for pair in self.forbid:
            giver, receiver = (self._positions.of(item, "forbid") for item in pair)
            barred[giver] |= 1 << receiver
            if self.mode == "pairs":
                barred[receiver] |= 1 << giver
        everyone = (1 << len(self.items)) - 1
        return [everyone & ~each for each in barred]

    @cached_property
    def counted(self) -> Counted | None:
        n = len(self.items)
        if n > MAX_COUNTED:
            return None
        if self.mode == "pairs" and n % 2:
            return Counted(self.mode, [*(each | 1 << n for each in self.allowed), (1 << n) - 1])
        return Counted(self.mode, self.allowed)

    @cached_property
    def _trial_steps(self) -> int:
        """How long the trial took to succeed often enough (MAT-4)."""
        tries, successes = Tries(self.mode, self.allowed, trials.trial_stream("match", self.params)), 0
        while successes < trials.SUCCESSES and tries.steps <= trials.WORK:
            successes += tries.once()
        if tries.steps > trials.WORK:
            raise EntropyError(
                "limit_exceeded",
                "Too few arrangements are allowed to find one without bias, though some may exist. "
                f"Loosen apart or forbid, or split the list into groups of at most {MAX_COUNTED}.",
                "params",
            )
        return tries.steps

    def require(self) -> None:
        within(len(self.items), MAX_ITEMS, "The number of items to match", "params.items")
        mentions = sum(map(len, self.apart)) + 2 * len(self.forbid)
        within(mentions, MAX_MENTIONS, "The number of names in apart and forbid", "params")
        _ = self._positions
        self._require_nobody_stuck()
        most = (len(self.items) + 1) // 2 if self.mode == "pairs" else len(self.items) // 2
        for group, listed in zip(self._groups, self.apart, strict=True):
            if group.bit_count() > most:
                problem = f"The group with {brief(listed[0])} has {group.bit_count()} of the {len(self.items)} items"
                raise invalid("params.apart", f"{problem}, so there are too few others for them.")
        if self.counted is None:
            _ = self._trial_steps
        else:
            require(self.counted.total, "params", "No arrangement keeps every rule of apart and forbid. Loosen one.")

    def _require_nobody_stuck(self) -> None:
        stuck = [item for item, choices in zip(self.items, self.allowed, strict=True) if not choices]
        if self.mode == "pairs":
            named = " and ".join(map(brief, stuck[:2]))
            require(len(stuck) <= len(self.items) % 2, "params", f"Nobody may be the partner of {named}.")
            return
        if stuck:
            raise invalid("params", f"{brief(stuck[0])} may not give to anyone.")
        receivers = 0
        for choices in self.allowed:
            receivers |= choices
        for position, item in enumerate(self.items):
            require(receivers >> position & 1, "params", f"Nobody may give to {brief(item)}.")

    def worst_case(self, s: Measure) -> int:
        return 2 * s(self.items) + 2 * len(self.items)

    def cost(self) -> Cost:
        """Most of the work is in accepting it."""
        n = len(self.items)
        return Cost(n, drawn=n, words=n * 2**n // 2 if self.counted else self._trial_steps)

    def draw(self, stream: Stream) -> Object:
        if self.counted:
            pairs = self.counted.at(stream.below(self.counted.total))
        else:
            pairs = Tries(self.mode, self.allowed, stream).until_allowed()
        if self.mode == "pairs":
            pairs = [(min(pair), max(pair)) for pair in pairs]
        outcome: Object = {"pairs": []}
        for giver, receiver in sorted(pairs):
            if receiver == len(self.items):
                outcome["unpaired"] = self.items[giver]
            else:
                outcome["pairs"].append([self.items[giver], self.items[receiver]])
        return outcome

    def chances(self) -> Chances:
        only_one = self.counted is not None and self.counted.total == 1
        return Chances(entries=[self.items], weights=[], one_outcome=only_one, all_chosen=False)

    def describe(self) -> str:
        text = f"{_KINDS[self.mode]} {len(self.items):,} entries"
        return f"{text}, with some pairs ruled out." if self.apart or self.forbid else f"{text}."

    def lines(self, outcome: Object) -> list[str]:
        between = " <-> " if self.mode == "pairs" else " -> "
        lines = [between.join(map(as_text, pair)) for pair in outcome["pairs"]]
        if "unpaired" in outcome:
            lines.append(f"left over: {as_text(outcome['unpaired'])}")
        return lines
