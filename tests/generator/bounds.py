"""Each operation's worst case and work, to the unit: a batch that is filled to its limit, and then one past it."""

from entropy_core.draws.spec import DrawSpec
from support.forge import commit

from .book import Book, raw

MOST_BYTES, MOST_WORK, MOST_READ = 8 << 20, 2_000_000, 64 << 20
ABC = ["a", "bb", "c\n"]  # s is 4, 5 and 6, and that of the list is 17
WEIGHTS = {"x": {"a": 1, "bbb": 0}, "y": {"c": 2}}  # s is 34, and that of the widest record is 20


def spec(operation, **params):
    return {"operation": operation, "params": params}


def batch(*parts):
    """Each part is its name, its spec and any repeat."""
    return spec("batch", parts=[dict(zip(("name", "draw_spec", "repeat"), part, strict=False)) for part in parts])


def field(**kind):
    return spec("records", n=3, fields=[{"name": "f", **kind}])


def books():
    book = Book("bounds", "plans")

    def at_the_limit(name, rules, make):
        """`make(0)` is accepted, and `make(1)` is not. Inspecting accepts a spec without drawing it."""
        assert book.add(f"{name} at the limit", rules, "inspect", commit(make(0)))["valid"], name
        book.add(f"{name} past the limit", rules, "random", make(1) | {"seed": "s"}, "limit_exceeded")

    worst_cases(at_the_limit)
    work(at_the_limit)
    others(book, at_the_limit)
    return [book]


def worst_cases(at_the_limit):
    for name, rules, part, worst in [
        ("shuffle", "", spec("shuffle", items=ABC), 17 + 7 * 3),
        ("sample", "", spec("sample", distribution="normal", n=3), 26 * 3),
        ("constrained", "", spec("constrained", attributes=WEIGHTS, n=3), 3 * 20 + 2 * 34 + 33 * 3),
        ("quota", "QUO-2", spec("quota", attributes=WEIGHTS, n=3), 3 * 20 + 2 * 34 + 33 * 3),
        ("lottery", "LOT-4", spec("lottery", min=1, max=9, k=2, alternates=1), 18 * 3),
        ("assign", "ASG-7", spec("assign", n=5, groups=ABC), 5 * 6 + 15 + 8 * 3),
        ("split", "SPL-5", spec("split", n=5, groups=ABC), 5 * 6 + 15 + 8 * 3),
        ("match", "MAT-6", spec("match", items=ABC), 2 * 17 + 2 * 3),
        ("exchange", "EXC-5", spec("exchange", items=ABC), 2 * 17 + 2 * 3),
        ("an integer field", "FLD-6", field(min=1, max=2), 3 * (2 + 4 + 26)),
        ("a string with an escape", "FLD-6", field(alphabet="\U0001f600\u0001", length=2), 3 * (2 + 4 + 15)),
        ("a category with an escape", "FLD-6", field(one_of=["abc", '""']), 3 * (2 + 4 + 7)),
    ]:

        def filled(more, part=part, worst=worst):
            # The first filler takes 4 + 4 * (32 + 2,000,003), and the second 32 + 3 + 2 * count and its name.
            left = MOST_BYTES + more - (4 + 32 + worst) - (4 + 4 * 2_000_035) - 35
            last = "c" * (1 + left % 2), spec("bytes", count=(left - 4) // 2)
            return batch(("a", part), ("b", spec("bytes", count=1_000_000), 4), last)

        at_the_limit(f"the worst case of {name}", f"LIM-3 BAT-4 {rules}", filled)


def work(at_the_limit):
    """The length of a trial is the reference's own, and the second implementation confirms it."""
    crowd = list(range(20))
    for name, rules, part, units in [
        ("an operation with none", "", spec("bytes"), 0),
        ("assign", "", spec("assign", n=5, groups=ABC, strata=[1, 1, 2, 2, 2]), 5 + 8 * 2 * 3),
        ("a match of 16", "", spec("match", items=crowd[:16]), 16 * 2**15),
        ("a match of 20", "MAT-4", spec("match", items=crowd, apart=[crowd[:3]]), None),
        ("a cycle of 20", "MAT-4", spec("match", items=crowd, mode="cycle", apart=[crowd[:5]]), None),
        ("a split with apart", "SPL-4", spec("split", items=crowd, size=5, apart=[crowd[:3]]), None),
        ("an exchange", "EXC-5", spec("exchange", items=crowd, apart=[crowd[:3]], forbid=[[5, 6], [7, 8]]), None),
        ("a number with a bound", "FLD-6", field(distribution="normal", params={"sd": 2}, min=1), None),
        ("a field with no trial", "FLD-6", field(min=1, max=2), 0),
    ]:
        own = DrawSpec.read(part).operation.work if units is None else units

        def filled(more, part=part, own=own):
            # An `assign` of n into two groups takes n + 16.
            left = MOST_WORK + more - own - 2 * 16
            halves = left // 2, left - left // 2
            return batch(
                ("a", part),
                *((name, spec("assign", n=n, groups=["x", "y"])) for name, n in zip("bc", halves, strict=True)),
            )

        at_the_limit(f"the work of {name}", f"BAT-3 {rules}", filled)


def others(book, at_the_limit):
    def of_4096_bytes(more):
        """Filling it would add `k` and `alternates`."""
        runs = [[1, 1]] * 670
        padding = 4096 + more - len(DrawSpec.read(spec("lottery", min=1, max=670, weights=runs)).canonical)
        return batch(("a", spec("lottery", min=1, max=670, weights=[[1, 10**padding], *runs[1:]]), MOST_READ // 4096))

    at_the_limit("the size of the parts as given", "BAT-3", of_4096_bytes)

    def with_20_tries(more):
        """Its allowance is floor(1,000,000 / (n + 8 * 80 * 78)), and every try succeeds."""
        n = 80 + more
        return spec(
            "split",
            items=list(range(n)),
            groups=list(map(str, range(78))),
            strata=[at % 80 for at in range(n)],
            apart=[],
        )

    at_the_limit("a trial that needs its whole allowance", "SPL-4", with_20_tries)

    twice = batch(("a", spec("bytes"), 999_999), ("a", spec("bytes")))
    book.add("a million repetitions and one name twice", "BAT-1", "random", twice | {"seed": "s"}, "invalid_argument")

    never = {"distribution": "uniform", "min": 2}
    for name, cases, error in [
        ("a failed trial before a wrong form", {"a": never, "b": {"min": 1}}, "limit_exceeded"),
        ("a wrong form before a failed trial", {"a": {"min": 1}, "b": never}, "invalid_argument"),
    ]:
        fields = [{"name": "x", "one_of": ["b", "a"]}, {"name": "y", "given": "x", "cases": cases}]
        book.draw(name, "FLD-1 FLD-5", "records", error, fields=fields)
    wide = {"distribution": "uniform", "params": {"low": 4.6e13, "high": 9e13}, "decimals": 2}
    book.draw("rounding from 2^52 up", "FLD-4", "records", n=100, fields=[{"name": "x", **wide}])

    for name, group, error in (
        ("100000 names in rules", '"a","b"', None),
        ("100001 names in rules", '"a","b","a"', "limit_exceeded"),
    ):
        start = f'{{"operation":"match","seed":"s","params":{{"items":["a","b","c","d"],"apart":[[{group}]],"forbid":['
        book.add(name, "MAT-6", "random", raw(start, ('["a","c"],', 49_998), '["a","c"]]}}'), error)
