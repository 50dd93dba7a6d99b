import hashlib
import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import entropy_mcp
from entropy_core.draws.stream import Stream
from entropy_core.draws.weights import distinct_picks, exact_weights
from entropy_core.encoding import canonical
from entropy_mcp import DrawSpec
from support.clients import random, refusal
from support.forge import NAMES, sha
from support.requests import valid_spec

WEIGHTS = st.lists(st.floats(0, allow_infinity=False) | st.integers(0, 9), min_size=1, max_size=20).filter(any)


def outcomes(times, operation, **params):
    spec = DrawSpec.read({"operation": operation, "params": params})
    return [spec.draw(bytes.fromhex(sha(str(turn)))) for turn in range(times)]


def test_the_stream_is_shake256_in_blocks():
    prefix = b"entropy/v1/stream\0" + hashlib.sha256(b"test").digest()
    expected = "".join(hashlib.shake_256(prefix + block.to_bytes(8)).hexdigest(1024) for block in range(2))
    assert random("bytes", count=2048)["bytes"] == expected


@pytest.mark.parametrize("size", [6, 3 * 2**62, 3 * 2**126, 2**256])
def test_integers_are_uniform_even_where_a_bare_modulo_would_not_be(size):
    values = random("int", min=0, max=str(size - 1), count=6000)["values"]
    assert stats.chisquare(list(Counter(int(value) * 6 // size for value in values).values())).pvalue > 0.001


def test_all_24_orders_of_four_items_are_equally_likely():
    counts = Counter(tuple(result["shuffled"]) for result in outcomes(24_000, "shuffle", items=NAMES))
    assert set(counts) == set(itertools.permutations(NAMES))
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_a_shuffle_rejects_the_same_words_as_below():
    """No seed is known that reaches this branch, so the words are planted."""
    stream = Stream(b"")
    stream.words = iter([2**64 - 1, 2**64 - 2, 2**64 - 1, 0])  # for n = 3 only the first is rejected
    assert stream.permutation(3, 3) == [2, 0, 1]


def test_a_zero_weight_is_never_drawn():
    assert set(random("choose", items=list("abc"), weights=[0, 1, 0], k=5000, replacement=True)["items"]) == {"b"}
    assert {result["items"][0] for result in outcomes(300, "choose", items=list("abc"), weights=[0, 1, 0])} == {"b"}


@pytest.mark.parametrize("weights", [[0.33, 0.33, 0.33], [1e308, 1e308], [5e-324, 1e-323], [0.1, 0.2, 0.7]])
def test_weights_work_at_any_scale(weights):
    counts = Counter(random("choose", items=weights, weights=weights, k=9000, replacement=True)["indices"])
    expected = [float(9000 * Fraction(weight) / sum(map(Fraction, weights))) for weight in weights]
    assert stats.chisquare([counts[i] for i in range(len(weights))], expected).pvalue > 0.001


@pytest.mark.parametrize(("weights", "k"), [([0, 0, 0], 1), ([1, 0, 1], 3), ([1, -1, 1], 1), ([1, 1], 1)])
def test_impossible_weights_are_refused(weights, k):
    assert refusal(random, "choose", items=list("abc"), weights=weights, k=k).code == "invalid_argument"


def test_tiny_weights_keep_their_chances_after_a_large_one_is_drawn():
    results = outcomes(10_000, "choose", items=list("abc"), weights=[4.096e-5, 3.7e-9, 2.07e-8], k=2)
    assert sum("c" in result["items"] for result in results) / 10_000 == pytest.approx(2.07 / 2.44, abs=0.012)


@given(WEIGHTS, st.binary())
def test_the_tree_of_weights_picks_as_a_plain_scan_would(weights, seed):
    exact, stream = exact_weights(weights), Stream(seed)
    assert all(Fraction(w) * sum(exact) == e * sum(map(Fraction, weights)) for w, e in zip(weights, exact, strict=True))
    for pick in itertools.islice(distinct_picks(Stream(seed), list(exact)), sum(map(bool, exact))):
        r = stream.below(sum(exact))
        assert pick == next(i for i, total in enumerate(itertools.accumulate(exact)) if total > r)
        exact[pick] = 0


@pytest.mark.parametrize(
    ("operation", "count", "values", "params"),
    [
        ("bytes", "count", "bytes", {}),
        ("int", "count", "values", {"min": 1, "max": str(2**70)}),
        ("choose", "k", "items", {"items": list(range(50))}),
        ("choose", "k", "items", {"items": list(range(50)), "weights": list(range(50))}),
        ("sample", "n", "samples", {"distribution": "normal"}),
        ("constrained", "n", "records", {"attributes": {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 1}}}),
    ],
)
def test_a_larger_draw_extends_a_smaller(operation, count, values, params):
    small, large = (random(operation, **params, **{count: size})[values] for size in (7, 40))
    assert large[: len(small)] == small


def test_choose_and_its_alternates_are_the_start_of_shuffle():
    chosen = random("choose", items=list(range(30)), k=4, alternates=3)
    assert chosen["items"] + chosen["alternates"] == random("shuffle", items=list(range(30)))["shuffled"][:7]


def test_conformance_matches_scipy_and_attributes_are_independent():
    result = random("constrained", attributes={"a": {"x": 1, "y": 3, "z": 0}, "b": {"p": 2, "q": 1, "r": 1}}, n=4000)
    counts, block = Counter(record["b"] for record in result["records"]), result["conformance"]["b"]
    truth = stats.chisquare([counts[value] for value in "pqr"], [2000, 1000, 1000])
    assert (block["counts"], "note" in block) == (counts, False)
    assert (block["chi_squared"], block["p_value"]) == pytest.approx(tuple(truth))
    table = stats.contingency.crosstab(*([record[name] for record in result["records"]] for name in "ab")).count
    assert min(truth.pvalue, stats.chi2_contingency(table).pvalue) > 0.001


@given(st.randoms(use_true_random=True), st.binary(min_size=32, max_size=32))
def test_an_accepted_spec_has_a_finite_outcome_within_its_worst_case(source, seed):
    spec = DrawSpec.read(valid_spec(source))
    fixed = 150 * max(1, len(spec.chances.entries))
    assert spec.cost.drawn <= len(canonical(spec.draw(seed))) <= spec.worst_case + fixed


def test_an_unseeded_draw_is_fresh_and_can_be_replayed():
    request = {"operation": "int", "params": {"min": 0, "max": 10**15}}
    first, second = entropy_mcp.call("random", request), entropy_mcp.call("random", request)
    assert first["values"] != second["values"]
    assert entropy_mcp.call("random", request | {"seed": first["seed"]}) == first | {"seeded": True}
    assert not first["seeded"]
    token = entropy_mcp.call("random", {"operation": "bytes"})
    assert (len(token["bytes"]), token["seed"], token["seeded"]) == (64, None, False)


@pytest.mark.heavy
def test_the_size_limits_are_exact():
    def spec(length):
        return {"operation": "choose", "params": {"items": ["x" * length]}}

    longest = (64 << 20) - len(canonical(spec(0)))
    assert DrawSpec.read(spec(longest)).filled["params"]["k"] == 1
    assert refusal(DrawSpec.read, spec(longest + 1)).code == "limit_exceeded"
    assert refusal(random, "shuffle", items=["x" * 60] * 1_000_000).code == "limit_exceeded"
    assert DrawSpec.read({"operation": "int", "params": {"min": 0, "max": str(2**256), "count": 828_504}})


def test_no_commitment_is_logged_whose_receipt_could_not_be_read(log):
    spec = {"operation": "choose", "params": {"items": [[0] * 10], "k": 500_000, "replacement": True}}
    assert "JSON values" in refusal(entropy_mcp.commit, spec).message
    assert not log.exists()


def test_errors_name_the_nearest_valid_name_and_stay_short():
    error = refusal(random, "choose", items=NAMES, wieghts=[1, 2, 3, 4])
    assert (error.parameter, "Did you mean 'weights'" in error.message) == ("params.wieghts", True)
    assert "'shuffle'" in refusal(random, "shufle").message
    for params in {"items": "x" * 10**6}, {"x" * 10**6: 1}, {"items": [1], "weights": ["x" * 10**6]}:
        assert len(str(refusal(random, "choose", **params).as_json())) < 400
