"""Cases for batch, records and exchange."""

import json

from entropy_core.adapter import answer
from support.forge import NAMES, commit, receipt

from .book import Book
from .doubts import EVERYONE, FORCED, STEERED, spec
from .everyday import PEOPLE, households
from .verdicts import warns

D20 = spec("dice", notation="1d20")
PLAN = {"name": "plan", "one_of": {"free": 3, "pro": 1}}
NORMAL = {"distribution": "normal", "params": {"mean": 40, "sd": 12}}
LATER = {"name": "x", "distribution": "zipf"}


def books():
    batch, records, exchange = (Book(name, "plans") for name in ("batch", "fields", "exchange"))
    batch_outcomes(batch)
    batch_refusals(batch)
    batch_verdicts(batch)
    records_outcomes(records)
    records_refusals(records)
    records_verdicts(records)
    exchanges(exchange)
    readings(batch, records, exchange)
    return [batch, records, exchange]


def parts(*specs, **more):
    return [{"name": f"part {place}", "draw_spec": each, **more} for place, each in enumerate(specs)]


def batch_outcomes(book):
    every_kind = [
        {"operation": "bytes"},
        spec("shuffle", items=NAMES),
        spec("sample", distribution="normal"),
        spec("match", items=PEOPLE[:18]),
        spec("split", items=PEOPLE[:6], size=3, apart=households(2, 2)),
        spec("records", fields=[PLAN]),
        spec("exchange", items=NAMES),
    ]
    for name, given in [
        ("one part", parts(D20)),
        ("equal parts differ", parts(D20, D20, D20, repeat=2)),
        ("a repetition past 255", parts(spec("int", min=0, max=9), repeat=300)),
        ("parts of other kinds", parts(*every_kind, repeat=2)),
        ("the most work", parts(spec("match", items=PEOPLE[:10]), repeat=7799)),
    ]:
        book.draw(name, "BAT-1 BAT-2 BAT-3", "batch", parts=given)


def batch_refusals(book):
    hard = spec("split", items=PEOPLE[:20], size=5, apart=households(15, 4))
    for name, rules, error, given in [
        ("no parts", "BAT-1", "invalid_argument", []),
        ("a name twice", "BAT-1", "invalid_argument", parts(D20) * 2),
        ("a repeat of 0", "BAT-1", "invalid_argument", parts(D20, repeat=0)),
        ("a batch in a batch", "BAT-1", "invalid_argument", parts(spec("batch", parts=parts(D20)))),
        ("a fault in a part", "BAT-1", "invalid_argument", parts(D20, spec("int", min=2, max=1))),
        ("an unknown operation", "BAT-1", "invalid_argument", parts(spec("cards"))),
        ("a limit in a part", "BAT-1", "limit_exceeded", parts(spec("bytes", count=10**7), spec("cards"))),
        ("too many repetitions", "BAT-1", "limit_exceeded", parts(D20, spec("cards"), repeat=500_001)),
        ("too much to read", "BAT-3", "limit_exceeded", parts(spec("choose", items=[0] * 100), repeat=300_000)),
        ("too much work", "BAT-3", "limit_exceeded", parts(spec("match", items=PEOPLE[:10]), repeat=7800)),
        ("too many trials", "BAT-3", "limit_exceeded", parts(hard, spec("cards"), repeat=100)),
        ("past the worst case", "BAT-4", "limit_exceeded", parts(spec("bytes", count=17), repeat=121_574)),
    ]:
        book.draw(name, rules, "batch", error, parts=given)


