"""What `constrained` and `quota` share: attributes, each with weighted values."""

from abc import ABC

from ...encoding import Object, key_order
from ...english import quote
from ...errors import require
from ..limits import WIDEST_INDEX, WIDEST_NUMBER, Cost, Measure, limit_count
from ..weights import words_a_pick
from .base import Chances, Operation


class AttributesOperation(Operation, ABC):
    def __init__(self, params: Object) -> None:
        given = params["attributes"]
        self.attributes: dict[str, dict[str, float]] = {
            name: {value: given[name][value] for value in key_order(given[name])} for name in key_order(given)
        }
        self.names: list[str] = list(given)  # in the order that they were written
        self.n: int = params["n"]
        self.cells = self.n * len(self.attributes)
        limit_count(self.cells)
        for name, weights in self.attributes.items():
            require(any(weights.values()), "params.attributes", f"The attribute {quote(name)} needs a weight above 0.")

    def worst_case(self, s: Measure) -> int:
        widest = {name: max(weights, key=s) for name, weights in self.attributes.items()}
        values = sum(map(len, self.attributes.values()))
        return self.n * s(widest) + 2 * s(self.attributes) + values * (s(WIDEST_NUMBER) + s(WIDEST_INDEX))

    def cost(self) -> Cost:
        words = sum((self.n + len(each)) * words_a_pick(list(each.values())) for each in self.attributes.values())
        return Cost(self.cells, drawn=self.cells, words=words)

    def chances(self) -> Chances:
        weights = [list(values.values()) for values in self.attributes.values()]
        return Chances(
            entries=[list(values) for values in self.attributes.values()],
            weights=weights,
            one_outcome=all(len(each) - each.count(0) == 1 for each in weights),
        )
