"""The `test` tool."""

import base64

import mpmath
import numpy as np
import pytest
from scipy import stats

from entropy_mcp import call
from support.clients import refusal
from support.sources import SOURCES, false_alarms

PI_100 = "1100100100001111110110101010001000100001011010001100001000110100110001001100011001100010100010111000"
RUN_128 = f"{0xCC156C4CE0024D5113D680D7CCE6D8B2:0128b}"
DIE = {"min": 1, "max": 6}


def judge(sequence, **arguments):
    return call("test", {"sequence": sequence, **arguments})


def rolls(n, seed=1):
    return np.random.default_rng(seed).integers(1, 7, n).tolist()


def expansion(constant):
    """A million bits, from the integer part on, as NIST's data files have them."""
    with mpmath.workprec(1_000_100):
        return f"{int(mpmath.ldexp(constant(), 1_000_010)):b}"[:1_000_000]


# The published values of NIST SP 800-22 rev. 1a: sections 2.1, 2.3, 2.4 and 2.11, then Appendix B.
@pytest.mark.parametrize(
    ("name", "bits", "published"),
    [
        ("frequency", "1011010101", [0.527089]),
        ("frequency", PI_100, [0.109599]),
        ("runs", "1001101011", [0.147232]),
        ("runs", PI_100, [0.500798]),
        ("longest_run", RUN_128, [0.180609]),
        ("serial", "0011011101", [0.808792, 0.670320]),
    ],
)
def test_nists_worked_examples(name, bits, published):
    found = judge(bits, input_type="bits", block_length=3)["tests"][name]
    assert found.get("p_values", [found["p_value"]]) == pytest.approx(published, abs=1e-6)


@pytest.mark.parametrize(
    ("constant", "published"),
    [
        (lambda: +mpmath.pi, [0.578211, 0.419268, 0.024390, 0.143005]),
        (lambda: +mpmath.e, [0.953749, 0.561917, 0.718945, 0.766182]),
        (lambda: mpmath.sqrt(2), [0.811881, 0.313427, 0.012117, 0.861925]),
        (lambda: mpmath.sqrt(3), [0.610051, 0.261123, 0.446726, 0.157500]),
    ],
    ids=["pi", "e", "sqrt2", "sqrt3"],
)
@pytest.mark.heavy
def test_nists_million_bits(constant, published):
    bits, names = expansion(constant), ["frequency", "runs", "longest_run", "serial"]
    data = int(bits, 2).to_bytes(125_000)
    for sequence, input_type in (bits, "bits"), (data.hex(), "hex"), (base64.b64encode(data).decode(), "base64"):
        found = judge(sequence, input_type=input_type, tests=names)["tests"]
        assert [found[name]["p_value"] for name in names] == pytest.approx(published, abs=1e-6)
    if bits.startswith("10101101"):
        serial = judge(bits, tests=["serial"], block_length=2)["tests"]["serial"]
        assert serial["p_values"] == pytest.approx([0.843764, 0.561915], abs=1e-6)


@pytest.mark.parametrize(("source", "n"), [*((name, 30) for name in SOURCES), ("die", 100), ("floats", 5000)])
@pytest.mark.heavy
def test_false_alarms_stay_near_alpha(source, n):
    """A coarse guard: with 300 sequences, 27 or more alarms at a true 5% has a chance of 1 in 400."""
    assert 0 < false_alarms(source, n, 300) < 27


