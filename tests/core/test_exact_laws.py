"""The exact law of every discrete operation, found by walking every branch of the stream.

Each item's own chance can be right while the joint law is wrong, so these tests compare whole laws.
"""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from entropy_core.draws.operations import OPERATIONS, Exchange, Split
from entropy_mcp import DrawSpec, specs
from support.laws import Abandoned, Walker, law

PEOPLE = ["ann", "bob", "cy", "dee", "eve", "fay"]
ONE_EACH = dict(zip(PEOPLE[:4], "abcd", strict=True))


@pytest.fixture(autouse=True)
def only_the_first_try(monkeypatch):
    """Tries are independent, so the law of a draw is that of its first try, given that it succeeds."""

    def one_try(self, stream, real=Split.one_try):
        if isinstance(stream, Walker) and stream.taken:
            raise Abandoned
        return real(self, stream)

    monkeypatch.setattr(Split, "one_try", one_try)
    monkeypatch.setattr(Exchange, "one_try", lambda self, stream, real=Exchange.one_try: one_try(self, stream, real))


def grouping(operation, strata, ratios, **more):
    """The law of who gets which group, where a group is known by its place in `ratios` and not by its name."""

    def of(order, names):
        params = {"items": list(order), "strata": [strata[item] for item in order], **more}
        spec = {"operation": operation, "params": params | {"groups": dict(zip(names, ratios, strict=True))}}
        return law(spec, lambda got: frozenset(zip(order, map(names.index, got["assignments"]), strict=True)))

    return of


def reorderings(items):
    items = list(items)
    return [items, items[::-1], [*items[1:], items[0]], [*items[::2], *items[1::2]]]


def namings(count):
    return ["".join(names) for names in reorderings("wxyz"[:count])]


def in_strata(*sizes):
    return dict(zip(PEOPLE, [stratum for stratum, size in enumerate(sizes) for _ in range(size)], strict=False))


GROUPINGS = [
    (ONE_EACH, [1, 1]),
    (in_strata(1, 1, 1), [1, 2]),
    (in_strata(2, 1, 1), [1, 1, 1]),
    (in_strata(3, 1, 1), [0.25, 0.75]),
    pytest.param(in_strata(1, 1), [1, 1, 1, 2], marks=pytest.mark.heavy),
    (in_strata(2), [1, 1, 1, 1]),
]


@pytest.mark.parametrize(("strata", "ratios"), GROUPINGS)
def test_split_keeps_its_promises_in_any_order_and_under_any_names(strata, ratios):
    first, *others = map(grouping("split", strata, ratios), reorderings(strata), namings(len(ratios)))
    assert others == [first] * 3
    shares = [Fraction(ratio) / Fraction(sum(ratios)) for ratio in ratios]
    for item, group in product(strata, range(len(ratios))):
        assert sum(chance for got, chance in first.items() if (item, group) in got) == shares[group]
    parts = [set(strata), *({item for item in strata if strata[item] == label} for label in strata.values())]
    for got, part, group in product(first, parts, range(len(ratios))):
        assert abs(sum((item, group) in got for item in part) - len(part) * shares[group]) < 1


def test_split_with_apart_is_uniform_over_the_splits_that_keep_them_apart():
    people, apart = PEOPLE[:5], [["ann", "bob"], ["bob", "cy"]]
    allowed = [
        frozenset(zip(people, groups, strict=True))
        for groups in product([0, 1], repeat=5)
        if sum(groups) in (2, 3) and groups[0] != groups[1] != groups[2]
    ]
    of = grouping("split", dict.fromkeys(people, 0), [1, 1], apart=apart)
    for order, names in zip(reorderings(people), namings(2), strict=True):
        assert of(order, names) == dict.fromkeys(allowed, Fraction(1, len(allowed)))


def together(got, a, b):
    return dict(got)[a] == dict(got)[b]


def without_names(found):
    """The law of who is with whom."""
    divisions = Counter()
    for got, chance in found.items():
        divisions[frozenset(frozenset(item for item, own in got if own == group) for _, group in got)] += chance
    return divisions


def test_known_exception_the_order_of_the_list_steers_assign():
    def chance(operation, order):
        found = grouping(operation, ONE_EACH, [1, 1])(order, "xy")
        return sum(chance for got, chance in found.items() if together(got, "ann", "bob"))

    orders = ["ann", "bob", "cy", "dee"], ["ann", "cy", "bob", "dee"]
    assert [chance("assign", order) for order in orders] == [0, Fraction(1, 2)]
    assert [chance("split", order) for order in orders] == [Fraction(1, 3)] * 2


