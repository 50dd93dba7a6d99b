"""Cases that tell a draw, or a reading, from one that is nearly right."""

from support.forge import QUICKNET, commit, omit

from .book import filled, raw
from .bounds import spec
from .witness import DRAW


def books():
    return filled(
        ("draw-edges", "draws", of_draws),
        ("everyday-edges", "everyday", of_everyday),
        ("beacon-edges", "beacon", of_chains),
    )


def of_draws(book):
    brackets = ("[", 70)
    book.add(
        "brackets in three strings", "ENC-1", "canonical", raw('["', brackets, '","', brackets, '","', brackets, '"]')
    )
    book.add("a string of over a million brackets", "ENC-1", "canonical", raw('["', ("[", 1_100_000), '"]'))
    book.add("64 levels of objects", "ENC-1", "canonical", raw(('{"a":', 64), "1", ("}", 64)))
    arguments = [[0.7071067811865476 * 2**power] for power in range(-3, 4)]
    book.add("ln where its range is split", "ARI-3", "math", {"function": "ln", "arguments": arguments})
    book.draw("the summary of two values", "DRW-9", "sample", distribution="normal", n=2)
    book.draw(
        "a huge negative value", "DRW-9", "sample", distribution="uniform", params={"low": -1e300, "high": -1e299}, n=3
    )


def of_everyday(book):
    book.draw("keeping every die", "DIC-2", "dice", notation="4d6kh4")
    book.draw("the most dice in a term", "DIC-1", "dice", notation="1000d2")
    book.draw("a lottery of one number", "LOT-1", "lottery", min=7, max=7)
    crowd = list(range(18))
    for seed in "abcd":
        book.draw(
            f"a cycle that must close, {seed}",
            "MAT-3",
            "match",
            items=crowd,
            mode="cycle",
            apart=[crowd[:6], crowd[6:9]],
        )
    book.draw(
        "pairs with over half in one group",
        "MAT-1",
        "match",
        "invalid_argument",
        items=crowd,
        mode="pairs",
        apart=[crowd[:10]],
    )
    for name, given, is_forced in [
        ("only the greatest face succeeds", spec("dice", notation="d6>5"), False),
        ("only the least face succeeds", spec("dice", notation="d6<2"), False),
        ("half of the faces succeed", spec("dice", notation="d6>3"), False),
        ("one of two faces succeeds", spec("dice", notation="d2>1"), False),
        ("both of two faces succeed", spec("dice", notation="d2>0"), True),
        ("one positive weight of 3", spec("constrained", attributes={"x": {"a": 3, "b": 0}}), True),
        ("weights of 1 and 2", spec("constrained", attributes={"x": {"a": 1, "b": 2}}), False),
    ]:
        assert ("one_outcome" in book.add(name, "VRD-3", "inspect", commit(given))["warnings"]) == is_forced, name


def of_chains(book):
    for name, info in [
        ("a period as text", QUICKNET | {"period": "3"}),
        ("no key", omit(QUICKNET, "public_key")),
        ("a list", [QUICKNET]),
    ]:
        book.add(
            f"a chain's info with {name}", "BCN-1 VER-4", "verify", DRAW, "invalid_argument", {"beacon_chain": info}
        )