@pytest.mark.parametrize(
    ("sequence", "declared"),
    [
        ([4] * 30, DIE),
        ([4] * 30, {}),
        (["x"] * 30, {}),
        ([1, 6] * 15, DIE),
        ("01" * 30, {}),
        (sorted(rolls(60)), DIE),
        (np.random.default_rng(1).permutation(100).tolist(), {"min": 0, "max": 99}),
        (np.random.default_rng(1).permutation([1, 2, 3, 4, 5, 6] * 1000).tolist(), DIE),
        (np.random.default_rng(1).choice([7, 37, 73], 30).tolist(), {"min": 1, "max": 100}),
        (np.random.default_rng(1).integers(31, 72, 30).tolist(), {"min": 1, "max": 100}),
        (np.random.default_rng(1).uniform(0, 0.1, 30).tolist(), {}),
        (np.random.default_rng(1).uniform(-1, 1, 300).tolist(), {"distribution": "normal"}),
        ([-1, *rolls(30)], {"distribution": "poisson", "dist_params": {"rate": 3.5}}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_random_fails(sequence, declared):
    assert judge(sequence, **declared)["verdict"] == "fail"


def test_statistics_agree_with_scipy():
    values, floats = rolls(300), np.random.default_rng(2).normal(size=300)
    found, counts = judge(values, **DIE)["tests"], np.bincount(values)[1:]
    pearson = stats.chisquare(counts)
    assert found["chi_squared"]["statistic"] == pytest.approx(pearson.statistic)
    assert found["chi_squared"]["p_value"] == pytest.approx(2 * min(pearson.pvalue, 1 - pearson.pvalue), abs=0.04)
    assert found["frequency"]["p_value"] == pytest.approx(stats.binomtest(counts[:3].sum(), 300).pvalue, abs=0.04)
    assert found["entropy"]["statistic"] == pytest.approx(stats.entropy(counts, base=2))
    ks = judge(floats.tolist(), distribution="normal")["tests"]["ks"]
    assert ks["statistic"] == pytest.approx(stats.kstest(floats, "norm").statistic)


def test_the_report_says_what_it_saw_and_claims_no_more():
    passed = judge(rolls(100, seed=2), **DIE)
    assert (passed["verdict"], passed["assumptions"], len(passed["tests"])) == ("pass", [], 8)
    assert "no evidence of bias" in passed["summary"]
    assert "random" not in passed["summary"]
    assert "assumed to be 1 to 6. That hides" in judge(rolls(100))["assumptions"][0]
    assert "more evenly than chance" in judge([1, 2, 3, 4, 5, 6] * 20, **DIE, tests=["ks"])["summary"]
    sevens = judge([7] * 31 + [1, 2, 3, 4, 5, 6, 8, 9, 10] * 7 + [1, 2, 3, 4, 5, 6], min=1, max=10)
    assert sevens["tests"]["chi_squared"]["detail"] == "7 came up 31 times; about 10 expected."


def test_too_little_evidence_is_never_a_pass():
    labels = [f"side {roll}" for roll in rolls(60)]
    only_ks = judge(labels, tests=["ks"])
    assert (only_ks["verdict"], only_ks["tests"]["ks"]["p_value"]) == ("inconclusive", None)
    assert "no order" in only_ks["tests"]["ks"]["detail"]
    assert [judge(rolls(n), **DIE)["verdict"] for n in (0, 3, 19)] == ["inconclusive"] * 3
    assert judge([4] * 30, **DIE, alpha=1e-9)["verdict"] == "inconclusive"


def test_one_input_has_one_verdict():
    from entropy_mcp.battery import simulation

    values = np.random.default_rng(3).integers(0, 10**6, 50).tolist()
    first = judge(values, min=0, max=10**6)
    simulation._simulate.cache_clear()
    assert judge(values, min=0, max=10**6) == first


@pytest.mark.parametrize(
    ("sequence", "declared", "cause"),
    [
        ([7] * 30, DIE, "7 is outside the range"),
        (["a", "b", "c"] * 9, {"expected": {"a": 1, "b": 1}}, "'c'"),
        (list("abcdefghijklmnopqrstuvwxyz"), {"expected": {"a": 1, "b": 1}}, "'c'"),
        ("31415926535897932384", {}, "several readings"),
        (rolls(30), DIE | {"distribution": "normal"}, "only one of"),
        (rolls(30), {"tests": ["chi_square"]}, "Did you mean 'chi_squared'"),
    ],
)
def test_a_contradiction_is_refused(sequence, declared, cause):
    assert cause in refusal(judge, sequence, **declared).message
