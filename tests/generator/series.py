"""Cases for deals, series and asked draws."""

from support.forge import KEY, commit, outcome, receipt, sha

from .book import Book, raw
from .histories import TRUSTED, history, roll, unrevealed
from .recovery import REQUEST, USUAL, derive

ABC, ARMS = ["a", "b", "c"], ["drug", "drug", "placebo"]


def books():
    book = Book("series", "series")
    for cases in deals, refusals, limits, chances, histories, expectations, participants:
        cases(book)
    return [book, asking()]


def state(out="", last=""):
    return {"out": list(out), "last": list(last)}


def spec(**params):
    return {"operation": "deal", "params": params}


def deals(book):
    def deal(name, rules, **params):
        return book.draw(name, f"{rules} DEA-6", "deal", **params)

    deal("a whole deck", "DEA-3", items=list("abcdefgh"), k=8)
    deal("numbers", "DEA-1 DEA-3", n=75, k=5, state=state([3, 75, 1]))
    deal("copies stand in a row", "DEA-2", items=ABC, copies=3, k=9)
    deal("the first equal value is removed", "DEA-2", items=list("abacad"), k=4, state=state("aa"))
    deal("a deck ignores last", "DEA-3", items=ABC, k=3, state=state("", "ab"))
    assert deal("values that left the list stay out", "DEA-2", items=ABC, state=state("zabb"))["items"] == ["c"]
    odd = [1, "1", True, {"a": 1, "b": 2}, [1], None]
    assert deal("equal by value", "DEA-2", items=odd, state=state([1.0, {"b": 2, "a": 1}, [1], None, "1"]))[
        "items"
    ] == [True]
    deal("a long deck", "DEA-3", n=20_000, k=3000, state=state(range(1, 20_000, 7)))
    for name, k, before, dealt, out in [
        ("ends its round", 1, state("ab", "b"), "c", ""),
        ("avoids the last deal", 1, state("", "ab"), "c", "c"),
        ("repeats only if it must", 1, state("ab", "c"), "c", ""),
        ("settles before its first pick", 1, state("abcz", "ac"), "b", "b"),
        ("drops those who left at the end of a round", 1, state("zab"), "c", ""),
        ("keeps those who left until then", 1, state("za", "b"), "c", "zac"),
        ("deals nobody twice across rounds", 3, state("ab", "b"), "cab", "ab"),
    ]:
        result = deal(f"a rota {name}", "DEA-4", items=ABC, mode="rota", k=k, state=before)
        assert (result["items"], result["state"]) == (list(dealt), state(out, dealt)), name
    deal(
        "a rota with a choice at each pick", "DEA-4", n=12, mode="rota", k=9, copies=1, state=state(range(1, 8), [7, 9])
    )
    for copies in 1, 2, 3:
        deal(f"a trial in {copies} copies", "DEA-5", items=ARMS, mode="trial", copies=copies, k=40)
    deal(
        "a trial settles every whole set first",
        "DEA-5",
        items=ABC,
        mode="trial",
        copies=2,
        k=2,
        state=state("zabacbcab"),
    )
    result = deal(
        "a set returns with its earliest values", "DEA-5", items=list("ab"), mode="trial", copies=2, state=state("aza")
    )
    assert result["state"] == state("za", "b")


def refusals(book):
    for name, params in [
        ("no list", {}),
        ("items and n", {"items": ABC, "n": 3}),
        ("an empty list", {"items": []}),
        ("a k of 0", {"n": 3, "k": 0}),
        ("no copies", {"n": 3, "copies": 0}),
        ("more than is left", {"items": ABC, "k": 3, "state": state("a")}),
        ("a rota with a duplicate", {"items": [1, 1.0, 2], "mode": "rota"}),
        ("a rota with copies", {"items": ABC, "mode": "rota", "copies": 2}),
        ("a rota of more than its list", {"items": ABC, "mode": "rota", "k": 4}),
        ("a trial that names no copies", {"items": ARMS, "mode": "trial"}),
        ("half a state", {"n": 3, "state": {"out": []}}),
        ("another mode", {"n": 3, "mode": "shoe"}),
    ]:
        book.draw(name, "DEA-1", "deal", "invalid_argument", **params)
    book.draw("in a batch", "DEA-1", "batch", "invalid_argument", parts=[{"name": "a", "draw_spec": spec(n=3)}])


