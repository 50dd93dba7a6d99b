"""`match`: who gives to whom, uniformly over every allowed arrangement (MAT-1, MAT-4 to MAT-6)."""

from typing import Any

from ...encoding import Object
from ...errors import EntropyError, require, within
from ...stopping import check_for_stop
from ..limits import Cost, Measure, limit_count
from ..stream import Stream
from . import trials
from .arrangements import Counted, Tries
from .base import Chances, Operation
from .rules import allowed_sets

MAX_COUNTED = 16
MAX_ITEMS = 5_000


class Match(Operation):
    def __init__(self, params: Object) -> None:
        self.items: list[Any] = params["items"]
        self.mode: str = params["mode"]
        self.apart: list[list[Any]] = params.get("apart", [])
        self.forbid: list[list[Any]] = params.get("forbid", [])
        limit_count(len(self.items))
        within(len(self.items), MAX_ITEMS, "The number of items to match", "params.items")
        self.allowed = allowed_sets(self.items, self.apart, self.forbid, mutual=self.mode == "pairs")
        self.counted = self._count() if len(self.items) <= MAX_COUNTED else None
        self.work = len(self.items) * 2 ** len(self.items) // 2 if self.counted else self._trial(params)

    def _count(self) -> Counted:
        n, allowed = len(self.items), self.allowed
        if self.mode == "pairs" and n % 2:
            allowed = [*(each | 1 << n for each in allowed), (1 << n) - 1]
        counted = Counted(self.mode, allowed)
        require(counted.total, "params", "No arrangement keeps every rule of apart and forbid. Loosen one.")
        return counted

    def _trial(self, params: Object) -> int:
        """How many steps the trial takes to succeed often enough (MAT-4)."""
        tries, successes = Tries(self.mode, self.allowed, trials.trial_stream("match", params)), 0
        while successes < trials.SUCCESSES and tries.steps <= trials.WORK:
            check_for_stop()
            successes += tries.once()
        if tries.steps > trials.WORK:
            raise EntropyError(
                "limit_exceeded",
                "Too few arrangements are allowed to find one without bias, though some may exist. "
                f"Loosen apart or forbid, or split the list into groups of at most {MAX_COUNTED}. "
                "For up to 300 in the mode gifts, `exchange` takes tighter rules.",
                "params",
            )
        return tries.steps

    def worst_case(self, s: Measure) -> int:
        return 2 * s(self.items) + 2 * len(self.items)

    def cost(self) -> Cost:
        """Most of the work is in accepting it."""
        return Cost(len(self.items), drawn=len(self.items), words=self.work)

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
        return Chances(entries=[self.items], one_outcome=only_one)
