"""`deal`: picks from what earlier deals have left, for a deck, a rota or a trial (DEA-1 to DEA-6)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...encoding import Object, identity
from ...english import plural
from ...errors import require, within
from ..limits import Cost, Measure, size
from ..stream import Stream
from .base import Chances, Operation, all_equal

MAX_CARDS = 200_000
MAX_WORK = 1_000_000
MAX_BYTES = 16 << 20

Pick = Callable[[list[Any]], Any]  # takes one value of a pool


def less(values: Iterable[Any], taken: Iterable[Any]) -> list[Any]:
    """The values in their order, without the first one that equals each of `taken` (DEA-2)."""
    to_remove, kept = Counter(map(identity, taken)), []
    for value in values:
        key = identity(value)
        if to_remove.get(key):
            to_remove[key] -= 1
        else:
            kept.append(value)
    return kept


class Deal(Operation):
    def __init__(self, params: Object) -> None:
        self.mode: str = params["mode"]
        self.k: int = params["k"]
        self.copies: int = params.get("copies", 1)
        self.has_state = "state" in params
        self.state: Object = params.get("state", {"out": [], "last": []})
        n = max(params.get("n", 0), len(params.get("items", [])))
        most = max(n * self.copies, self.k, len(self.state["out"]), len(self.state["last"]))
        within(most, MAX_CARDS, "The number of items, with their copies, or of values in the state", "params")
        self._steps = n * self.copies + len(self.state["out"]) + len(self.state["last"])
        if self.mode != "deck":
            self._steps = self.k * (self._steps + self.k)
            within(self._steps, MAX_WORK, "The work of this deal", "params.k")
        within(size(params.get("items", [])) + size(self.state), MAX_BYTES, "The size of items and state", "params")

        require(("items" in params) != ("n" in params), "params.items", "Give either items, or their number as n.")
        self.items: Sequence[Any] = params.get("items") or range(1, n + 1)
        self.all = [item for item in self.items for _ in range(self.copies)]
        if self.mode == "deck":
            self.left = less(self.all, self.state["out"])
            problem = f"k is {self.k:,}, and the deck has {plural(len(self.left), 'item')} left."
            require(self.k <= len(self.left), "params.k", problem)
        elif self.mode == "rota":
            require(len(set(map(identity, self.items))) == n, "params.items", "A rota lists each person once.")
            require(self.copies == 1, "params.copies", "A rota takes no copies.")
            require(self.k <= n, "params.k", f"k is {self.k:,}, and the rota has only {n:,}.")
        else:
            require("copies" in params, "params.copies", "A trial must name its copies. 3 suits most trials.")

    def filled(self, params: Object) -> Object:
        return params | {"copies": self.copies, "state": self.state}

    def draw(self, stream: Stream) -> Object:
        if self.mode == "deck":
            dealt = [self.left[place] for place in stream.permutation(len(self.left), self.k)]
            out = self.state["out"] + dealt
        else:
            dealt, out = self._one_by_one(lambda pool: pool[stream.below(len(pool))])
        return {"items": dealt, "state": {"out": out, "last": dealt}}

    def _one_by_one(self, pick: Pick) -> tuple[list[Any], list[Any]]:
        """What a rota or a trial deals, and what is then out (DEA-4, DEA-5)."""
        dealt: list[Any] = []
        out = self._after_returns(self.state["out"])
        for _ in range(self.k):
            pool = less(self.all, out)
            if self.mode == "rota":
                pool = less(pool, dealt)
                pool = less(pool, self.state["last"]) or pool
            dealt.append(pick(pool))
            out = self._after_returns([*out, dealt[-1]])
        return dealt, out

    def _after_returns(self, out: list[Any]) -> list[Any]:
        """Once a whole set is out, a rota gets everything back, and a trial gets that set."""
        held, one_set = Counter(map(identity, out)), Counter(map(identity, self.items))
        whole_sets = min(held[key] // times for key, times in one_set.items())
        if self.mode == "rota" and whole_sets:
            return []
        return less(out, [*self.items] * whole_sets)

    def worst_case(self, s: Measure) -> int:
        return s(self.state["out"]) + 3 * self.k * max(map(s, self.items))

    def cost(self) -> Cost:
        return Cost(max(len(self.all), len(self.state["out"]), self.k), drawn=self.k, words=self._steps)

    def chances(self) -> Chances:
        if self.mode == "deck":
            return Chances([self.items], one_outcome=all_equal(self.left), all_chosen=self.k == len(self.left))
        pools: list[list[Any]] = []

        def first(pool: list[Any]) -> Any:
            pools.append(pool)
            return pool[0]

        self._one_by_one(first)
        all_chosen = self.mode == "rota" and self.k in (len(pools[0]), len(self.items))
        return Chances([self.items], one_outcome=all(map(all_equal, pools)), all_chosen=all_chosen)
