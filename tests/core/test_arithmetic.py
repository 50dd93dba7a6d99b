"""Portable arithmetic against mpmath."""

import ast
import math
import random

import mpmath
import pytest

from entropy_core.draws.arithmetic import MAX, chi2_tail, exp, ln
from support import ROOT

mpmath.mp.dps = 50


def worst_ulps(ours, truth, points):
    return max(abs(mpmath.mpf(ours(x)) - truth(x)) / math.ulp(float(truth(x))) for x in points)


def test_ln_is_within_two_ulp():
    source = random.Random(1)
    points = [math.ldexp(source.uniform(0.5, 1), source.randint(-1073, 1024)) for _ in range(5000)]
    points += [source.uniform(0.5, 2) for _ in range(15_000)] + [1 + source.uniform(-1, 1) * 1e-9 for _ in range(1000)]
    assert worst_ulps(ln, mpmath.log, [*points, 5e-324, MAX]) <= 2
    assert ln(1) == 0


def test_exp_is_within_two_ulp():
    source = random.Random(2)
    points = [source.uniform(-745, 709.78) for _ in range(10_000)] + [source.uniform(-1, 1) for _ in range(10_000)]
    assert worst_ulps(exp, mpmath.exp, points) <= 2
    assert (exp(0), exp(709.79), exp(1e308), exp(-746.1)) == (1, MAX, MAX, 0)


@pytest.mark.parametrize("df", [1, 2, 3, 4, 7, 30, 99, 1000, 9998, 9999])
def test_the_chi_squared_tail(df):
    for x in 1e-9, 0.5, df * 0.7, df, df + 1.99, df + 2, df + 4 * math.sqrt(2 * df), df * 1.3 + 300:
        truth = mpmath.gammainc(mpmath.mpf(df) / 2, mpmath.mpf(x) / 2, regularized=True)
        assert chi2_tail(x, df) == pytest.approx(float(truth), rel=1e-9, abs=0)


EXACT = {"factorial", "floor", "frexp", "gcd", "ldexp", "sqrt"}


def test_seeded_code_uses_no_platform_maths():
    with_floats = "operations/choose", "operations/constrained", "operations/quota", "operations/sample"
    for name in "arithmetic", "distributions", "explore", "stream", *with_floats:
        for node in ast.walk(ast.parse((ROOT / f"reference/entropy_core/draws/{name}.py").read_text())):
            assert not isinstance(node, ast.Pow), name
            assert not (isinstance(node, ast.Name) and node.id in ("sum", "pow", "round")), name
            if isinstance(node, ast.ImportFrom) and node.module == "math":
                assert {alias.name for alias in node.names} <= EXACT
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "math":
                assert node.attr in EXACT
