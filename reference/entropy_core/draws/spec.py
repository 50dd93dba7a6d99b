"""Accepting a draw spec, and its outcome on a seed."""

from dataclasses import dataclass
from typing import Any, Self

from ..encoding import Object, canonical, copied, equal, measure, normalise
from ..errors import within
from ..lazy import lazy_property
from ..likeness import Repeats, repeats
from ..schemas import check, with_defaults
from ..stopping import check_for_stop
from . import limits
from .limits import UNLIMITED, Budget, Cost
from .operations import OPERATIONS
from .operations.base import Chances, Operation
from .stream import Stream


@dataclass(frozen=True, eq=False, repr=False)
class DrawSpec:
    """A draw spec that has been accepted, and so has a finite outcome for every seed."""

    canonical: bytes  # of the spec as it was given, which is what hashes take
    operation: Operation
    worst_case: int  # the most bytes that an outcome can take (LIM-3)
    _given: Object
    filled: Object  # with every default written in (DRW-2). Do not change it

    @classmethod
    def read(cls, given: Any) -> Self:
        """From a program's own value."""
        return given if isinstance(given, cls) else cls.accept(normalise(given))

    @classmethod
    def accept(cls, spec: Any) -> Self:
        """From a normalised value that nothing else will change, by the steps of DRW-1."""
        check_for_stop()
        written = canonical(spec)
        within(measure(written)[1], limits.MAX_DEPTH, "The depth of nesting in the draw spec", "params")
        within(len(written), limits.MAX_BYTES, "The size of the draw spec in bytes", "params")
        check(spec, "draw-spec")
        filled = fill(spec)
        operation = OPERATIONS[filled["operation"]](filled["params"])
        filled["params"] = operation.filled(filled["params"])
        worst_case = operation.worst_case(limits.size)
        within(worst_case, limits.MAX_BYTES, "The largest possible outcome, in bytes,", "params")
        return cls(written, operation, worst_case, spec, filled)

    @property
    def name(self) -> str:
        return str(self._given["operation"])

    @property
    def params(self) -> Any:
        """A copy of the parameters, with their defaults."""
        return copied(self.filled["params"])

    def to_dict(self) -> Any:
        return copied(self._given)

    @lazy_property
    def cost(self) -> Cost:
        return self.operation.cost()

    @lazy_property
    def chances(self) -> Chances:
        return self.operation.chances()

    @lazy_property
    def repeats(self) -> Repeats:
        return repeats(self.chances.entries)

    def same_draw(self, other: Self) -> bool:
        """Whether two specs are equal once their defaults are written in (VER-8)."""
        return equal(self.filled, other.filled)

    def draw(self, seed: bytes, budget: Budget = UNLIMITED) -> Object:
        """The outcome on a seed."""

        def report(words: int) -> None:
            budget.report(words, max(self.cost.words, words + 1), "Computing the draw")

        return self.operation.draw(Stream(seed, report))

    def __repr__(self) -> str:
        return f"<DrawSpec: {self.name}>"


def fill(spec: Object) -> Object:
    """The spec with every default written in (DRW-2)."""
    params = with_defaults(spec.get("params", {}), f"draw-spec/{spec['operation']}")
    if "distribution" in params:
        params["params"] = with_defaults(params["params"], f"draw-spec/{params['distribution']}")
    return {"operation": spec["operation"], "params": params}
