"""Portable arithmetic: the same bits on every platform, from + - * / and sqrt alone (ARI-1)."""

from collections.abc import Iterable
from math import factorial, floor, frexp, ldexp

MAX = 1.7976931348623157e308
LN2_HI = 0.6931471803691238
LN2_LO = 1.9082149292705877e-10
INV_LN2 = 1.4426950408889634
SQRT_HALF = 0.7071067811865476
LN_SQRT_PI = 0.5723649429247001

_EXP_TERMS = [1 / factorial(d) for d in range(13, 1, -1)]


def total(terms: Iterable[float]) -> float:
    """A sum in order (ARI-1). The built-in sum() compensates from Python 3.12 on."""
    result = 0.0
    for term in terms:
        result += term
    return result


def clamp(x: float, low: float, high: float) -> float:
    if x < low:
        return low
    return high if x > high else x


def saturate(x: float) -> float:
    """The nearest finite value (ARI-2)."""
    return clamp(x, -MAX, MAX)


def ln(x: float) -> float:
    """The natural logarithm (ARI-3), with its loop unrolled: every normal pays for this function."""
    m, e = frexp(x)
    if m < SQRT_HALF:
        m *= 2.0
        e -= 1
    f = m - 1.0
    s = f / (2.0 + f)
    z = s * s
    r = z * (2 / 11 + z * (2 / 13 + z * (2 / 15 + z * (2 / 17 + z * (2 / 19)))))
    r = z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + r))))
    return e * LN2_HI + (f - (s * (f - r) - e * LN2_LO))


def exp(x: float) -> float:
    """The exponential, which saturates (ARI-4)."""
    if x > 710:
        return MAX
    if x < -746:
        return 0.0
    k = floor(x * INV_LN2 + 0.5)
    r = (x - k * LN2_HI) - k * LN2_LO
    q = 0.0
    for term in _EXP_TERMS:
        q = term + r * q
    y = 1.0 + (r + r * r * q)
    h = k // 2
    return saturate(y * ldexp(1.0, h) * ldexp(1.0, k - h))


def chi2_tail(x: float, df: int) -> float:
    """The upper incomplete gamma ratio (ARI-5), by its series or its continued fraction."""
    a, h = df / 2, x / 2
    if df == 0 or h == 0:
        return 1.0
    j, g = (0.5, LN_SQRT_PI) if df % 2 else (1.0, 0.0)
    while j < a:
        g += ln(j)
        j += 1
    f = exp(a * ln(h) - h - g)
    if h < a + 1:
        s = t = 1 / a
        for i in range(1, 1001):
            t = t * h / (a + i)
            s += t
        return clamp(1 - f * s, 0.0, 1.0)
    t = 0.0
    for i in range(1000, 0, -1):
        t = i * (i - a) / (h + (2 * i + 1 - a) - t)
    return clamp(f / (h + (1 - a) - t), 0.0, 1.0)