def limits(book):
    for name, error, params in [
        ("the most cards", None, {"n": 2, "copies": 100_000}),
        ("one card too many", "limit_exceeded", {"n": 3, "copies": 66_667}),
        ("too great a k", "limit_exceeded", {"n": 3, "k": 200_001}),
        ("a limit before both lists", "limit_exceeded", {"n": 200_001, "items": ABC}),
        ("the most work", None, {"n": 2, "mode": "trial", "copies": 3, "k": 625, "state": state([1], [0] * 968)}),
        ("one unit of work too many", "limit_exceeded", {"n": 9800, "mode": "rota", "k": 101}),
        ("too much work", "limit_exceeded", {"n": 9896, "mode": "rota", "k": 100, "state": state([1, 2, 3], [4, 5])}),
        ("too much work in copies", "limit_exceeded", {"n": 2, "mode": "trial", "copies": 100_000, "k": 5}),
    ]:
        book.draw(name, "DEA-1", "deal", error, **params)
    start = '{"seed": "s", "operation": "deal", "params": {'
    for name in "out", "last":
        other = "last" if name == "out" else "out"
        text = raw(f'{start}"n": 1, "state": {{"{other}": [], "{name}": [0', (",0", 200_000), "]}}}")
        book.add(f"too long a {name}", "DEA-1", "random", text, "limit_exceeded")
    for name, extra, error in ("the most bytes", 0, "invalid_argument"), ("a byte too many", 1, "limit_exceeded"):
        text = raw(f'{start}"k": 2, "items": ["', ("x", (16 << 20) - 26 + extra), '"]}}')
        book.add(name, "DEA-1", "random", text, error)
    for name, k, error in ("the worst case", 22, "limit_exceeded"), ("just under the worst case", 21, None):
        text = raw(
            f'{start}"k": {k}, "copies": 30, "state": {{"last": [], "out": []}}, "items": ["', ("x", 1_016_798), '"]}}'
        )
        book.add(name, "DEA-6", "random", text, error)


def chances(book):
    for name, params, warnings in [
        ("a fresh deck", {"items": ABC}, ""),
        ("the last card", {"items": ABC, "state": state("ab")}, "one_outcome"),
        ("equal cards", {"items": ABC, "copies": 2, "state": state("aabb")}, "one_outcome"),
        ("the last two cards", {"items": ABC, "k": 2, "state": state("a")}, "all_chosen"),
        ("the end of a round", {"items": ABC, "mode": "rota", "state": state("ab")}, "one_outcome"),
        ("the last two of a round", {"items": ABC, "mode": "rota", "k": 2, "state": state("a")}, "all_chosen"),
        ("all of a rota", {"items": ABC, "mode": "rota", "k": 3, "state": state("a")}, "all_chosen"),
        ("one forced pick of two", {"items": ABC, "mode": "rota", "k": 2, "state": state("ab")}, ""),
        ("two forced picks", {"items": ABC, "mode": "rota", "k": 2, "state": state("ab", "b")}, "one_outcome"),
        (
            "a forced arm",
            {"items": ARMS, "mode": "trial", "copies": 1, "state": state(["placebo"])},
            "one_outcome duplicate_entries",
        ),
        ("a whole set of arms", {"items": ABC, "mode": "trial", "copies": 1, "k": 3}, ""),
    ]:
        verdict = book.add(f"chances of {name}", "DEA-6", "verify", roll(1, spec(**params)))
        assert verdict["warnings"] == [*warnings.split(), "list_not_compared"], name
    assert book.add("an inspection", "DEA-6", "inspect", roll(2, spec(n=1))["commitment"])["doubts"] == ["one_outcome"]


def series(*steps):
    """Each step has the parameters of a deal, and any `fields` of its commitment. It gets the last outcome's state."""
    attempts, before = [], state()
    for number, step in enumerate(steps, 1):
        params = {"items": list("abcdef"), "state": before} | step
        fields = params.pop("fields", {})
        drawn = spec(**{name: value for name, value in params.items() if value is not None})
        attempts.append(roll(number, drawn, **fields))
        before = outcome(drawn, sha(f"roll {number}"))["state"]
    return attempts