def batch_verdicts(book):
    uneven = spec("choose", items=["a", "a", "b"], weights=[1, 2, 3])
    for name, given, warnings, doubts in [
        ("equal entries in different parts", parts(*[spec("shuffle", items=NAMES)] * 2), "", ""),
        ("the warnings of a part", parts(D20, uneven), "unequal_weights duplicate_entries", ""),
        ("one forced part", parts(D20, FORCED), "one_outcome unequal_weights", ""),
        ("one part that takes everyone", parts(D20, EVERYONE), "all_chosen", ""),
        ("every part forced", parts(EVERYONE, FORCED), "one_outcome unequal_weights", "one_outcome"),
        ("every part takes everyone", parts(EVERYONE, EVERYONE), "all_chosen", "all_chosen"),
        ("one steered part", parts(D20, STEERED), "", "order_matters"),
    ]:
        verdict = book.good(name, "BAT-5", receipt(commit(spec("batch", parts=given), description="Prizes: A; B; C")))
        assert (verdict["warnings"], verdict["doubts"]) == ([*warnings.split(), "list_not_compared"], doubts.split())

    fields = [PLAN, {"name": "age", "distribution": "normal"}]
    filled = [PLAN | {"exact": False}, fields[1] | {"params": {"mean": 0, "sd": 1}}]
    made = receipt(commit(spec("batch", parts=parts(spec("records", fields=fields)))))
    expected = spec("batch", parts=parts(spec("records", fields=filled, n=1), repeat=1))
    book.good("defaults inside a part", "BAT-1 FLD-1", made, {"draw_spec": expected})

    in_case = {"name": "y", "given": "plan", "cases": {"free": {"distribution": "zipf"}, "pro": {"uuid": True}}}
    for name, later in [
        ("a later operation in a part", spec("batch", parts=[7, *parts(D20, spec("cards"))])),
        ("a later distribution in a part", spec("batch", parts=parts(spec("sample", distribution="zipf")))),
        ("a later distribution in a field", spec("records", fields=[LATER])),
        ("a later distribution in a case", spec("records", fields=[PLAN, in_case])),
        ("a later field in a part", spec("batch", parts=parts(spec("records", fields=[LATER])))),
    ]:
        book.add(name, "BAT-6", "inspect", commit(later), "unsupported")
    nested = spec("batch", parts=parts(spec("batch", parts=parts(spec("cards")))))
    book.bad("a batch in a batch is not looked into", "BAT-6", "outcome", commit(nested), op="inspect")


