"""`quota`: records whose values come in exact proportions (QUO-1, QUO-2)."""

from ...encoding import Object
from ..stream import Stream
from ..weights import exact_weights
from .attributes import AttributesOperation
from .rounding import apportion, deal


class Quota(AttributesOperation):
    def draw(self, stream: Stream) -> Object:
        records: list[Object] = [{} for _ in range(self.n)]
        counts = {}
        for name, weights in self.attributes.items():
            values = list(weights)
            (row,) = apportion([self.n], exact_weights(list(weights.values())), stream)
            counts[name] = dict(zip(values, row, strict=True))
            for record, position in zip(records, deal(row, self.n, stream), strict=True):
                record[name] = values[position]
        return {"records": records, "counts": counts}
