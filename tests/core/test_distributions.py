"""Every sampler against SciPy. Frozen vectors alone would freeze a wrong sampler just as well."""

import math
import statistics

import numpy as np
import pytest
from scipy import stats

from entropy_core.schemas import schema
from support.clients import random
from support.requests import PARAMETERS

CONTINUOUS = [
    ("uniform", (-3, 5), stats.uniform(-3, 8)),
    ("uniform", (-1e300, 1e300), stats.uniform(-1e300, 2e300)),
    ("normal", (2, 3), stats.norm(2, 3)),
    ("normal", (0, 1e-300), stats.norm(0, 1e-300)),
    ("lognormal", (1, 0.5), stats.lognorm(0.5, scale=math.e)),
    ("lognormal", (0, 100), stats.lognorm(100)),
    ("exponential", (2,), stats.expon(scale=0.5)),
    ("exponential", (1e-300,), stats.expon(scale=1e300)),
    ("triangular", (1, 2, 5), stats.triang(0.25, 1, 4)),
    ("triangular", (0, 0, 1), stats.triang(0)),
    ("triangular", (0, 1, 1), stats.triang(1)),
    *(("beta", shapes, stats.beta(*shapes)) for shapes in [(2, 5), (0.5, 0.5), (0.02, 3), (1, 1), (1e9, 2e9)]),
    *(("gamma", (shape, 2), stats.gamma(shape, scale=2)) for shape in (0.02, 0.999, 1, 2, 1e5)),
    ("gamma", (1e15, 1), stats.norm(1e15, math.sqrt(1e15))),
    *(("chi_squared", (df,), stats.chi2(df)) for df in (0.1, 1, 5, 1e6)),
    *(("student_t", (df,), stats.t(df)) for df in (0.1, 1, 3, 1e12)),
    *(("f", dfs, stats.f(*dfs)) for dfs in [(5, 10), (0.5, 0.7), (1e6, 1), (1e6, 1e6)]),
    *(("weibull", (shape, 3), stats.weibull_min(shape, scale=3)) for shape in (0.03, 1.5, 1e6)),
    *(
        (name, (location, scale), getattr(stats, name)(location, scale))
        for name in ("laplace", "logistic", "cauchy")
        for location, scale in [(1, 2), (0, 1e-300), (-1e290, 1e290)]
    ),
]
DISCRETE = [
    *(("bernoulli", (p,), stats.bernoulli(p)) for p in (0.7, 0.002)),
    *(
        ("binomial", params, stats.binom(*params))
        for params in [(10, 0.5), (33, 0.2), (1000, 0.999), (10**9, 0.3), (10**9, 2e-9), (10**15, 0.5)]
    ),
    *(("poisson", (rate,), stats.poisson(rate)) for rate in (0.01, 5, 32, 33, 1000, 604_800)),
    ("poisson", (1e15,), stats.norm(1e15, math.sqrt(1e15))),
]


def sample(name, values, n=20_000):
    params = dict(zip(PARAMETERS[name].split(), values, strict=True))
    return random("sample", f"{name}{values}", distribution=name, params=params, n=n)


def test_every_distribution_is_covered():
    offered = schema("draw-spec/sample")["properties"]["distribution"]["enum"]
    assert {name for name, _, _ in CONTINUOUS + DISCRETE} == set(offered)


@pytest.mark.parametrize(("name", "values", "law"), CONTINUOUS)
def test_continuous(name, values, law):
    samples = sample(name, values)["samples"]
    assert stats.kstest(samples, law.cdf).pvalue > 0.001
    assert abs(stats.spearmanr(samples[1:], samples[:-1]).statistic) < 0.025


@pytest.mark.parametrize(("name", "values", "law"), DISCRETE)
def test_discrete(name, values, law):
    samples = sample(name, values, 6000)["samples"]
    assert all(type(value) is int for value in samples)
    edges = np.unique(np.floor(law.mean() + law.std() * np.linspace(-2.5, 2.5, 21)))
    edges = edges[(law.cdf(edges) > 0.001) & (law.sf(edges) > 0.001)]
    observed = np.bincount(np.searchsorted(edges, samples), minlength=len(edges) + 1)
    assert stats.chisquare(observed, 6000 * np.diff(law.cdf(edges), prepend=0, append=1)).pvalue > 0.001


def test_a_beta_with_tiny_shapes_is_finite_and_balanced():
    result = sample("beta", (0.001, 0.001))
    assert all(0 <= value <= 1 for value in result["samples"])
    assert result["summary"]["mean"] == pytest.approx(0.5, abs=0.012)
    inside = np.mean([1e-100 < value < 0.5 for value in result["samples"]])
    assert inside == pytest.approx(0.5 - stats.beta(0.001, 0.001).cdf(1e-100), abs=0.008)


def test_certain_outcomes():
    for name, values, only in ("binomial", (10**9, 1), 10**9), ("binomial", (99, 0), 0), ("poisson", (0,), 0):
        assert set(sample(name, values, 50)["samples"]) == {only}


@pytest.mark.parametrize(("name", "values"), [("normal", (5, 2)), ("normal", (0, 1e-300)), ("lognormal", (700, 20))])
def test_the_summary_matches_exact_arithmetic(name, values):
    result = sample(name, values, 500)
    samples = result["samples"]
    exact = {
        "min": min(samples),
        "max": max(samples),
        "mean": statistics.mean(samples),
        "sd": statistics.stdev(samples),
    }
    assert result["summary"] == pytest.approx(exact, rel=1e-11, abs=0)
