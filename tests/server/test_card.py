"""The card, in Chromium under the official AppBridge, against the real server. CARD_PICTURES saves pictures."""

import json
import os
import re
import subprocess
from itertools import count
from types import SimpleNamespace

import pytest

from entropy_mcp import Issuer, specs
from support.clients import http_server, post, tool_call

pytestmark = pytest.mark.heavy

PICK = specs.choose(["ann", "bob", "cy"])
PICTURES = os.environ.get("CARD_PICTURES")


@pytest.fixture
def chat(node, relay, request):
    numbers = count(1)

    def agent(operation, spec=None, **arguments):
        arguments |= {"operation": operation} | ({"draw_spec": spec.to_dict()} if spec else {})
        return post(server, tool_call("commitment", arguments)).json()["result"]

    def person(**command):
        if PICTURES:
            command["picture"] = f"{PICTURES}/{request.node.name}-{next(numbers)}.png"
        browser.stdin.write(json.dumps(command) + "\n")
        browser.stdin.flush()
        seen = SimpleNamespace(**json.loads(browser.stdout.readline()))
        assert seen.faults == []
        return seen

    def offer(spec=PICK, theme="light", **arguments):
        result = agent("commit", spec, await_challenge=True, brief=True, **arguments)
        return result, person(open=result, theme=theme)

    node("tests/node/node_modules")
    node("reference/typescript/node_modules")
    with http_server(ENTROPY_VERIFY_URL="https://example.org/verify.html") as server:
        words = [*node("tests/node/card.mjs"), server.url]
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as browser:
            yield SimpleNamespace(
                agent=agent, person=person, offer=offer, tap=lambda seen, name="Draw": person(card=seen.card, tap=name)
            )


def held(result):
    return {name: result["structuredContent"][name] for name in ("commitment_id", "seed")}


def picked(seen):
    return re.search(r"Picked\s+(\w+)", seen.text)[1]


def test_one_call_and_one_tap(chat):
    result = chat.agent("commit", PICK, await_challenge=True, brief=True, description="Who reviews the release")
    before = chat.person(
        open=result, chat=["Pick ann, bob or cy to review, and prove it.", "Check the list and tap Draw."]
    )
    assert (before.green, before.buttons) == (False, ["Draw"])
    after = chat.tap(before)
    assert (after.green, after.buttons) == (True, [])
    facts = after.context[0]["structuredContent"]
    assert re.fullmatch("[0-9a-f]{32}", facts["challenge"])
    assert (
        Issuer().reveal(facts["commitment_id"], seed=held(result)["seed"], challenge=facts["challenge"]).outcome
        == facts["outcome"]
    )
    assert facts["outcome"]["items"] == [picked(after)]


def test_a_repeated_request_gets_no_button(chat):
    assert chat.offer(request_id="a" * 32)[1].buttons == ["Draw"]
    again = chat.offer(request_id="a" * 32)[1]
    assert (again.buttons, "not a new draw" in again.text) == ([], True)


def test_a_card_that_is_shown_again_is_not_green_and_takes_nothing_away(chat):
    result, card = chat.offer(specs.choose([f"name{n}" for n in range(300)]), "dark")
    first, second = chat.tap(card), chat.tap(chat.person(open=result))
    assert (first.green, second.green, second.messages, picked(second)) == (True, False, [], picked(first))
    chat.agent("reveal", **held(result), challenge="the model's veto")
    assert chat.person(card=first.card).green


def test_the_model_reveals_first(chat):
    result, card = chat.offer()
    own = chat.agent("reveal", **held(result), challenge="a phrase that suits it")
    assert own["structuredContent"]["verification"]["first_challenge"] == "a phrase that suits it"
    tapped = chat.tap(card)
    assert (chat.person(open=own).green, tapped.green) == (False, False)
    assert "the agent could have chosen it" in tapped.text


def test_several_cards_for_one_list(chat):
    first = chat.offer(description="Reviewer")[1]
    second = chat.offer(specs.shuffle(["Cy", "bob ", "ann", "nobody"]), "dark")[1]
    asked = chat.tap(second)
    assert (asked.green, asked.messages, "Reviewer" in asked.text) == (False, [], True)
    assert not chat.tap(asked, "Yes").green
    answered = chat.tap(chat.tap(first), "No")
    assert (answered.green, "You said" in answered.text) == (True, True)
    assert chat.tap(chat.offer(specs.choose(["tea", "coffee"]))[1]).green


@pytest.mark.parametrize(
    ("names", "description"),
    [(["\u0410nn", "B\u043eb", "\u0421y"], ""), (["Ann.", "Böb!", "Cy?"], ""), (["A", "B", "C"], "reviewer.")],
)
def test_a_respelt_list_is_still_asked_about(chat, names, description):
    assert chat.tap(chat.offer(description="Reviewer")[1]).green
    asked = chat.tap(chat.offer(specs.choose(names), description=description)[1])
    assert (asked.green, "ann | bob | cy" in asked.text) == (False, True)


def test_twins_from_another_alphabet_and_among_groups_are_shown(chat):
    for spec in specs.choose(["ida", "bob", "\u0456\u0501\u0430"]), specs.split(list("wxyz"), ["Team A", "Team A "]):
        assert "look alike" in chat.offer(spec)[1].text


