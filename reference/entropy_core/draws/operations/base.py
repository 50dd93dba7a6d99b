"""What every operation provides."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from ...encoding import Object, identity
from ..limits import Cost, Measure
from ..stream import Stream


class Chances(NamedTuple):
    """What could make some results likelier than a reader expects. It is an operation's row of VRD-3."""

    entries: Sequence[Collection[Any]] = ()
    weights: Sequence[Collection[float]] = ()
    one_outcome: bool = False
    all_chosen: bool = False
    order_matters: bool = False
    has_free_part: bool = False  # whether some part of a batch is neither `one_outcome` nor `all_chosen`

    @property
    def uneven_weights(self) -> list[tuple[float, float]]:
        """The least and the greatest of each list of weights that are not all the same."""
        return [(min(weights), max(weights)) for weights in map(set, self.weights) if len(weights) > 1]


class Operation(ABC):
    """One kind of draw, with its parameters."""

    work = 0  # what accepting it took, which a batch bounds (BAT-3)

    @abstractmethod
    def __init__(self, params: Object) -> None:
        """Take filled parameters that fit the schema, and refuse what a schema cannot (steps 3 and 4 of DRW-1)."""

    def filled(self, params: Object) -> Object:
        """The parameters, with any defaults that lie deeper than the schema's (DRW-2)."""
        return params

    @abstractmethod
    def draw(self, stream: Stream) -> Object:
        """The outcome."""

    @abstractmethod
    def worst_case(self, s: Measure) -> int:
        """The most that an outcome can take (LIM-3)."""

    @abstractmethod
    def cost(self) -> Cost:
        """What the draw takes."""

    @abstractmethod
    def chances(self) -> Chances:
        """What a verdict's warnings and doubts look at."""


def all_equal(values: Iterable[Any]) -> bool:
    """Whether no two values differ (ENC-6). It stops at the first that does."""
    forms = map(identity, values)
    first = next(forms, None)
    return all(form == first for form in forms)
