"""`lottery` and `match` against enumeration, and the promises of `assign` and `quota`."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from entropy_core.draws.operations import match
from entropy_core.draws.operations.rounding import apportion
from entropy_core.encoding import identity
from entropy_mcp import DrawSpec, specs
from support import requests
from support.clients import random, refusal

SOURCES = st.randoms(use_true_random=True)


def outcomes(spec, times):
    return [spec.draw(turn.to_bytes(32)) for turn in range(times)]


def test_a_lottery_has_the_law_of_successive_draws():
    weights = dict(enumerate([1, 1, 0, 3, 3, 0.5], 10))
    seen = Counter(
        tuple(each["numbers"])
        for each in outcomes(specs.lottery(10, 15, 3, weights=[(2, 1), (1, 0), (2, 3), (1, 0.5)]), 20_000)
    )
    law = {}
    for picks in itertools.permutations([number for number in weights if weights[number]], 3):
        left = itertools.accumulate((-weights[pick] for pick in picks), initial=sum(weights.values()))
        law[picks] = math.prod(weights[pick] / total for pick, total in zip(picks, left, strict=False))
    assert seen.keys() == law.keys()
    assert stats.chisquare([seen[picks] for picks in law], [20_000 * chance for chance in law.values()]).pvalue > 0.001


def test_a_lottery_is_the_start_of_a_shuffle_and_never_repeats():
    drawn = random("lottery", min=0, max=999, k=300, alternates=700)
    assert drawn["numbers"] + drawn["alternates"] == random("shuffle", items=list(range(1000)))["shuffled"]
    assert random("lottery", min=0, max=999, k=7)["numbers"] == drawn["numbers"][:7]


def is_rounded(count, share):
    return math.floor(share) <= count <= math.ceil(share)


@given(SOURCES)
def test_assign_rounds_each_stratum_and_each_total(source):
    params = requests.assignment(source)
    outcome = random("assign", source.getrandbits(40), **params)
    labels = list(map(identity, params.get("strata", [""] * params["n"])))
    cells = Counter(zip(labels, outcome["assignments"], strict=True))
    for group, ratio in params["groups"].items():
        share = Fraction(ratio, sum(params["groups"].values()))
        assert is_rounded(outcome["counts"][group], params["n"] * share)
        assert outcome["counts"][group] == outcome["assignments"].count(group)
        assert all(is_rounded(cells[label, group], size * share) for label, size in Counter(labels).items())


class Branches:
    """A stream that answers below(n) in a given way, so that every path through a rounding can be walked."""

    def __init__(self, answers):
        self.answers, self.asked = list(answers), None

    def below(self, n):
        if not self.answers:
            self.asked = n
            raise StopIteration
        return self.answers.pop(0)


def mean_counts(sizes, ratios, answers=()):
    stream = Branches(answers)
    try:
        return [Fraction(count) for row in apportion(sizes, ratios, stream) for count in row]
    except StopIteration:
        branches = [mean_counts(sizes, ratios, (*answers, answer)) for answer in range(stream.asked)]
        return [sum(counts) / stream.asked for counts in zip(*branches, strict=True)]


@given(st.lists(st.integers(1, 9), min_size=1, max_size=2), st.lists(st.integers(1, 2), min_size=2, max_size=3))
def test_rounding_has_exactly_no_bias(sizes, ratios):
    assert mean_counts(sizes, ratios) == [Fraction(size * ratio, sum(ratios)) for size in sizes for ratio in ratios]


@pytest.mark.parametrize("blocks", [None, [6, 12]])
def test_each_item_has_each_groups_share(blocks):
    ratios = {"a": 1, "b": 2, "c": 3}
    params = {"n": 8, "groups": ratios, "strata": list("xyyzzzzw")} | ({"block_sizes": blocks} if blocks else {})
    drawn = outcomes(DrawSpec.read({"operation": "assign", "params": params}), 6000)
    for item in range(8):
        seen = Counter(each["assignments"][item] for each in drawn)
        assert stats.chisquare([seen[name] for name in ratios], [1000, 2000, 3000]).pvalue > 0.0005


def test_blocks_are_balanced_at_their_ends():
    groups = random("assign", n=600, groups={"a": 2, "b": 1}, block_sizes=[6], strata=[0, 1] * 300)["assignments"]
    assert {groups[stratum::2][start : start + 6].count("a") for stratum in (0, 1) for start in range(0, 300, 6)} == {4}


def test_assign_beside_stochatreat():
    """Both keep each stratum within a few of its share. Only ours also keeps the total within one."""
    import pandas
    from stochatreat import stochatreat

    strata = [n % 101 for n in range(707)]
    frame = pandas.DataFrame({"id": range(707), "site": strata})
    worst_total = {"ours": 0, "theirs": 0}
    for seed in range(10):
        ours = random("assign", seed, n=707, groups={"0": 2, "1": 1}, strata=strata)["assignments"]
        theirs = stochatreat(
            frame, stratum_cols="site", treats=2, probs=[2 / 3, 1 / 3], idx_col="id", random_state=seed
        )
        for who, groups in ("ours", map(int, ours)), ("theirs", theirs.sort_values("id")["treat"]):
            treated = Counter(site for site, group in zip(strata, groups, strict=True) if group == 1)
            assert set(treated.values()) == {2, 3}
            worst_total[who] = max(worst_total[who], abs(treated.total() - 707 / 3))
    assert worst_total["ours"] < 1 < worst_total["theirs"]


def test_a_quota_is_exact_and_its_attributes_are_independent():
    result = random("quota", attributes={"a": {"x": 100, "y": 100}, "b": {"p": 1, "q": 1, "r": 1}}, n=2000)
    assert Counter(record["a"] for record in result["records"]) == result["counts"]["a"] == {"x": 1000, "y": 1000}
    assert sorted(result["counts"]["b"].values()) == [666, 667, 667]
    p_values = []
    params = {"attributes": {"a": {"x": 1, "y": 1}, "b": {"p": 1, "q": 1, "r": 1}}, "n": 600}
    for each in outcomes(DrawSpec.read({"operation": "quota", "params": params}), 200):
        table = stats.contingency.crosstab(*([record[name] for record in each["records"]] for name in "ab")).count
        p_values.append(stats.chi2_contingency(table).pvalue)
    assert stats.kstest(p_values, "uniform").pvalue > 0.001


def every_arrangement(n, mode, barred):
    found = set()
    for order in itertools.permutations(range(n)):
        if mode == "pairs":
            pairs = {tuple(sorted(pair)) for pair in zip(order[::2], order[1::2], strict=False)}
            gifts = pairs | {pair[::-1] for pair in pairs}
        else:
            pairs = gifts = set(enumerate(order) if mode == "gifts" else itertools.pairwise([*order, order[0]]))
        if all(giver != receiver and (giver, receiver) not in barred for giver, receiver in gifts):
            found.add(tuple(sorted(pairs)))
    return found


@pytest.mark.parametrize("by_tries", [False, True])
@pytest.mark.parametrize(("mode", "n"), [("gifts", 5), ("cycle", 6), ("pairs", 6), ("pairs", 7)])
def test_match_is_uniform_over_every_allowed_arrangement(mode, n, by_tries, monkeypatch):
    if by_tries:
        monkeypatch.setattr(match, "MAX_COUNTED", 0)
    spec = specs.match(range(n), mode, apart=[[0, 1]], forbid=[(2, 0), (3, 4)])
    allowed = every_arrangement(n, mode, {(0, 1), (1, 0), (2, 0), (3, 4)})
    seen = Counter(tuple(map(tuple, each["pairs"])) for each in outcomes(spec, 100 * len(allowed)))
    assert seen.keys() == allowed
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


@given(SOURCES)
def test_match_counts_what_enumeration_finds(source):
    n, mode = source.randint(2, 6), source.choice(["gifts", "cycle", "pairs"])
    forbid = [source.sample(range(n), 2) for _ in range(source.randrange(2 * n))]
    spec = {"operation": "match", "params": {"items": list(range(n)), "mode": mode, "forbid": forbid}}
    if allowed := every_arrangement(n, mode, set(map(tuple, forbid))):
        assert DrawSpec.read(spec).operation.counted.total == len(allowed)
    else:
        assert refusal(DrawSpec.read, spec).code == "invalid_argument"


def test_match_names_who_is_stuck():
    assert (
        "'cy' may not give" in refusal(specs.match, ["ann", "bob", "cy"], forbid=[("cy", "ann"), ("cy", "bob")]).message
    )
    assert "give to 'ann'" in refusal(specs.match, ["ann", "bob", "cy"], forbid=[("cy", "ann"), ("bob", "ann")]).message
    assert "some may exist" in refusal(specs.match, range(24), "cycle", apart=[range(12), range(12, 24)]).message