def histories(book):
    whole, trial = series({}, {"k": 2}, {}), {"items": ARMS, "mode": "trial", "copies": 3}
    after_two = whole[1]["reveal"]["outcome"]["state"]
    for name, attempts, broken_at, changes in [
        ("a whole series", whole, None, []),
        ("a state that is left out at first", series({"state": None}, {}), None, []),
        ("a list in another order", series({}, {"items": list("fedcba")}), None, []),
        ("n and the same numbers", series({"items": None, "n": 3}, {"items": [3, 2, 1]}), None, []),
        ("a whole trial", series(trial, trial | {"items": ARMS[::-1]}, trial), None, []),
        ("a first state that is invented", series({"state": state("a")}, {}), 1, []),
        ("a first state with a last deal", series({"state": state("", "a")}), 1, []),
        ("a dropped state", series({}, {}, {"state": None}), 3, []),
        (
            "a state in another order",
            series({}, {"k": 2}, {"state": after_two | {"out": after_two["out"][::-1]}}),
            3,
            [],
        ),
        ("a state with another last deal", series({}, {"k": 2}, {"state": after_two | {"last": []}}), 3, []),
        ("a change of mode", series({}, {"mode": "rota"}, {}), 2, []),
        ("other copies", series({}, {"copies": 2}), 2, []),
        ("a caller's seed", series({}, {"fields": {"seed_source": "caller"}}), 2, []),
        ("a deal that is not revealed", [*whole[:2], unrevealed(whole[2])], 3, []),
        ("a roll among the deals", [whole[0], roll(2), whole[2]], 2, []),
        ("a roll before the deals", [roll(1), whole[1]], 1, []),
        ("a challenge draw", [_challenged()], 1, []),
        ("a card that leaves", series({}, {"items": list("bcdef")}), None, [(2, "", "a")]),
        (
            "two changes",
            series({}, {"items": list("azbcdef")}, {"items": list("yaabcd")}),
            None,
            [(2, "z", ""), (3, "ya", "zef")],
        ),
        ("other arms", series(trial, trial | {"items": ["drug", "placebo"]}), 2, [(2, "", ["drug"])]),
    ]:
        verdict = book.add(name, "SER-1 SER-2 SER-4 SER-5", "verify", history(*attempts), expect=TRUSTED)
        listed = [{"attempt": at, "joined": list(joined), "left": list(left)} for at, joined, left in changes]
        assert verdict["series"] == {"broken_at": broken_at, "changes": listed}, name
        assert verdict["doubts"] == ["series_broken"] * bool(broken_at) + ["list_changed"] * bool(changes), name
    forced = history(*series({"items": ["a"], "state": state("z")}))
    assert book.add("its doubts come last", "SER-5", "verify", forced)["doubts"] == ["one_outcome", "series_broken"]
    assert book.add("none when invalid", "SER-4", "verify", history(whole[0], whole[2]))["doubts"] == []


def _challenged():
    waiting = commit(spec(n=3), await_challenge=True, topic={"name": TRUSTED["topic"], "attempt": 1})
    return receipt(waiting, challenge="amber otter")


def expectations(book):
    whole, letters = series({}, {"items": list("abcde")}), list("fedcba")
    for name, given, expected, holds in [
        ("the expected series", history(*whole), spec(items=letters, k=3, state=state("a")), True),
        ("another list than expected", history(*whole), spec(items=letters[1:]), False),
        ("a longer list than expected", history(*whole), spec(items=[*letters, "a"]), False),
        ("another mode than expected", history(*whole), spec(items=letters, mode="rota"), False),
        ("other copies than expected", history(*whole), spec(items=letters, copies=2), False),
        ("a roll where a series is expected", history(roll(1), whole[1]), spec(items=list("abcde")), False),
        ("a receipt where a series is expected", whole[0], spec(items=letters), False),
    ]:
        verdict = book.add(name, "SER-6", "verify", given, expect={"series": expected})
        assert verdict["checks"]["expectations_met"] is holds, name
    both = {"series": spec(items=letters), "commitment_id": whole[1]["commitment"]["commitment_id"]}
    assert book.add("a series and an id", "SER-6", "verify", history(*whole), expect=both)["valid"]
    for name, expected in ("is no deal", {"operation": "bytes"}), ("is refused", spec(n=1, k=2)):
        book.add(
            f"an expected series that {name}",
            "SER-6",
            "verify",
            history(*whole),
            "invalid_argument",
            {"series": expected},
        )


def participants(book):
    for name, description, code in (
        ("a code", "p017", "p017"),
        ("a code respelt", " P 017", "p017"),
        ("an accent", "\u00c9A\t", "\u00c9a\t"),
    ):
        given = {"private_key": bytes(KEY).hex(), "operation": "participant", "topic": "t", "description": description}
        digits, uuid = derive("participant", ["t", code]), book.add(name, "SER-3", "derive", given)["attestation_id"]
        assert uuid.replace("-", "") == f"{digits[:12]}8{digits[13:16]}8{digits[17:32]}"


def asking():
    book = Book("asking", "asking")
    for name, changes in [
        ("an asked draw", {}),
        ("under a topic", {"topic": "hr/draw-1"}),
        ("a request id and a caller change nothing", {"caller": "hr", "request_id": REQUEST[:8]}),
    ]:
        given = USUAL | {"operation": "ask"} | changes
        seed = book.add(name, "ASK-1 ASK-2 ASK-3", "derive", given)["seed"]
        assert seed == derive("asked-seed", [given["nonce"], given["topic"]])
    given = {"private_key": bytes(KEY).hex(), "operation": "form"}
    assert book.add("the key of a form", "ASK-4", "derive", given)["key"] == derive("form-key", [])
    return book
