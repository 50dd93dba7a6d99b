"""The kinds of field that `records` has (FLD-1 to FLD-4)."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice
from typing import Any

from ...encoding import MAX_SAFE, Object, canonical, key_order, tagged_hash
from ...english import quote
from ...errors import invalid, require
from ...schemas import check
from ..distributions import Sampler, accept_parameters, expected_words, is_certain, require_order
from ..limits import WIDEST_NUMBER, Measure
from ..stream import Stream, words_below
from ..weights import decimal_weights, picks
from . import trials
from .rounding import deal_shares

# For each kind, the members that it must have, and those that it may have.
MEMBERS = {
    "category": ({"one_of"}, {"exact"}),
    "number": ({"distribution"}, {"params", "min", "max", "decimals"}),
    "integer": ({"min", "max"}, {"unique"}),
    "date": ({"from", "to"}, {"unique"}),
    "string": ({"alphabet", "length"}, {"unique"}),
    "UUID": ({"uuid"}, {"unique"}),
    "dependent": ({"given", "cases"}, set()),
}
_TRIAL_TRIES = 10_000
_SOURCE_WORDS = 10  # what it takes to set up a distribution


class Kind(ABC):
    filled: Object
    is_fixed: bool
    words: int  # roughly how many words a row reads
    setup = 0  # roughly how much work a draw takes whatever its number of rows, in words
    tries = 0  # of its trial
    trial_words = 0

    @abstractmethod
    def draw(self, rows: int, stream: Stream) -> list[Any]:
        """The values of so many rows."""

    @abstractmethod
    def width(self, s: Measure) -> int:
        """The most that a value can take (FLD-6)."""


_FOR_A_FRACTION = "For a fraction, write `distribution: uniform` with `params: {low, high}`."


def kind_of(members: Object) -> str:
    check(members, "records/kind")
    for name, (needed, optional) in MEMBERS.items():
        if needed <= members.keys() <= needed | optional:
            return name
    for name, (needed, optional) in MEMBERS.items():
        if missing := needed - members.keys():
            require(needed == missing, min(missing), f"{min(missing)} is required.")
        else:
            extra = min(members.keys() - needed - optional)
            problem = f"{extra} does not go with {' and '.join(sorted(needed))}, which make a field of the kind {name}."
            raise invalid(extra, f"{problem} {_FOR_A_FRACTION}" if extra == "decimals" else problem)
    raise invalid(
        None, "Give one_of; min and max; distribution; from and to; alphabet and length; uuid; or given and cases."
    )


def read_kind(members: Object, n: int) -> Kind:
    name = kind_of(members)
    require(name != "dependent", "given", "A case cannot depend on another field. Make that a field of its own.")
    if name == "category":
        return Category(members)
    return Number(members) if name == "number" else _COUNTED[name](members, n)


class Category(Kind):
    def __init__(self, members: Object) -> None:
        self.filled = {"exact": False} | members
        given = members["one_of"]
        self.values: list[str] = given if isinstance(given, list) else key_order(given)
        self.weights: list[float] = [1] * len(given) if isinstance(given, list) else [given[key] for key in self.values]
        value, times = Counter(self.values).most_common(1)[0]
        require(times == 1, "one_of", f"{quote(value)} is listed twice. To make it likelier, give {{value: weight}}.")
        require(any(self.weights), "one_of", "At least one weight must be above 0.")
        self._whole = decimal_weights(self.weights)
        self.is_fixed = len(self.weights) - self.weights.count(0) == 1
        self.words = words_below(sum(self._whole))
        self.setup = len(self.values) * self.words * (8 if self.filled["exact"] else 1)

    def draw(self, rows: int, stream: Stream) -> list[Any]:
        if not self.filled["exact"]:
            return [self.values[place] for place in islice(picks(stream, self._whole), rows)]
        order = stream.permutation(len(self.values), len(self.values))
        (dealt,) = deal_shares([rows], [self._whole[place] for place in order], stream)
        return [self.values[order[place]] for place in dealt]

    def width(self, s: Measure) -> int:
        return max(map(s, self.values))


class Number(Kind):
    def __init__(self, members: Object) -> None:
        self._name: str = members["distribution"]
        check(self._name, "draw-spec/sample#distribution", "distribution")
        self._params = accept_parameters(self._name, members.get("params", {}), "params")
        require_order(self._params, "params")
        self.filled = members | {"params": self._params}
        self._low, self._high = members.get("min", -math.inf), members.get("max", math.inf)
        require(self._low <= self._high, "min", f"min ({self._low}) must not be above max ({self._high}).")
        if members.keys() & {"min", "max"}:
            values = self._tries(Stream(tagged_hash("records-trial", canonical(self.filled))))
            advice = "Too few of this distribution's values lie within min and max. Widen them, or change its params."
            self.tries = trials.run(lambda: self._low <= next(values) <= self._high, _TRIAL_TRIES, advice, "min")
        self.is_fixed = self._low == self._high or is_certain(self._params)
        self.words = expected_words(self._name, self._params) * max(1, self.tries // trials.SUCCESSES)
        self.setup = _SOURCE_WORDS
        self.trial_words = self.tries * expected_words(self._name, self._params)

    def _tries(self, stream: Stream) -> Iterator[float]:
        source = Sampler(stream).source(self._name, self._params)
        while True:
            yield rounded(source(), self.filled["decimals"]) if "decimals" in self.filled else source()

    def draw(self, rows: int, stream: Stream) -> list[Any]:
        kept = islice((x for x in self._tries(stream) if self._low <= x <= self._high), rows)
        return [int(x) if x == math.floor(x) and abs(x) <= MAX_SAFE else x for x in kept]

    def width(self, s: Measure) -> int:
        return s(WIDEST_NUMBER)


def rounded(x: float, decimals: int) -> float:
    """To so many decimal places, with halves going up."""
    scale = float(10**decimals)
    y = x * scale
    if abs(y) >= 1 << 52:
        return x
    whole = math.floor(y)
    return (whole + 1 if y - whole >= 0.5 else whole) / scale


class Counted(Kind):
    """A kind with `size` values, all equally likely. `value_at` gives the one at a position (FLD-3)."""

    def __init__(self, members: Object, n: int, size: int, value_at: Callable[[int], Any], widest: Any) -> None:
        self.filled = {"unique": False} | members
        self._size, self._value_at, self._widest = size, value_at, widest
        if self.filled["unique"] and n > size:
            raise invalid("unique", f"There are only {size:,} different values for {n:,} records.")
        self.is_fixed = size == 1
        self.words = words_below(size)

    def draw(self, rows: int, stream: Stream) -> list[Any]:
        positions = self._distinct(stream) if self.filled["unique"] else stream.integers(self._size)
        return list(map(self._value_at, islice(positions, rows)))

    def _distinct(self, stream: Stream) -> Iterator[int]:
        """DRW-6, storing only the places that have changed."""
        moved: dict[int, int] = {}
        for i in range(self._size):
            j = i + stream.below(self._size - i)
            yield moved.get(j, j)
            moved[j] = moved.get(i, i)

    def width(self, s: Measure) -> int:
        return s(self._widest)


def _integer(members: Object, n: int) -> Counted:
    low, high = members["min"], members["max"]
    require(
        isinstance(low, int) and isinstance(high, int),
        "min",
        f"min and max must be integers below 2^53. {_FOR_A_FRACTION}",
    )
    require(low <= high, "min", f"min ({low}) must not be above max ({high}).")
    return Counted(members, n, high - low + 1, lambda x: low + x, WIDEST_NUMBER)


def _date(members: Object, n: int) -> Counted:
    try:
        first, last = (date.fromisoformat(members[name]).toordinal() for name in ("from", "to"))
    except ValueError:
        raise invalid("from", "from and to must be real dates, such as 2027-01-31.") from None
    require(first <= last, "from", "from must not be after to.")
    return Counted(members, n, last - first + 1, lambda x: date.fromordinal(first + x).isoformat(), members["to"])


def _string(members: Object, n: int) -> Counted:
    alphabet: str = members["alphabet"]
    length: int = members["length"]
    letter, times = Counter(alphabet).most_common(1)[0]
    advice = "Write out each character once, with no range such as A-Z."
    require(times == 1, "alphabet", f"The alphabet has {quote(letter)} twice. {advice}")

    def spelt(x: int) -> str:
        letters = []
        for _ in range(length):
            x, digit = divmod(x, len(alphabet))
            letters.append(alphabet[digit])
        return "".join(reversed(letters))

    widest = max(alphabet, key=lambda each: len(canonical(each))) * length
    kind = Counted(members, n, len(alphabet) ** length, spelt, widest)
    kind.words += length // 8  # for spelling it
    return kind


def _uuid(members: Object, n: int) -> Counted:
    def spelt(x: int) -> str:
        front, back = divmod(x, 1 << 62)
        head, tail = f"{front:015x}", f"{1 << 63 | back:016x}"
        return f"{head[:8]}-{head[8:12]}-4{head[12:]}-{tail[:4]}-{tail[4:]}"

    return Counted(members, n, 1 << 122, spelt, spelt(0))


_COUNTED = {"integer": _integer, "date": _date, "string": _string, "UUID": _uuid}