@pytest.mark.parametrize("ratios", [[1, 1], [1, 2], [1, 1, 1], [1, 1, 2], [1, 2, 3], [1, 1, 1, 1], [1, 1, 1, 2]])
def test_the_order_of_the_list_changes_no_assign_that_is_left_without_a_doubt(ratios):
    """Of four equal groups, it can change which are taken together, but not who is with whom."""
    checked = 0
    for sizes in [(3,), (1, 1), (1, 2), (2, 2), (1, 3), (2, 3), (2, 1, 1), (3, 1, 1), (2, 2, 1)]:
        strata, names = in_strata(*sizes), "wxyz"[: len(ratios)]
        params = {
            "items": list(strata),
            "strata": list(strata.values()),
            "groups": dict(zip(names, ratios, strict=True)),
        }
        if not DrawSpec.read({"operation": "assign", "params": params}).chances.order_matters:
            first, *others = (grouping("assign", strata, ratios)(order, names) for order in reorderings(strata))
            if ratios == [1, 1, 1, 1]:
                first, *others = map(without_names, [first, *others])
            assert others == [first] * 3, sizes
            checked += 1
    assert checked


def test_known_exception_the_order_of_two_strata_steers_which_of_four_groups_assign_takes_together():
    of = grouping("assign", in_strata(1, 1), [1, 1, 1, 1])
    assert of(["ann", "bob"], "wxyz") != of(["bob", "ann"], "wxyz")


def test_known_exception_the_names_of_groups_and_values_steer_which_are_rounded_up():
    quota = {"operation": "quota", "params": {"attributes": {"a": dict.fromkeys("wxyz", 1)}, "n": 2}}
    assign = {"operation": "assign", "params": {"groups": list("wxyz"), "n": 2}}
    for found in (
        law(quota, lambda got: "".join(sorted(record["a"] for record in got["records"]))),
        law(assign, lambda got: "".join(sorted(got["assignments"]))),
    ):
        assert found == dict.fromkeys(["wy", "wz", "xy", "xz"], Fraction(1, 4))


WEIGHTS = {"ann": 3, "bob": 1, "cy": 0, "dee": 2}


def successive(weights, picks):
    """The law of picks one after another, straight from its definition."""
    found = {}
    for picked in permutations([item for item in weights if weights[item]], picks):
        chance, left = Fraction(1), sum(weights.values())
        for item in picked:
            chance, left = chance * Fraction(weights[item], left), left - weights[item]
        found[picked] = chance
    return found


def uniform(outcomes):
    outcomes = list(outcomes)
    return {outcome: Fraction(count, len(outcomes)) for outcome, count in Counter(outcomes).items()}


@pytest.mark.parametrize("order", reorderings(WEIGHTS))
def test_shuffle_and_choose(order):
    def picks(**params):
        spec = {"operation": "choose", "params": {"items": order, **params}}
        return law(spec, lambda got: (*got["items"], *got.get("alternates", [])))

    weights = [WEIGHTS[item] for item in order]
    shuffle = {"operation": "shuffle", "params": {"items": order}}
    assert law(shuffle, lambda got: tuple(got["shuffled"])) == uniform(permutations(WEIGHTS))
    assert picks(k=2, alternates=1) == uniform(permutations(WEIGHTS, 3))
    assert picks(k=2, replacement=True) == uniform(product(WEIGHTS, repeat=2))
    assert picks(k=1, alternates=1, weights=weights) == successive(WEIGHTS, 2)
    assert picks(k=2, weights=weights, replacement=True) == uniform(product(Counter(WEIGHTS).elements(), repeat=2))


@pytest.mark.parametrize("runs", reorderings([[2, 1], [1, 3], [1, 0], [1, 2]]))
def test_lottery(runs):
    weights = dict(enumerate((weight for length, weight in runs for _ in range(length)), 1))
    spec = {"operation": "lottery", "params": {"min": 1, "max": 5, "k": 2, "weights": runs}}
    assert law(spec, lambda got: tuple(got["numbers"])) == successive(weights, 2)


@pytest.mark.parametrize("mode", ["gifts", "cycle", "pairs"])
def test_match(mode):
    def of(order):
        params = {"items": order, "mode": mode, "apart": [["ann", "bob"]], "forbid": [["cy", "eve"]]}
        couple = frozenset if mode == "pairs" else tuple
        return law({"operation": "match", "params": params}, lambda got: frozenset(map(couple, got["pairs"])))

    first, *others = map(of, reorderings(PEOPLE[:5]))
    assert others == [first] * 3
    assert len(first) > 1 == len(set(first.values()))


