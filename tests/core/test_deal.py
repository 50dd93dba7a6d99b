"""The exact law of each mode of `deal`, against models of it that share no code with it."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

import pytest

from entropy_mcp import DrawSpec, specs
from support import ROOT
from support.laws import law

EMPTY = {"out": [], "last": []}


def series_law(items, deals, reorder=list, **params):
    """The chance of each whole series. The list is reordered before every deal."""
    series = {((), (), ()): Fraction(1)}
    for k in deals:
        items, following = reorder(items), defaultdict(Fraction)
        for (dealt, out, last), chance in series.items():
            spec = specs.deal(items, k, state={"out": out, "last": last}, **params)
            for (new, now_out), own in law(spec, lambda got: (tuple(got["items"]), tuple(got["state"]["out"]))).items():
                following[dealt + new, now_out, new] += chance * own
        series = following
    return {dealt: chance for (dealt, _, _), chance in series.items()}


@pytest.mark.parametrize("reorder", [list, lambda items: items[::-1], lambda items: [*items[1:], items[0]]])
class TestWithTheListReordered:
    @pytest.mark.parametrize(("items", "copies"), [("abcde", 1), ("aabc", 1), ("ab", 3)])
    def test_a_deck_is_one_shuffle(self, reorder, items, copies):
        orders = Counter(order[:4] for order in permutations(items * copies))
        expected = {order: Fraction(times, orders.total()) for order, times in orders.items()}
        assert series_law(list(items), [2, 1, 1], reorder, copies=copies) == expected

    def test_a_rota_is_a_shuffle_for_each_round_with_nobody_twice_running(self, reorder):
        rounds = [one + other for one in permutations("abc") for other in permutations("abc") if one[-1] != other[0]]
        assert series_law(list("abc"), [1] * 6, reorder, mode="rota") == dict.fromkeys(rounds, Fraction(1, 24))

    def test_a_rota_of_pairs_favours_nobody(self, reorder):
        found = series_law(list("abcde"), [2] * 3, reorder, mode="rota")
        assert len(set(found.values())) == 1
        for turns in found:
            assert set(turns[:5]) == set("abcde")
            assert len(set(turns[:4])) == len(set(turns[2:])) == 4

    @pytest.mark.parametrize(("arms", "copies"), [("ab", 2), ("aab", 2), ("abc", 1)])
    def test_a_trial_is_the_block_urn(self, reorder, arms, copies):
        found = series_law(list(arms), [1] * 6, reorder, mode="trial", copies=copies)
        assert sum(found.values()) == 1
        for given, chance in found.items():
            expected = Fraction(1)
            for place, arm in enumerate(given):
                expected *= block_urn(Counter(arms), copies, Counter(given[:place]))[arm]
            assert chance == expected


def block_urn(ratio, copies, counts):
    """The chance of each arm, by the formula of Zhao and Weng (2011)."""
    sets = copies + min(counts[arm] // times for arm, times in ratio.items())
    whole = ratio.total() * sets - counts.total()
    return {arm: Fraction(times * sets - counts[arm], whole) for arm, times in ratio.items()}


def predictability(arms, copies):
    """Over 120 patients: the share whose arm is certain, and the least and the greatest chance of the first arm."""
    states, certain, first = {(): Fraction(1)}, Fraction(0), []
    for _ in range(120):
        following, chance_of_first = defaultdict(Fraction), Fraction(0)
        for out, chance in states.items():
            spec = DrawSpec.read(specs.deal(list(arms), mode="trial", copies=copies, state=EMPTY | {"out": out}))
            steps = law(spec, lambda got: (got["items"][0], tuple(sorted(got["state"]["out"]))))
            certain += chance * (len(steps) == 1)
            for (arm, now_out), own in steps.items():
                following[now_out] += chance * own
                chance_of_first += chance * own * (arm == "a")
        states = following
        first.append(chance_of_first)
    return float(certain / 120), float(min(first)), float(max(first))


@pytest.mark.parametrize("copies", [1, 2, 3])
def test_the_manuals_figures_for_a_trial(copies):
    (even, _, _), (uneven, least, greatest) = predictability("ab", copies), predictability("aab", copies)
    chance = "2/3" if least == greatest == 2 / 3 else f"{least:.3f} to {greatest:.3f}"
    row = f"| {copies} | {100 * even:.2g}% | {100 * uneven:.2g}% | {chance} |"
    assert row in (ROOT / "docs/recipes/trial.md").read_text("utf-8")
