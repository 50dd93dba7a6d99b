"""`constrained`: records whose attributes are each drawn by weight (DRW-10, DRW-11)."""

from collections import Counter

from ...encoding import Object
from ..arithmetic import chi2_tail, saturate, total
from ..limits import Cost
from ..stream import Stream
from ..weights import exact_weights, picks
from .attributes import AttributesOperation

_FIT_WORDS = 50  # the work of one p-value, which takes 1,000 terms


class Constrained(AttributesOperation):
    def cost(self) -> Cost:
        cost = super().cost()
        return cost._replace(words=cost.words + _FIT_WORDS * len(self.attributes))

    def draw(self, stream: Stream) -> Object:
        pickers = [
            (name, list(weights), picks(stream, exact_weights(list(weights.values()))))
            for name, weights in self.attributes.items()
        ]
        records = [{name: values[next(picked)] for name, values, picked in pickers} for _ in range(self.n)]
        conformance = {
            name: _conformance(weights, [record[name] for record in records])
            for name, weights in self.attributes.items()
        }
        return {"records": records, "conformance": conformance}


def _conformance(weights: dict[str, float], drawn: list[str]) -> Object:
    """How well the values drawn fit their weights (DRW-11)."""
    largest, counts = float(max(weights.values())), Counter(drawn)
    whole = total(weight / largest for weight in weights.values())
    target = {value: weight / largest / whole for value, weight in weights.items()}
    cells = [(counts[value], len(drawn) * share) for value, share in target.items() if share > 0]
    statistic = saturate(total((count - e) * (count - e) / e for count, e in cells))
    block = {
        "target": target,
        "counts": {value: counts[value] for value in weights},
        "chi_squared": statistic,
        "df": len(cells) - 1,
        "p_value": chi2_tail(statistic, len(cells) - 1),
    }
    if any(e < 5 for _, e in cells):
        block["note"] = "n_too_small"
    return block
