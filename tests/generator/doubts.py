"""Cases for doubts and notices."""

from support.codes import code_of
from support.forge import NAMES, commit, receipt
from support.trees import Sealed, proof, ticket

from . import histories, tickets, witness
from .book import Book
from .receipts import PLAIN, TOPIC, id_of
from .verdicts import TRUSTED


def spec(operation, **params):
    return {"operation": operation, "params": params}


FORCED = spec("choose", items=NAMES[:2], weights=[1, 0])
EVERYONE = spec("choose", items=NAMES[:3], k=3)
STEERED = spec("assign", items=NAMES, groups=["a", "b"], strata=list("abcd"))


def books():
    book = Book("doubts", "doubts")
    on_specs(book)
    on_phrases(book)
    on_documents(book)
    notices(book)
    return [book]


def in_strata(sizes, ratios, **more):
    labels = [stratum for stratum, size in enumerate(sizes) for _ in range(size)]
    return spec("assign", n=len(labels), groups=dict(zip("abcd", ratios, strict=False)), strata=labels, **more)


def on_specs(book):
    for name, rules, drawn, description, doubts in [
        ("none", "DBT-1", spec("choose", items=NAMES), "", ""),
        ("one outcome", "DBT-1 DBT-4", FORCED, "", "one_outcome"),
        ("one outcome and not all chosen", "DBT-1", spec("choose", items=["a"]), "", "one_outcome"),
        ("all chosen", "DBT-1", EVERYONE, "", "all_chosen"),
        ("all chosen for different prizes", "DBT-1", EVERYONE, "Prizes: Gold; Mug x2", ""),
        ("all chosen for one prize", "DBT-1", EVERYONE, "Prizes: Mug; Mug x2", "all_chosen"),
        ("all chosen with too few prizes", "DBT-1", EVERYONE, "Prizes: Gold; Mug", "all_chosen"),
        ("a whole lottery for prizes", "DBT-1", spec("lottery", min=1, max=2, k=2), "Prizes: Gold; Mug", ""),
        ("four strata of one", "DBT-2", STEERED, "", "order_matters"),
        ("three uneven strata", "DBT-2", in_strata([3, 2, 3, 1], [1, 1]), "", "order_matters"),
        ("two uneven strata", "DBT-2", in_strata([3, 2, 3, 4], [1, 1]), "", ""),
        ("ratios that are not reduced", "DBT-2", in_strata([2, 2, 2], [3, 3]), "", ""),
        ("uneven for one ratio alone", "DBT-2", in_strata([2, 2, 2], [2, 1, 1]), "", "order_matters"),
        ("two and four unequal groups", "DBT-2", in_strata([1, 1], [1, 1, 1, 2]), "", "order_matters"),
        ("two and four equal groups", "DBT-2", in_strata([1, 1], [2, 2, 2, 2]), "", ""),
        ("two and three unequal groups", "DBT-2", in_strata([1, 1], [1, 2, 3]), "", ""),
        ("one and four unequal groups", "DBT-2", in_strata([1, 5], [1, 1, 1, 2]), "", ""),
        ("blocks", "DBT-2", in_strata([3, 3, 3], [1, 1], block_sizes=[2]), "", ""),
    ]:
        given = receipt(commit(drawn, topic=TOPIC, description=description))
        assert book.good(name, rules, given, TRUSTED, "fair", "topic")["doubts"] == doubts.split(), name
    assert book.add("an inspection", "DBT-1", "inspect", commit(STEERED))["doubts"] == ["order_matters"]
    assert book.add("none when invalid", "DBT-1", "verify", receipt(commit(FORCED)), expect=TRUSTED)["doubts"] == []


def on_phrases(book):
    waiting = commit(await_challenge=True)
    for name, phrase, doubts in [
        ("a phrase of five", "otter", ["short_phrase"]),
        ("a phrase of six", "otters", []),
        ("five code points in ten code units", "\U0001f600" * 5, ["short_phrase"]),
    ]:
        expect = {"commitment_id": waiting["commitment_id"], "challenge": phrase}
        verdict = book.good(name, "DBT-1", receipt(waiting, challenge=phrase), expect, "fair", "challenge")
        assert verdict["doubts"] == doubts, name
    both = receipt(commit(FORCED, await_challenge=True), challenge="ok")
    assert book.good("two doubts and no route", "DBT-1", both)["doubts"] == ["one_outcome", "short_phrase"]
    assert book.add("no phrase yet", "DBT-1", "inspect", waiting, expect={"challenge": "ok"})["doubts"] == []


def on_documents(book):
    roll, history = histories.roll, histories.history
    for name, given, doubts in [
        ("one forced attempt of two", history(roll(1, FORCED), roll(2)), ""),
        (
            "every attempt forced",
            history(roll(1, EVERYONE), histories.unrevealed(roll(2, FORCED))),
            "one_outcome all_chosen",
        ),
        ("one steered attempt of three", history(roll(1), roll(2, STEERED), roll(3, FORCED)), "order_matters"),
    ]:
        assert book.add(name, "DBT-3", "verify", given, expect=histories.TRUSTED)["doubts"] == doubts.split(), name
    forced = witness.drawn(spec=FORCED)
    witnessed = proof(forced, witness.among_others(forced), witness.BOTH)
    assert book.good("a proof", "DBT-1", witnessed, witness.EXPECT, "fair", "witness")["doubts"] == ["one_outcome"]
    sealed = Sealed(["ann", "bob", "cy", "dee"], [0, 1, 1, 1])
    drawn = tickets.drawn("", **sealed.params, alternates=0)
    verdict = book.add("a ticket with no chance", "DBT-1", "verify", ticket(drawn, sealed.stub(1)))
    assert verdict["doubts"] == ["all_chosen", "no_chance"]


def notices(book):
    told = {"notices": ["This draw is fair."]}
    brief = {"commitment_id": id_of(PLAIN), "code": code_of(PLAIN)}
    for name, given in [
        ("a brief result", brief),
        ("a history", histories.history(histories.A)),
        ("a proof", witness.PROOF),
    ]:
        verdict = book.add(f"notices in {name}", "DBT-5", "verify", given | told)
        assert verdict["valid"]
    book.add("notices that are not a list", "DBT-5", "verify", brief | {"notices": "fair"}, "unreadable")
    book.add("notices beside a receipt", "DBT-5", "verify", PLAIN | told, "unreadable")
