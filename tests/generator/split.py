"""Cases for split."""

from support.forge import NAMES, commit, receipt

from .book import Book
from .everyday import PEOPLE, households
from .verdicts import warns

TWO = {"groups": ["a", "b"]}
SITES = ["north", "south", "north", "north", "south"]


def books():
    book = Book("split", "plans")
    outcomes(book)
    refusals(book)
    codes = "unequal_weights duplicate_entries"
    warns(book, "warnings", "SPL-5", codes, "split", items=["a", "a"], groups={"a": 0.5, "b": 2})
    uneven = receipt(commit({"operation": "split", "params": TWO | {"n": 4, "strata": [1, 2, 3, 4]}}))
    assert book.good("uneven strata cast no doubt", "SPL-2 DBT-2", uneven)["doubts"] == []
    return [book]


def outcomes(book):
    book.draw("example", "SPL-1 SPL-2", "split", seed="example", n=5, groups={"drug": 2, "placebo": 1}, strata=SITES)
    for name, rules, params in [
        ("one item", "SPL-2", TWO | {"n": 1}),
        ("one stratum is shuffled too", "SPL-2", {"items": PEOPLE[:7], "groups": ["red", "blue", "green"]}),
        ("one item in each stratum", "SPL-2", TWO | {"n": 8, "strata": list("abcdefgh")}),
        ("more groups than items", "SPL-2", {"n": 2, "groups": list("abcde")}),
        ("labels of any type", "SPL-1", TWO | {"n": 6, "strata": [1, "1", True, 1.0, [1], None]}),
        ("key order", "SPL-1", {"n": 9, "groups": {"\uff5e": 1, "\U0001f600": 2, "9": 3, "10": 4}}),
        ("whole ratios are not reduced", "SPL-1", {"n": 7, "groups": {"a": 20, "b": 10}, "strata": list("aabbccc")}),
        ("tenths", "SPL-1", {"n": 13, "groups": {"train": 0.8, "dev": 0.1, "test": 0.1}}),
        ("quarters and a whole number", "SPL-1", {"n": 11, "groups": {"a": 0.25, "b": 1.5, "c": 2}}),
        ("long ratios", "SPL-1", {"n": 9, "groups": {"a": 1.2345678901234567e-06, "b": 1 / 3, "c": 0.7}}),
        ("the extreme ratios", "SPL-1", {"n": 9, "groups": {"a": 0.000001, "b": 1000000}}),
        ("a size that divides", "SPL-1", {"n": 8, "size": 4}),
        ("a size that does not divide", "SPL-1", {"items": PEOPLE[:9], "size": 4}),
        ("numbered groups are in the order of their numbers", "SPL-1", {"n": 23, "size": 2}),
        (
            "many strata",
            "SPL-2",
            {"n": 3000, "groups": {"a": 3, "b": 2, "c": 2}, "strata": [n % 701 for n in range(3000)]},
        ),
        ("apart", "SPL-2 SPL-4", {"items": PEOPLE[:10], "size": 4, "apart": households(6, 3)}),
        (
            "apart in strata",
            "SPL-2 SPL-4",
            {"items": PEOPLE[:5], "groups": {"a": 0.5, "b": 0.5}, "strata": SITES, "apart": households(4, 2)},
        ),
        ("an item twice in one list", "SPL-1 SPL-2", TWO | {"items": NAMES, "apart": [["bob", "bob", "dave"], []]}),
        ("a trial that just succeeds", "SPL-4", {"items": PEOPLE[:20], "size": 5, "apart": households(15, 4)}),
    ]:
        book.draw(name, rules, "split", **params)
    blocks = {"n": 40, "groups": {"drug": 2, "placebo": 1}, "block_sizes": [6, 3], "strata": SITES * 8}
    as_assign = Book("scratch", "plans").draw("blocks", "ASG-5", "assign", **blocks)
    assert book.draw("blocks", "SPL-3", "split", **blocks) == as_assign


def refusals(book):
    pair = {"items": NAMES, "apart": [NAMES[:2]]}
    for name, params in [
        ("no items", TWO),
        ("a size and no items", {"size": 2}),
        ("no groups", {"n": 4}),
        ("items and n", TWO | {"items": NAMES, "n": 4}),
        ("groups and size", TWO | {"n": 4, "size": 2}),
        ("a size that makes one group", {"n": 4, "size": 4}),
        ("a group twice", {"n": 4, "groups": ["a", "a"]}),
        ("a ratio that is too small", {"n": 4, "groups": {"a": 0.0000009, "b": 1}}),
        ("too few labels", TWO | {"n": 4, "strata": [1, 2, 3]}),
        ("blocks of fractions", {"n": 4, "groups": {"a": 0.5, "b": 0.5}, "block_sizes": [2]}),
        ("blocks with a size", {"n": 4, "size": 2, "block_sizes": [2]}),
        ("a block that is no multiple", TWO | {"n": 4, "block_sizes": [3]}),
        ("apart with n", TWO | {"n": 4, "apart": []}),
        ("apart with unequal ratios", pair | {"groups": {"a": 1, "b": 2}}),
        ("apart with blocks", TWO | pair | {"block_sizes": [2]}),
        ("apart with an item twice", TWO | {"items": ["a", "b", "a"], "apart": []}),
        ("a stranger in apart", TWO | {"items": NAMES, "apart": [["Alice", "bob"]]}),
        ("more kept apart than groups", TWO | {"items": NAMES, "apart": [NAMES[:3]]}),
    ]:
        book.draw(name, "SPL-1", "split", "invalid_argument", **params)
    for name, rules, params in [
        ("rules that no split keeps", "SPL-4", TWO | {"items": NAMES, "apart": [["alice", each] for each in NAMES]}),
        ("a trial that fails", "SPL-4", {"items": PEOPLE[:24], "size": 6, "apart": households(24, 4)}),
        ("too many items", "SPL-5", {"n": 2**53 - 1, "size": 1000000}),
        ("too many groups of a size", "SPL-5", {"n": 100_001, "size": 1}),
        ("past the worst case", "SPL-5", {"n": 10**6, "groups": ["a" * 65, "b"]}),
    ]:
        book.draw(name, rules, "split", "limit_exceeded", **params)