def records_outcomes(book):
    for name, rules, n, kind in [
        ("a list", "FLD-2", 8, {"one_of": ["b", "a", "c"]}),
        ("weights in key order", "FLD-2", 12, {"one_of": {"\uff5e": 1, "\U0001f600": 2, "9": 0, "10": 4}}),
        ("weights as decimals", "FLD-2", 12, {"one_of": {"a": 0.1, "b": 0.25, "c": 20}}),
        ("weights far apart", "FLD-2", 3, {"one_of": {"a": 1e300, "b": 5e-324, "c": 2e300}}),
        ("exact shares", "FLD-2", 10, {"one_of": {"a": 0.8, "b": 0.1, "c": 0.1}, "exact": True}),
        ("exact shares that round", "FLD-2", 6, {"one_of": list("abcd"), "exact": True}),
        ("integers", "FLD-3", 8, {"min": -3, "max": 90}),
        ("the widest integers", "FLD-3", 4, {"min": 1 - 2**53, "max": 2**53 - 1, "unique": True}),
        ("every integer once", "FLD-3", 9, {"min": 1, "max": 9, "unique": True}),
        ("a leap day", "FLD-3", 3, {"from": "2000-02-28", "to": "2000-03-01", "unique": True}),
        ("no leap day", "FLD-3", 2, {"from": "1900-02-28", "to": "1900-03-01", "unique": True}),
        ("the first century", "FLD-3", 4, {"from": "0001-01-01", "to": "0099-12-31"}),
        ("every date", "FLD-3", 6, {"from": "0001-01-01", "to": "9999-12-31"}),
        ("strings", "FLD-3", 4, {"alphabet": "ABCDEFGHJKMNP23456789", "length": 20}),
        ("code points", "FLD-3", 9, {"alphabet": "a\U0001f600\n", "length": 2, "unique": True}),
        ("uuids", "FLD-3", 4, {"uuid": True}),
        ("unique uuids", "FLD-3", 3, {"uuid": True, "unique": True}),
        ("numbers", "FLD-4", 5, NORMAL),
        ("rounded and truncated", "FLD-4", 15, NORMAL | {"min": 18, "max": 45, "decimals": 0}),
        ("rounded before the bounds", "FLD-4", 12, {"distribution": "uniform", "min": 0.3, "max": 0.4, "decimals": 1}),
        ("negative numbers", "FLD-4", 12, {"distribution": "normal", "max": 0, "decimals": 1}),
        (
            "halves go up",
            "FLD-4",
            24,
            {"distribution": "uniform", "params": {"low": -(2**51) - 9, "high": -(2**51)}, "decimals": 0},
        ),
        ("too large to round", "FLD-4", 3, {"distribution": "normal", "params": {"sd": 1e300}, "decimals": 15}),
        ("a count with a bound", "FLD-4", 6, {"distribution": "poisson", "params": {"rate": 2}, "min": 1}),
        ("a far tail", "FLD-4 FLD-6", 3, {"distribution": "normal", "min": 2.7}),
    ]:
        book.draw(name, f"FLD-1 {rules}", "records", fields=[{"name": "x", **kind}], n=n)
    book.draw("no spare normal is passed on", "FLD-4", "records", fields=[NORMAL | {"name": each} for each in "ba"])
    book.draw(
        "awkward names", "FLD-1", "records", fields=[{"name": each, "uuid": True} for each in ("__proto__", "10", "9")]
    )
    cases = {
        "no": {"one_of": ["oslo", "bergen"], "exact": True},
        "se": {"one_of": ["lund"]},
        "dk": {"one_of": ["ry"], "exact": True},
    }
    by_city = {"oslo": NORMAL, "bergen": NORMAL, "lund": {"min": 1, "max": 11, "unique": True}, "ry": {"uuid": True}}
    fields = [
        {"name": "country", "one_of": {"se": 1, "no": 2, "dk": 0}},
        {"name": "city", "given": "country", "cases": cases},
        {"name": "x", "given": "city", "cases": by_city},
    ]
    book.draw("fields that depend on others", "FLD-5", "records", fields=fields, n=11)


