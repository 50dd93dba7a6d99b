"""A series of deals, which the issuer remembers: on each store, and through a remote issuer."""

import csv
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp import Issuer, specs
from entropy_mcp.issuer import series
from support.clients import Stdio, cli, cli_json, http_server, process, refusal, saved
from support.forge import PICK

PEOPLE = ["ann", "bob", "cy", "dee"]
ARMS = ["drug", "drug", "placebo"]


@pytest.fixture(params=["file", "postgres", "remote"])
def anywhere(request, monkeypatch):
    if request.param == "postgres":
        request.getfixturevalue("database")
    if request.param != "remote":
        yield
        return
    with http_server() as server:
        monkeypatch.setenv("ENTROPY_ISSUER_URL", server.url)
        yield


def deal(words, code=0):
    result = cli("draw", "deal", *words.split(), "--quiet", code=code)
    return result.stderr if code else result.stdout.split()


def test_the_commands_of_the_manual(anywhere):
    Path("cards.txt").write_text("AS\nKS\nQS\nJS\n")
    hand = deal("--from cards.txt -k 2 --topic game/7/deck") + deal("--topic game/7/deck")
    assert "1 item left" in deal("-k 2 --topic game/7/deck", code=2)
    assert sorted(hand + deal("--topic game/7/deck")) == ["AS", "JS", "KS", "QS"]
    assert "no series under the topic game/7/dek" in deal("--topic game/7/dek", code=2)

    turns = deal("ann bob cy dee --mode rota --topic on-call") + [deal("--topic on-call")[0] for _ in range(7)]
    assert sorted(turns[:4]) == sorted(turns[4:]) == PEOPLE
    assert turns[3] != turns[4]

    first = deal("drug drug placebo --mode trial --copies 3 --topic trial/north -d P017")
    second = deal("--topic trial/north -d P018")
    again = cli("draw", "deal", "--topic", "trial/north", "-d", "P017", "--quiet")
    assert (again.stdout.split(), "not a new draw" in again.stderr) == (first, True)
    assert "already has the participant 'P017'" in deal("--topic trial/north -d p017", code=2)
    cli("history", "trial/north", "--table", "allocations.csv")
    with Path("allocations.csv").open() as table:
        rows = [(row["deal"], row["description"], row["result"]) for row in csv.DictReader(table)]
    assert rows == [("1", "P017", *first), ("2", "P018", *second)]

    for topic in "game/7/deck", "on-call", "trial/north":
        cli("history", topic, "-o", name := f"{topic.replace('/', '-')}.json")
        shown = cli("verify", name, "--issuer", Issuer().key, "--topic", topic, "--require", "unpredictable").stdout
        assert ("Deal 2:" in shown, "never" in shown) == (True, False)


def test_a_repeated_request_gives_its_own_deal_and_spends_none(anywhere):
    issuer = Issuer()
    first = issuer.draw(specs.deal(9, 2), topic="t", request_id="a")
    second = issuer.draw(specs.deal(), topic="t", request_id="b")
    assert issuer.draw(specs.deal(9, 2), topic="t", request_id="a").id == first.id
    assert issuer.draw(specs.deal(), topic="t", request_id="b").id == second.id
    assert refusal(issuer.draw, specs.deal(k=3), topic="t", request_id="b").code == "conflict"
    assert issuer.draw(specs.deal(), topic="t").commitment.topic.attempt == 3


def test_issuers_that_deal_at_once_never_get_one_card(another):
    issuers = another(), another()
    issuers[0].draw(specs.deal(61), topic="deck")
    with ThreadPoolExecutor(6) as pool:
        hands = list(pool.map(lambda n: issuers[n % 2].draw(specs.deal(), topic="deck").outcome["items"], range(60)))
    assert len({card for (card,) in hands}) == 60
    assert another().history("deck").verify().to_dict()["series"] == {"broken_at": None, "changes": []}


@pytest.mark.heavy
def test_processes_that_deal_at_once_never_get_one_card(anywhere):
    first = deal("--max 13 --topic deck")
    with ThreadPoolExecutor(4) as pool:
        others = pool.map(lambda _: process("entropy", "draw", "deal", "--topic", "deck", "--quiet"), range(12))
    assert sorted(map(int, [*first, *others])) == list(range(1, 14))


