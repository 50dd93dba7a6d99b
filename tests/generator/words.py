"""Cases that give the stream's first words, for branches that no seed will reach."""

from .book import Book

TOP = 2**64
LEAST, HALF = 0, 2**63  # as unit floats, 2^-53 and the one just above 0.5


def unit(word):
    return (word >> 11 | 1) / 2**53


def last_accepted(n, words=1):
    return TOP**words // n * n - 1


def books():
    book = Book("words", "edges")

    def add(name, rules, words, operation=None, **params):
        request = {"operation": operation, "params": params} if operation else params
        given = {"words": [f"{word:016x}" for word in words], "request": request | {"seed": name}}
        return book.add(name, rules, "from_words", given)

    rejections(add)
    picks(add)
    ties(add)
    return [book]


def rejections(add):
    edge, letters = last_accepted(7), list("abcdefg")
    for name, first, value in ("the last accepted word", edge, 6), ("the first rejected word", edge + 1, 3):
        words = [first, 3]
        assert add(f"{name} of an int", "STR-3", words, "int", min=0, max=6)["values"] == [value]
        assert add(f"{name} of a shuffle", "STR-3 DRW-6", words, "shuffle", items=letters)["permutation"][0] == value
        assert add(f"{name} of a pick", "STR-3 DRW-7", words, "choose", items=letters)["indices"] == [value]
        assert add(f"{name} of a lottery", "STR-3 LOT-2", words, "lottery", min=0, max=6)["numbers"] == [value]
        assert add(f"{name} of a die", "STR-3 DIC-3", words, "dice", notation="d7")["totals"] == [value + 1]
        assert add(f"{name} of a rota", "STR-3 DEA-4", words, "deal", n=7, mode="rota")["items"] == [value + 1]
    for name, first in ("accepts", last_accepted(6)), ("rejects", last_accepted(6) + 1):
        add(f"a shuffle {name} at its second place", "STR-3 DRW-6", [0, first], "shuffle", items=letters)
    assert add("rejections in a row", "STR-3", [TOP - 1, edge + 1, 5], "choose", items=letters)["indices"] == [5]
    assert add("a power of two rejects nothing", "STR-3", [TOP - 1], "choose", items=letters[:4])["indices"] == [3]
    assert add("all of one word", "STR-3", [TOP - 1], "int", min=0, max=str(TOP - 1))["values"] == [str(TOP - 1)]
    wide = 3 * TOP
    for name, first, value in (
        ("accepted", last_accepted(wide, 2), wide - 1),
        ("rejected", last_accepted(wide, 2) + 1, 5),
    ):
        drawn = add(
            f"two words at the edge, {name}", "STR-3", [*divmod(first, TOP), 0, 5], "int", min=0, max=str(wide - 1)
        )
        assert drawn["values"] == [str(value)]
    weights = [2.0**64 - 2**11, 2**11 - 1, 1]
    assert add("weights that fill one word", "STR-3 DRW-8", [TOP - 1], "choose", items=letters[:3], weights=weights)[
        "indices"
    ] == [2]


def picks(add):
    for replacement in False, True:
        for word, index in (1, 0), (2, 2):
            params = {"items": list("abc"), "weights": [2, 0, 3], "replacement": replacement}
            name = f"a pick at {word} {'with' if replacement else 'without'} replacement"
            assert add(name, "STR-6 DRW-8", [word], "choose", **params)["indices"] == [index]


def ties(add):
    def sample(name, rules, words, distribution, **params):
        return add(name, rules, words, "sample", distribution=distribution, params=params)["samples"][0]

    p = unit(HALF)
    assert sample("the least unit", "STR-4", [LEAST], "uniform", low=0, high=1) == 2**-53
    assert sample("the greatest unit", "STR-4", [TOP - 1], "uniform", low=0, high=1) == 1 - 2**-53
    assert sample("a uniform stays within high", "DST-6", [TOP - 1], "uniform", low=-0.1, high=0.3) <= 0.3
    assert sample("a bernoulli at its p", "DST-10", [HALF], "bernoulli", p=p) == 0
    assert sample("a bernoulli just under its p", "DST-10", [HALF - 1], "bernoulli", p=p) == 1
    assert sample("a binomial at its p", "DST-11", [HALF, HALF - 1], "binomial", trials=2, p=p) == 1
    sample("a triangular at its mode", "DST-7", [TOP // 3], "triangular", low=0, mode=unit(TOP // 3), high=1)
    sample("a laplace just under a half", "DST-6", [HALF - 1], "laplace", location=0, scale=1)
    sample("a laplace just over a half", "DST-6", [HALF], "laplace", location=0, scale=1)
    sample("a point outside the disc", "DST-2", [TOP - 1, TOP - 1, HALF, HALF], "normal", mean=0, sd=1)
    sample("a cauchy that saturates", "DST-6", [TOP - 2**40, HALF], "cauchy", location=0, scale=1e300)

    def field(name, words, **members):
        fields = [{"name": "x", "distribution": "uniform", **members}]
        return add(name, "FLD-4", words, "records", fields=fields)["records"][0]["x"]

    wide = {"params": {"low": 0, "high": 2**52}, "decimals": 0}
    assert field("a half rounds up", [4 << 11], **wide) == 3
    assert field("a negative half rounds up", [4 << 11], params={"low": -(2**52), "high": 0}, decimals=0) == 3 - 2**52
    assert field("a value at its min", [HALF], params={"low": 0, "high": 1}, min=p) == p
    assert field("a value at its max", [HALF], params={"low": 0, "high": 1}, max=p) == p

    state = {"a": {"pulls": 2, "successes": 1}, "b": {"pulls": 2, "successes": 2}}
    greedy = {"arms": ["a", "b"], "state": state, "strategy": "epsilon_greedy", "params": {"epsilon": p}}
    assert add("a unit at epsilon", "EXP-4", [HALF], **greedy)["reason"] == "exploit"
    assert add("a unit just under epsilon", "EXP-4", [HALF - 1], **greedy)["reason"] == "explore"