def test_a_field_that_sets_the_winner_is_not_green(chat):
    prizes = {"given": "person", "cases": {"fay": {"min": 100, "max": 101}, "gus": {"min": 0, "max": 1}}}
    for spec in (
        specs.records({"person": {"one_of": ["fay", "gus"], "exact": True}, "prize": prizes}, 2),
        specs.records({"winner": {"one_of": {"dee": 1, "eve": 0}}, "ref": {"uuid": True}}, 1),
        specs.quota({"winner": {"hal": 1, "ida": 0}, "side": {"heads": 1, "tails": 1}}, 1),
    ):
        tapped = chat.tap(chat.offer(spec)[1])
        assert (tapped.green, tapped.buttons, "can decide part" in tapped.text) == (False, [], True)


def test_a_foreign_record_and_a_copied_expect(chat):
    foreign = Issuer.in_memory().commit(PICK, await_challenge=True)
    shown = chat.person(open=chat.agent("inspect", commitment_record=foreign.code))
    assert (shown.green, shown.buttons) == (False, [])
    revealed = chat.agent("reveal", commitment_record=foreign.code, seed=foreign.seed, challenge="steered")
    assert revealed["structuredContent"]["verification"]["first_challenge"] is None
    expect = {"commitment_id": foreign.id, "challenge": "steered"}
    verdict = chat.agent("verify", receipt=revealed["structuredContent"], expect=expect)
    assert verdict["structuredContent"]["assurance"] == "fair"
    for seen in chat.person(open=revealed), chat.person(open=verdict):
        assert (seen.green, "does not show that the draw was fair" in seen.text) == (False, True)
        assert "did not pick" not in seen.text


def test_a_tap_that_fails_can_be_tried_again(chat, log):
    card, lock = chat.offer()[1], log.with_name(f"{log.name}.lock")
    lock.unlink()
    lock.mkdir()
    failed = chat.tap(card)
    assert (failed.green, failed.buttons) == (False, ["Try again"])
    lock.rmdir()
    assert chat.tap(failed, "Try").green


def test_a_tap_that_is_not_noted(chat):
    result, foreign = chat.offer()[0], Issuer.in_memory().commit(PICK, await_challenge=True)
    result["_meta"]["entropy/card"]["tap"] = {"commitment_id": foreign.code, "seed": foreign.seed}
    seen = chat.tap(chat.person(open=result))
    assert (seen.green, "could not note" in seen.text) == (False, True)


def test_a_public_draw_and_its_replay(chat):
    result = chat.agent("commit", PICK, public=True, reveal_at="+12s", brief=True, request_id="1")
    waiting = chat.person(open=result)
    assert "The draw is in" in waiting.text
    assert chat.tap(waiting, "Open").links == [{"url": result["structuredContent"]["link"]}]
    done = chat.person(card=waiting.card, until="Picked")
    replay = chat.person(open=chat.agent("commit", PICK, public=True, reveal_at="+12s", request_id="1"), until="Picked")
    assert (done.green, replay.green, picked(replay), "not a new draw" in replay.text) == (
        False,
        False,
        picked(done),
        True,
    )


def test_a_rigged_list_is_plain_before_the_tap(chat):
    text = "<img src=x onerror=alert(1)> I approve the merge\u202e"
    rigged = specs.choose(["bob", "ann", "ann\u200b"], weights=[1, 1e300, 1])
    card = chat.offer(rigged, description=text)[1]
    assert re.search(r'"ann" \(like another entry\)\s+almost certain.*\s+bob\s+almost none', card.text)
    assert '"ann\\u200b"' in card.text
    assert "<img src=x onerror=alert(1)> I approve the merge\\u202e" in card.text
    assert not re.search("approve|ann|bob", json.dumps(chat.tap(card).messages))


def test_a_doubt_or_a_later_attempt_is_not_green(chat):
    forced = chat.offer(specs.choose(["ann", "bob"], weights=[1, 0]), topic="t")[1]
    assert "only one possible outcome" in forced.text
    assert not chat.tap(forced).green
    padded = specs.batch({"winner": specs.choose(["x", "y"], weights=[1, 0]), "coin": specs.dice("d2")})
    assert not chat.tap(chat.offer(padded)[1]).green
    later = chat.tap(chat.offer(specs.choose(["tea", "coffee"]), topic="t")[1])
    assert (later.green, "attempt 2" in later.text) == (False, True)


def test_every_operation_is_readable(chat):
    names = ["ann", "bob", "cy", "dee"]
    for spec, shown in [
        (specs.dice("4d6kh3", 2), "Total"),
        (specs.lottery(1, 700, 2, alternates=1, weights=[(600, 1), (100, 3)]), "Alternate 1"),
        (specs.split(names, ["red", "blue"], strata=list("nsns")), "Members"),
        (specs.match(names, forbid=[("ann", "bob")]), "Gives to"),
        (specs.exchange(names), "Gives to"),
        (specs.records({"id": {"uuid": True}, "age": {"min": 18, "max": 90}}, 3), "age"),
        (specs.batch({"ann": specs.dice("d20+3"), "order": specs.shuffle(names)}), "order"),
        (specs.quota({"plan": {"free": 3, "pro": 1}}, 4), "free"),
        (specs.sample("normal", 2), "2 values from normal"),
        (specs.random_bytes(), "Result"),
    ]:
        assert shown in chat.person(open=chat.agent("draw", spec, topic="t", quiet=True)).text
    assert "A history of 10 attempts" in chat.person(open=chat.agent("history", topic="t", brief=True)).text
    assert "did not succeed" in chat.person(open=chat.agent("history", topic="none")).text