def records_refusals(book):
    both = {"free": {"uuid": True}, "pro": {"uuid": True}}
    for name, rules, kind in [
        ("no kind", "FLD-1", {}),
        ("two kinds", "FLD-1", {"one_of": ["a"], "min": 1, "max": 2}),
        ("half a kind", "FLD-1", {"min": 1}),
        ("an unknown member", "FLD-1", {"uuid": True, "version": 7}),
        ("a uuid that is false", "FLD-1", {"uuid": False}),
        ("a unique number", "FLD-1", NORMAL | {"unique": False}),
        ("a name twice", "FLD-1", PLAN),
        ("a value that is no string", "FLD-2", {"one_of": [1, 2]}),
        ("a value twice", "FLD-2", {"one_of": ["a", "a"]}),
        ("no weight", "FLD-2", {"one_of": {"a": 0}}),
        ("a fraction as a bound", "FLD-3", {"min": 0.5, "max": 2}),
        ("a bound of 2 to the 53", "FLD-3", {"min": 0, "max": 2**53}),
        ("integers out of order", "FLD-3", {"min": 2, "max": 1}),
        ("no such day", "FLD-3", {"from": "2100-02-29", "to": "2101-01-01"}),
        ("the year 0", "FLD-3", {"from": "0000-12-31", "to": "2001-01-01"}),
        ("dates out of order", "FLD-3", {"from": "2001-01-02", "to": "2001-01-01"}),
        ("a letter twice", "FLD-3", {"alphabet": "a-z0-9", "length": 2}),
        ("too few to be unique", "FLD-3", {"alphabet": "ab", "length": 2, "unique": True}),
        ("an unknown distribution", "FLD-4", LATER),
        ("a missing parameter", "FLD-4", {"distribution": "poisson"}),
        ("parameters out of order", "FLD-4", {"distribution": "uniform", "params": {"low": 2}}),
        ("bounds out of order", "FLD-4", NORMAL | {"min": 2, "max": 1}),
        ("given itself", "FLD-5", {"given": "x", "cases": both}),
        ("given no category", "FLD-5", {"given": "id", "cases": both}),
        ("a missing case", "FLD-5", {"given": "plan", "cases": {"free": {"uuid": True}}}),
        ("a stray case", "FLD-5", {"given": "plan", "cases": both | {"team": {"uuid": True}}}),
        ("a case with a name", "FLD-5", {"given": "plan", "cases": both | {"pro": PLAN}}),
        ("a dependent case", "FLD-5", {"given": "plan", "cases": both | {"pro": {"given": "plan", "cases": both}}}),
    ]:
        fields = [PLAN, {"name": "id", "uuid": True}, {"name": "x", **kind}]
        book.draw(name, rules, "records", "invalid_argument", fields=fields, n=5)
    tail = {"distribution": "normal", "min": 2.7}
    for name, rules, n, kinds in [
        ("too many cells", "FLD-1", 500_001, [{"uuid": True}, {}]),
        ("a trial that fails", "FLD-4", 1, [tail | {"min": 3.3}, {}]),
        ("too many tries", "FLD-6", 1, [tail] * 40),
        ("too much work", "FLD-6", 100_000, [tail]),
        ("past the worst case", "FLD-6", 129_056, [{"alphabet": "a\u00e9", "length": 256}]),
    ]:
        fields = [{"name": str(place), **kind} for place, kind in enumerate(kinds)]
        book.draw(name, rules, "records", "limit_exceeded", fields=fields, n=n)


def records_verdicts(book):
    settled = {"name": "plan", "one_of": {"free": 0, "pro": 1}}
    fixed = [
        {"name": "a", "min": 3, "max": 3},
        {"name": "b", "alphabet": "a", "length": 3},
        {"name": "c", "distribution": "normal", "decimals": 0, "min": 0, "max": 0},
        {"name": "d", "distribution": "bernoulli", "params": {"p": 1}},
    ]
    cases = {"free": {"uuid": True}, "pro": {"from": "2027-01-01", "to": "2027-01-01"}}
    warns(book, "every field fixed", "FLD-7", "one_outcome", "records", fields=fixed)
    warns(book, "one field free", "FLD-7", "unequal_weights", "records", fields=[*fixed, PLAN])
    fields = [settled, {"name": "x", "given": "plan", "cases": cases}]
    warns(book, "a free case that cannot come", "FLD-7", "one_outcome unequal_weights", "records", fields=fields)