@pytest.mark.parametrize("names", namings(3))
def test_constrained(names):
    spec = {
        "operation": "constrained",
        "params": {"attributes": {"a": dict(zip(names, [1, 2, 0], strict=True))}, "n": 2},
    }
    found = law(spec, lambda got: tuple(names.index(record["a"]) for record in got["records"]))
    assert found == uniform(product([0, 1, 1], repeat=2))


def test_int_and_dice():
    numbers = {"operation": "int", "params": {"min": -1, "max": 1, "count": 2}}
    assert law(numbers, lambda got: tuple(got["values"])) == uniform(product([-1, 0, 1], repeat=2))
    for notation in "3d4kh2-1d2", "-1d2+3d4dl1":
        found = law({"operation": "dice", "params": {"notation": notation}}, lambda got: got["totals"][0])
        assert found == uniform(
            sum(sorted(dice)[1:]) - less for dice in product(range(1, 5), repeat=3) for less in (1, 2)
        )


def test_blocks_depend_on_the_order_of_the_list_and_not_on_names():
    of = grouping("split", in_strata(4), [1, 2], block_sizes=[3])
    assert of(PEOPLE[:4], "xy") == of(PEOPLE[:4], "yx") != of(PEOPLE[:4][::-1], "xy")


@pytest.mark.parametrize(
    ("size", "apart", "forbid"),
    [(4, [], []), (4, [(0, 1), (2, 3)], []), (5, [(0, 1), (2, 3)], [(4, 0)]), (5, [(0, 1), (1, 2)], [])],
)
def test_exchange_is_uniform_over_the_allowed_arrangements(size, apart, forbid):
    barred = {*apart, *(pair[::-1] for pair in apart), *forbid, *((n, n) for n in range(size))}
    every = (frozenset(enumerate(order)) for order in permutations(range(size)))
    expected = uniform(gifts for gifts in every if gifts.isdisjoint(barred))
    for order in reorderings(range(size))[::3]:
        spec = {"operation": "exchange", "params": {"items": order, "apart": apart, "forbid": forbid}}
        assert law(spec, lambda got: frozenset(map(tuple, got["pairs"]))) == expected


def columns(n, *fields):
    spec = {
        "operation": "records",
        "params": {"n": n, "fields": [{"name": str(at), **each} for at, each in enumerate(fields)]},
    }
    return law(spec, lambda got: tuple(value for record in got["records"] for value in record.values()))


def test_exact_shares_give_every_pair_of_values():
    assert columns(2, {"one_of": list("abcd"), "exact": True}) == uniform(permutations("abcd", 2))


def test_exact_shares_do_not_depend_on_names():
    def of(names):
        found = columns(2, {"one_of": dict(zip(names, [0.1, 0.2, 0.2], strict=True)), "exact": True})
        return {tuple(map(names.index, got)): chance for got, chance in found.items()}

    first, *others = map(of, namings(3))
    assert others == [first] * 3
    assert sum(chance for got, chance in first.items() if got[0] == 0) == Fraction(1, 5)


def test_counted_kinds_of_field():
    days = ["2024-02-28", "2024-02-29", "2024-03-01"]
    assert columns(2, {"from": days[0], "to": days[-1]}) == uniform(product(days, repeat=2))
    assert columns(3, {"min": -1, "max": 2, "unique": True}) == uniform(permutations(range(-1, 3), 3))
    words = list(map("".join, product("xy", repeat=2)))
    assert columns(2, {"alphabet": "xy", "length": 2, "unique": True}) == uniform(permutations(words, 2))


def test_a_case_has_exact_shares_among_its_own_rows():
    cases = {"a": {"one_of": ["x", "y"], "exact": True}, "b": {"min": 7, "max": 7}}
    found = columns(3, {"one_of": {"a": 2, "b": 1}, "exact": True}, {"given": "0", "cases": cases})
    assert found == uniform(sum(rows, ()) for rows in permutations([("a", "x"), ("a", "y"), ("b", 7)]))


def test_a_batch_has_the_law_of_its_parts_together():
    spec = specs.batch({"one": specs.shuffle([1, 2]), "two": specs.shuffle([3, 4])}, repeat=2)
    found = law(spec, lambda got: tuple(each["shuffled"][0] for part in got["parts"] for each in part["outcomes"]))
    assert found == uniform(product([1, 2], [1, 2], [3, 4], [3, 4]))


def test_a_new_operation_needs_a_test_here():
    walked = {"int", "shuffle", "choose", "constrained", "dice", "lottery", "assign", "quota", "match"}
    walked |= {"split", "batch", "records", "exchange"}
    assert OPERATIONS.keys() - walked == {"bytes", "sample", "deal"}  # which test_deal.py walks
