"""Distributions. Each method of Sampler that `draw-spec.json` names is that distribution, with its parameters."""

from collections.abc import Callable, Iterator
from functools import partial
from inspect import signature
from math import floor, sqrt

from ..encoding import Object
from ..errors import require
from ..schemas import check, with_defaults
from .arithmetic import clamp, exp, ln, saturate
from .stream import UNIT, Stream

_DIRECT = 32  # at or below this many trials, or this rate, count one by one


def accept_parameters(distribution: str, params: Object, where: str) -> Object:
    """The filled parameters, if they fit the schema (DST-1)."""
    check(params, f"draw-spec/{distribution}", where)
    return with_defaults(params, f"draw-spec/{distribution}")


def require_order(params: Object, where: str) -> None:
    """Refuse bounds that are out of order (DST-6, DST-7)."""
    if "low" in params:
        low, high = params["low"], params["high"]
        require(low < high, f"{where}.low", f"low ({low}) must be below high ({high}).")
        require(low <= params.get("mode", low) <= high, f"{where}.mode", "mode must lie between low and high.")


def is_certain(params: Object) -> bool:
    """Whether a distribution with these parameters has only one value (VRD-3)."""
    return params.get("p") in (0, 1) or params.get("trials") == 0 or params.get("rate") == 0


def expected_words(distribution: str, params: Object) -> int:
    """Roughly how many words one sample reads. Only the two that halve their problem read more than a few."""
    size = {"binomial": params.get("trials"), "poisson": params.get("rate")}.get(distribution)
    if size is None:
        return 4
    halvings = (int(size) // _DIRECT).bit_length()
    words_a_halving = 5 if distribution == "binomial" else 2
    return 1 + min(int(size), _DIRECT) + halvings * words_a_halving


class Sampler:
    def __init__(self, stream: Stream) -> None:
        self.words = stream.words
        self.unit = stream.unit
        self.gauss: Callable[[], float] = _normals(self.words).__next__

    def source(self, distribution: str, params: Object) -> Callable[[], float]:
        # As floats, so that Python's exact integers never stand in for binary64.
        method = getattr(self, distribution)
        return partial(method, *(float(params[name]) for name in signature(method).parameters))

    def _gamma(self, a: float) -> float:
        """A gamma variate for a shape of 1 or more, by Marsaglia and Tsang's method (DST-4)."""
        d = a - 1 / 3
        c = 1 / sqrt(9 * d)
        while True:
            x = self.gauss()
            t = 1 + c * x
            if t > 0:
                v, q, u = t * t * t, x * x, self.unit()
                if u < 1 - 0.0331 * q * q or ln(u) < 0.5 * q + d * (1 - v + ln(v)):
                    return d * v

    def _ln_gamma(self, a: float) -> float:
        """The logarithm of a gamma variate of any shape (DST-5)."""
        return ln(self._gamma(a)) if a >= 1 else ln(self._gamma(a + 1)) + ln(self.unit()) / a

    # DST-6. Within the ranges of DST-1 only exp, which saturates, and cauchy can overflow.

    def uniform(self, low: float, high: float) -> float:
        return min(low + (high - low) * self.unit(), high)

    def normal(self, mean: float, sd: float) -> float:
        return mean + sd * self.gauss()

    def lognormal(self, mu: float, sigma: float) -> float:
        return exp(mu + sigma * self.gauss())

    def exponential(self, rate: float) -> float:
        return -ln(self.unit()) / rate

    def weibull(self, shape: float, scale: float) -> float:
        return exp(ln(-ln(self.unit())) / shape + ln(scale))

    def laplace(self, location: float, scale: float) -> float:
        u = self.unit()
        return location + scale * ln(2 * u) if u < 0.5 else location - scale * ln(2 * (1 - u))

    def logistic(self, location: float, scale: float) -> float:
        u = self.unit()
        return location + scale * ln(u / (1 - u))

    def cauchy(self, location: float, scale: float) -> float:
        a, b, _ = next(_disc(self.words))
        return saturate(location + scale * (a / b))

    def gamma(self, shape: float, scale: float) -> float:
        return exp(self._ln_gamma(shape) + ln(scale))

    def chi_squared(self, df: float) -> float:
        return self.gamma(df / 2, 2.0)

    def f(self, df1: float, df2: float) -> float:
        return exp((self._ln_gamma(df1 / 2) - ln(df1 / 2)) - (self._ln_gamma(df2 / 2) - ln(df2 / 2)))

    def triangular(self, low: float, mode: float, high: float) -> float:
        """By inverting the distribution function (DST-7)."""
        w = high - low
        c, u = (mode - low) / w, self.unit()
        return clamp(low + w * sqrt(u * c) if u < c else high - w * sqrt((1 - u) * (1 - c)), low, high)

    def beta(self, alpha: float, beta: float) -> float:
        """From two gamma variates, in logarithms (DST-8)."""
        d = self._ln_gamma(alpha) - self._ln_gamma(beta)
        e = exp(-abs(d))
        return e / (1 + e) if d < 0 else 1 / (1 + e)

    def student_t(self, df: float) -> float:
        """A normal over the root of a chi-squared, in logarithms (DST-9)."""
        z = self.gauss()
        m = exp(ln(abs(z)) + (ln(df / 2) - self._ln_gamma(df / 2)) / 2)
        return -m if z < 0 else m

    def bernoulli(self, p: float) -> int:
        """One trial (DST-10)."""
        return int(self.unit() < p)

    def binomial(self, trials: float, p: float) -> int:
        """Halves the trials at their median until few are left (DST-11)."""
        k, n = 0, int(trials)
        while n > _DIRECT:
            a = n // 2 + 1
            b = n + 1 - a
            g = self._gamma(a)
            x = g / (g + self._gamma(b))
            if x < p:
                k, n, p = k + a, b - 1, (p - x) / (1 - x)
            else:
                n, p = a - 1, p / x
        for _ in range(n):
            if self.unit() < p:
                k += 1
        return k

    def poisson(self, rate: float) -> int:
        """Skips ahead by gamma variates until the rate is small (DST-12)."""
        k = 0
        while rate > _DIRECT:
            m = floor(0.875 * rate)
            g = self._gamma(m)
            if g >= rate:
                return k + self.binomial(m - 1, rate / g)
            k, rate = k + m, rate - g
        stop, t = exp(-rate), self.unit()
        while t > stop:
            k, t = k + 1, t * self.unit()
        return k


def _disc(words: Iterator[int]) -> Iterator[tuple[float, float, float]]:
    """Points in the unit disc (DST-2), with unit() written out for speed. Doubling it is exact."""
    step = 2 * UNIT
    for first, second in zip(words, words, strict=False):
        a = (first >> 11 | 1) * step - 1.0
        b = (second >> 11 | 1) * step - 1.0
        s = a * a + b * b
        if s < 1.0:
            yield a, b, s


def _normals(words: Iterator[int]) -> Iterator[float]:
    """Standard normals (DST-3). The paused generator holds the spare."""
    for a, b, s in _disc(words):
        f = sqrt(-2.0 * ln(s) / s)
        yield a * f
        yield b * f