def test_what_a_series_refuses_is_not_logged():
    issuer = Issuer()
    issuer.draw(specs.deal(PEOPLE, mode="rota"), topic="rota")
    issuer.draw(specs.deal(ARMS, mode="trial", copies=3), topic="trial", description="P1")
    issuer.draw(PICK, topic="other")
    empty = {"out": [], "last": []}
    for function, spec, options, parameter in [
        (issuer.draw, PICK, {"topic": "rota"}, "topic"),
        (issuer.draw, specs.deal(PEOPLE), {"topic": "other"}, "topic"),
        (issuer.draw, specs.deal(PEOPLE), {}, "topic"),
        (issuer.commit, specs.deal(), {"topic": "rota"}, "topic"),
        (issuer.draw, specs.deal(), {"topic": "rota", "seed": "mine"}, "topic"),
        (issuer.draw, specs.deal(state=empty), {"topic": "rota"}, "params.state"),
        (issuer.draw, specs.deal(mode="deck"), {"topic": "rota"}, "draw_spec"),
        (issuer.draw, specs.deal(PEOPLE[1:]), {"topic": "rota"}, "change_list"),
        (issuer.draw, PICK, {"change_list": True}, "change_list"),
        (issuer.draw, specs.deal(), {"topic": "trial"}, "description"),
        (issuer.draw, specs.deal(), {"topic": "trial", "description": "P1\u00a0"}, "description"),
        (issuer.draw, specs.deal(), {"topic": "trial", "description": "\u04201"}, "description"),
        (issuer.draw, specs.deal(k=2), {"topic": "trial", "description": "P2"}, "params.k"),
        (issuer.draw, specs.deal(copies=2), {"topic": "trial", "description": "P2"}, "draw_spec"),
        (issuer.draw, specs.deal(ARMS[1:]), {"topic": "trial", "description": "P2", "change_list": True}, "draw_spec"),
        (issuer.draw, specs.deal(ARMS * 2, mode="trial", copies=1), {"topic": "t", "description": "P"}, "params.items"),
        (issuer.draw, specs.deal(), {"topic": "rota", "description": "for a@example.org"}, "publish_addresses"),
    ]:
        assert refusal(function, spec, **options).parameter == parameter, (spec, options)
    assert issuer.audit()["commitments"] == 3


def test_a_changed_list_needs_consent_and_shows_in_the_history():
    deal("ann bob cy --mode rota --topic rota")
    deal("cy bob ann --topic rota")
    assert "'dee' joined, and 'cy' left" in deal("ann bob dee --topic rota", code=2)
    deal("ann bob dee --topic rota --change-list")
    deal("--topic rota")
    shown = cli("history", "rota", "-o", "rota.json").stdout
    assert "Joined at deal 3: dee\nLeft at deal 3: cy" in shown
    trusting = "verify", "rota.json", "--issuer", Issuer().key, "--topic", "rota", "--require", "unpredictable"
    cli(*trusting, code=1)
    for names, code in ("cy ann bob", 0), ("ann bob dee", 1):
        agreed = saved("agreed.json", json.loads(cli("spec", "deal", *names.split(), "--mode", "rota").stdout))
        cli(*trusting, "--allow-doubt", "list_changed", "--series", agreed, code=code)


def test_consent_to_publish_a_list_is_given_once():
    deal("a@example.org b@example.org --topic deck --publish-addresses")
    assert deal("--topic deck")[0].endswith("@example.org")


def test_a_series_does_not_start_afresh_under_a_new_key():
    deal("--max 9 --topic deck")
    cli("issuer", "--new")
    for words in "--topic deck", "--max 9 --topic deck":
        assert "set aside" in deal(words, code=2)
    assert "8 left in the deck" in cli("history", "deck").stdout


def test_a_series_ends_where_a_history_must(monkeypatch):
    monkeypatch.setattr(series, "MAX_ATTEMPTS", 2)
    deal("ann bob --mode rota --topic rota")
    deal("--topic rota")
    assert "at most 2 deals" in deal("--topic rota", code=2)


def test_a_quiet_deal_is_short_however_much_is_out():
    with Stdio() as server:

        def quiet(**params):
            spec = {"operation": "deal", "params": params}
            return server.call("commitment", operation="draw", draw_spec=spec, topic="audit", quiet=True)

        assert "starts a new series" in quiet(n=9000, k=3000)["notices"][0]
        quiet(k=3000)
        last = quiet()
    assert (last["attempt"], last["left"], list(last["outcome"])) == (3, 2999, ["items"])
    assert len(json.dumps(last)) < 200


def test_a_sample_is_extended_with_its_own_rows():
    Path("ledger.csv").write_text("invoice,amount\n" + "".join(f"N-{n},{n}\n" for n in range(30)))
    source = "--from", "ledger.csv", "--column", "invoice", "--topic", "audit"
    first = cli_json("draw", "deal", *source, "-k", 10)["outcome"]["items"]
    more = cli_json("draw", "deal", *source, "-k", 5, "--table", "more.csv")["outcome"]["items"]
    with Path("more.csv").open() as table:
        results = {row["invoice"]: row["result"] for row in csv.DictReader(table)}
    assert [results[name] for name in more] == [f"dealt {n}" for n in range(1, 6)]
    assert Counter(results[name] for name in first) == {"dealt earlier": 10}
    rest = json.loads(cli("spec", "choose", *source[:4], "--exclude", "more.csv").stdout)["params"]["items"]
    assert set(rest) == results.keys() - {*first, *more}


def test_a_deal_that_is_run_again_says_that_it_is_a_new_one():
    deal("--max 9 --topic deck -d first")
    assert "same description" in cli("draw", "deal", "--topic", "deck", "-d", "first").stderr


def test_a_deal_with_no_topic_takes_its_state():
    state = {"out": ["ann"], "last": ["ann"]}
    dealt = entropy_mcp.call("random", specs.deal(["ann", "bob"], state=state))
    assert dealt["state"] == {"out": ["ann", "bob"], "last": ["bob"]}
    assert refusal(entropy_mcp.call, "random", specs.deal(["ann", "bob"])).parameter == "topic"
