"""`sample`: values from a distribution, with their summary (DRW-9)."""

from math import ldexp, sqrt

from ...encoding import Object
from ..arithmetic import clamp, saturate, total
from ..distributions import Sampler, expected_words, is_certain, require_order
from ..limits import WIDEST_NUMBER, Cost, Measure, limit_count
from ..stream import Stream
from .base import Chances, Operation


class Sample(Operation):
    def __init__(self, params: Object) -> None:
        self.distribution: str = params["distribution"]
        self.params: Object = params["params"]
        self.n: int = params["n"]
        limit_count(self.n)
        require_order(self.params, "params.params")

    def worst_case(self, s: Measure) -> int:
        return self.n * s(WIDEST_NUMBER)

    def cost(self) -> Cost:
        return Cost(self.n, drawn=self.n, words=self.n * expected_words(self.distribution, self.params))

    def draw(self, stream: Stream) -> Object:
        source = Sampler(stream).source(self.distribution, self.params)
        samples = [source() for _ in range(self.n)]
        return {"samples": samples, "summary": _summary(samples)}

    def chances(self) -> Chances:
        return Chances(one_outcome=is_certain(self.params))


def _summary(samples: list[float]) -> Object:
    """Scaled by c, so that no sum or square overflows or underflows."""
    n, least, greatest = len(samples), min(samples), max(samples)
    top = max(-least, greatest)
    if top > ldexp(1.0, 400):
        c = ldexp(1.0, -600)
    elif top < ldexp(1.0, -400):
        c = ldexp(1.0, 600)
    else:
        c = 1.0
    scaled = samples if c == 1 else [x * c for x in samples]
    m = clamp(total(scaled) / n, least * c, greatest * c)
    sd = 0.0
    if n > 1:
        sd = saturate(sqrt(total([(x - m) * (x - m) for x in scaled]) / (n - 1)) / c)
    return {"min": least, "max": greatest, "mean": m / c, "sd": sd}
