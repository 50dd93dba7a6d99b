"""`batch`, `records` and `exchange`, against SciPy, enumeration and the standard library."""

import hashlib
import uuid
from collections import Counter
from itertools import permutations

import pytest
from scipy import stats

from entropy_mcp import specs
from support.clients import refusal

SEED = bytes(range(32))


def column(n, **kind):
    return [record["x"] for record in specs.records({"x": kind}, n).draw(SEED)["records"]]


@pytest.mark.parametrize(
    ("name", "params", "law", "low", "high"),
    [
        ("normal", {"mean": 40, "sd": 12}, stats.norm(40, 12), 18, 45),
        ("lognormal", {"mu": 1}, stats.lognorm(1, scale=2.718281828459045), 4, 1e9),
        ("gamma", {"shape": 0.5}, stats.gamma(0.5), 0, 0.2),
    ],
)
def test_a_number_is_truncated_and_never_clamped(name, params, law, low, high):
    values = column(5000, distribution=name, params=params, min=low, max=high)
    assert stats.kstest(values, lambda x: (law.cdf(x) - law.cdf(low)) / (law.cdf(high) - law.cdf(low))).pvalue > 0.001


def test_a_number_is_rounded_before_it_is_truncated():
    counts = Counter(column(20_000, distribution="normal", params={"mean": 20, "sd": 3}, min=18, max=24, decimals=0))
    chances = [stats.norm(20, 3).cdf(age + 0.5) - stats.norm(20, 3).cdf(age - 0.5) for age in range(18, 25)]
    expected = [20_000 * chance / sum(chances) for chance in chances]
    assert stats.chisquare([counts[age] for age in range(18, 25)], expected).pvalue > 0.001
    assert {type(age) for age in counts} == {int}


def test_uuids_are_version_4_with_every_other_bit_free():
    made = list(map(uuid.UUID, column(200, uuid=True)))
    assert {(each.version, each.variant) for each in made} == {(4, uuid.RFC_4122)}
    assert sum(len({each.int >> bit & 1 for each in made}) == 2 for bit in range(128)) == 122


def test_a_repetition_is_its_spec_on_a_derived_seed():
    roll = specs.integers(1, 10**9)
    outcome = specs.batch({"a": roll, "b": roll}, repeat=3).draw(SEED)
    seed = hashlib.sha256(b"entropy/v1/batch\0" + SEED + bytes([0, 0, 0, 1, 0, 0, 0, 2])).digest()
    assert outcome["parts"][1]["outcomes"][2] == roll.draw(seed)


def test_exchange_against_enumeration():
    families = [[0, 1, 2], [3, 4]]
    family = dict(enumerate("aaabbc"))
    allowed = [order for order in permutations(range(6)) if all(family[a] != family[b] for a, b in enumerate(order))]
    spec = specs.exchange(range(6), apart=families)
    counts = Counter(tuple(to for _, to in spec.draw(n.to_bytes(32))["pairs"]) for n in range(3000))
    assert counts.keys() == set(allowed)
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_match_turns_to_exchange_only_for_gifts_that_it_would_refuse():
    families = [range(9), range(9, 18)]
    assert specs.match(range(18), apart=families).name == "exchange"
    assert specs.match(range(18), apart=[range(2)]).name == "match"
    assert "`exchange`" in refusal(specs.match, range(18), "cycle", apart=families).message


def test_a_mistake_is_named_by_its_part_and_field():
    fields = [{"name": "age", "min": 90, "max": 18}]
    error = refusal(specs.batch, {"people": {"operation": "records", "params": {"fields": fields}}})
    assert error.message.startswith("In the part 'people': In the field 'age': min (90)")
    assert error.parameter == "params.parts.0.draw_spec.params.fields.0.min"