def exchanges(book):
    crowd = list(range(300))
    for name, rules, params in [
        ("two people", "EXC-3", {"items": NAMES[:2]}),
        ("no rules", "EXC-1 EXC-3", {"items": PEOPLE[:7]}),
        ("two families of nine", "EXC-2 EXC-3", {"items": PEOPLE[:18], "apart": households(18, 9)}),
        ("ten departments of ten", "EXC-2", {"items": crowd[:100], "apart": [crowd[at:100:10] for at in range(10)]}),
        ("the most items", "EXC-1 EXC-2", {"items": crowd, "apart": [crowd[:150], crowd[150:290]]}),
        (
            "the largest list comes first",
            "EXC-1",
            {"items": crowd[:9], "apart": [[8, 1, 1, 1, 1], [], [7, 0], [5, 2, 3]]},
        ),
        ("lists that overlap", "EXC-1 EXC-3", {"items": crowd[:9], "apart": [[0, 1, 2], [2, 3, 4, 5], [3, 4], [0, 8]]}),
        (
            "forbid",
            "EXC-3 EXC-4",
            {"items": crowd[:18], "apart": [crowd[:9], crowd[9:18]], "forbid": [[n, (n + 9) % 18] for n in range(18)]},
        ),
    ]:
        book.draw(name, rules, "exchange", **params)
    only_to_first = [[giver, receiver] for giver in (1, 2) for receiver in (1, 2, 3)]
    for name, rules, error, params in [
        ("one item", "EXC-1", "invalid_argument", {"items": ["a"]}),
        ("a mode", "EXC-1", "invalid_argument", {"items": NAMES, "mode": "gifts"}),
        ("an item twice", "EXC-1", "invalid_argument", {"items": ["a", "b", "a"]}),
        ("a family of more than half", "EXC-1", "invalid_argument", {"items": crowd[:9], "apart": [crowd[:5]]}),
        ("too many items", "EXC-1", "limit_exceeded", {"items": [*crowd, 0]}),
        ("no arrangement", "EXC-4", "limit_exceeded", {"items": crowd[:4], "forbid": only_to_first}),
    ]:
        book.draw(name, rules, "exchange", error, **params)
    warns(book, "one arrangement", "EXC-5", "one_outcome", "exchange", items=crowd[:3], forbid=[[0, 1]])
    warns(book, "a forced gift and a free one", "EXC-5", "", "exchange", items=crowd[:4], forbid=[[0, 1], [0, 2]])
    book.draw(
        "its work in a batch",
        "EXC-5",
        "batch",
        "limit_exceeded",
        parts=parts(spec("exchange", items=crowd[:100]), repeat=320),
    )


def readings(batch, records, exchange):
    """Each of these tells one reading of a rule from another that is nearly as natural."""
    tail = {"distribution": "normal", "min": 3.3}
    for name, rules, error, kind in [
        ("weights are not reduced", "FLD-2", None, {"one_of": {"a": 50, "b": 50}}),
        ("nor are exact ones", "FLD-2", None, {"one_of": {"a": 1.5, "b": 4.5, "c": 3}, "exact": True}),
        ("a weight of 0 is shuffled too", "FLD-2", None, {"one_of": {"a": 1, "b": 0, "c": 1}, "exact": True}),
        ("a missing case before a trial", "FLD-5", "invalid_argument", {"given": "plan", "cases": {"free": tail}}),
        (
            "a trial before the next case",
            "FLD-5",
            "limit_exceeded",
            {"given": "plan", "cases": {"free": tail, "pro": {}}},
        ),
    ]:
        records.draw(name, rules, "records", error, fields=[PLAN, {"name": "x", **kind}], n=19)
    for place, least in enumerate([2.86, 2.87, 2.88, 2.89, 2.9, 2.91]):
        fields = [{"name": "x", "distribution": "normal", "min": least}]
        error = (
            answer("random", json.dumps(spec("records", fields=fields) | {"seed": "s"}).encode())
            .get("error", {})
            .get("code")
        )
        records.draw(f"a trial near its limit {place}", "FLD-4", "records", error, fields=fields)
    exchange.draw("a list of one is a block", "EXC-1", "exchange", items=PEOPLE[:6], apart=[[PEOPLE[4]]])
    halves = spec("split", n=9, groups={"a": 1.5, "b": 4.5}, strata=list("aabbbcccc"))
    batch.draw("ratios are not reduced", "SPL-1", "batch", parts=parts(halves, repeat=8))
    easy = spec("split", items=list(range(1984)), size=992, apart=[])
    batch.draw("every try counts in full", "BAT-3", "batch", "limit_exceeded", parts=parts(easy, repeat=1000))
    bounded = spec("records", fields=[{"name": "x", "distribution": "uniform", "min": 0}], n=1000)
    batch.draw(
        "the work of records",
        "BAT-3 FLD-6",
        "batch",
        "limit_exceeded",
        parts=parts(bounded, spec("cards"), repeat=2000),
    )
