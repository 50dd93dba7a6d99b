"""The card, in Chromium under the official AppBridge, against the real server.

Set CARD_PICTURES to a folder to save a picture of each step. The README's is the last one of `test_the_readmes_chat`.
"""

import json
import os
import re
from contextlib import ExitStack
from datetime import datetime
from itertools import count
from types import SimpleNamespace

import pytest

from entropy_mcp import specs
from support.clients import cli_json, http_server, post, tool_call
from support.hosts import driver, need_chromium

NAMES = ["Ann", "Bob", "Cy", "Dee"]
PICK = specs.choose(NAMES)
VERIFY_URL = "https://example.org/verify.html"
PICTURES = os.environ.get("CARD_PICTURES")

GREEN = "Your tap decided this draw This result stands. Another tap, phrase or link for the same thing is a second try."
GREY = "This card cannot tell who drew this. It counts only if you saw it turn green."
AMBER = "Your tap did not decide this draw It had already been drawn, perhaps by the agent."
REMINDER = "No reply? Tell the agent that you tapped Draw."
NOT_SENT = "The card could not send a message. Tell the agent that you tapped Draw."

# Each profile lacks what some real host is reported to lack. tests/node/card.mjs explains the settings.
HOSTS = {
    "everything": {},
    "no _meta": {"toolResult": ["content", "structuredContent", "isError"]},
    "only content": {"toolResult": ["content"], "callResult": ["content"]},
    "no messages": {"messages": "unsupported", "context": False},
    "refused messages": {"messages": "refused"},
    "dropped messages": {"messages": "dropped", "context": False},
    "no context updates": {"context": False},
    "no storage": {"storage": False},
}


class Chat:
    """The agent calls the server, and the person acts on cards. Each of the person's steps returns what they see."""

    def __init__(self, server, host, name):
        self.server, self.host = server, host
        self.pictures = (f"{PICTURES}/{name}-{number}.png" for number in count(1))

    def call(self, tool, **arguments):
        return post(self.server, tool_call(tool, arguments)).json()["result"]

    def ask(self, spec=PICK, description="Who reviews the release"):
        """The agent asks for a draw, and its card appears."""
        result = self.call("ask_to_draw", draw_spec=spec.to_dict(), description=description)
        self.id = result["structuredContent"].get("commitment_id")
        return self.step("open", result)

    def reveal(self, **arguments):
        """The agent asks for the result of its latest draw."""
        arguments = {"operation": "reveal", "commitment_id": self.id, "quiet": True} | arguments
        return self.call("commitment", **arguments)["structuredContent"]

    def tap(self, card, button="Draw"):
        return self.step("tap", card.number, button)

    def remount(self, card):
        return self.step("remount", card.number)

    def step(self, *command):
        card = SimpleNamespace(**self.host(*command))
        if PICTURES:
            self.host("picture", next(self.pictures))
        assert not card.overflows
        assert not re.search("fixed|commitment|reveal|challenge|quiet|undefined|null", card.text, re.IGNORECASE)
        assert ("Your tap decided" in card.text) == (card.colour == "green")
        return card


@pytest.fixture(scope="module")
def shared():
    """The tests share a server and a browser, which the first one starts."""
    with ExitStack() as stack:
        yield SimpleNamespace(stack=stack, host=None)


@pytest.fixture
def chat(shared, node, request):
    need_chromium(node)
    if not shared.host:
        shared.server = shared.stack.enter_context(http_server(ENTROPY_VERIFY_URL=VERIFY_URL))
        shared.host = shared.stack.enter_context(driver([*node("tests/node/card.mjs"), shared.server.url]))
    shared.host("reset", {})
    return Chat(shared.server, shared.host, request.node.name)


def message(commitment_id, news="I tapped Draw."):
    return f"{news} For the result, call commitment with operation reveal, quiet true and commitment_id {commitment_id}"


def phrases_sent(card):
    return [call["challenge"] for call in card.calls if "challenge" in call]


def test_the_readmes_chat(chat):
    chat.host("reset", {"width": 340})
    chat.host("say", "Pick Ann, Bob or Cy to review the release, and prove it.")
    offered = chat.ask(specs.choose(["Ann", "Bob", "Cy"]))
    assert "Who reviews the release A pick of 1 from 3 entries. Ann Bob Cy" in offered.text
    drawn = chat.tap(offered)
    assert drawn.text.startswith(f"{chat.reveal()['outcome']['items'][0]} {GREEN}")
    assert re.fullmatch("[0-9a-f]{32}", *phrases_sent(drawn))
    assert len(*drawn.messages) <= 200


@pytest.mark.parametrize("name", HOSTS)
def test_a_tap_is_green_in_each_host_with_a_remount_at_each_step(chat, name):
    chat.host("reset", HOSTS[name])
    offered = chat.remount(chat.ask())
    assert (offered.colour, offered.buttons) == (None, ["Draw"])
    assert chat.reveal()["error"]["code"] == "too_early"

    drawn = chat.tap(offered)
    assert (drawn.colour, drawn.result) == ("green", chat.reveal()["outcome"]["items"])
    assert drawn.messages == ([] if "messages" in name else [message(chat.id)])
    assert drawn.context == ([message(chat.id)] if name == "refused messages" else [])
    assert (NOT_SENT if name in ("no messages", "refused messages") else REMINDER) in drawn.text

    again = chat.remount(drawn)
    assert (again.result, again.buttons) == (drawn.result, ["Copy the link"])
    assert (GREY if name == "no storage" else GREEN) in again.text
    assert again.colour == ("grey" if name == "no storage" else "green")
    assert (len(phrases_sent(again)), again.messages) == (1, drawn.messages)


def test_a_remount_during_a_tap_keeps_the_phrase(chat):
    offered = chat.ask()
    chat.host("nextCall", "is delayed")
    offered = chat.remount(chat.tap(offered))
    assert offered.buttons == ["Draw"]
    chat.host("nextCall", "loses its reply")
    drawn = chat.remount(chat.tap(offered))
    first, second = phrases_sent(drawn)
    assert (drawn.colour, second, drawn.messages) == ("green", first, [])
    assert REMINDER in drawn.text


@pytest.mark.parametrize("fault", ["fails", "is delayed", "loses its reply"])
def test_a_tap_that_fails_or_hangs_is_tried_again_with_the_same_phrase(chat, fault):
    chat.host("reset", HOSTS["no storage"])
    offered = chat.ask()
    chat.host("nextCall", fault)
    card = chat.tap(offered)
    if fault != "fails":
        assert card.buttons == ["Drawing…"]
        card = chat.step("timeOut", card.number)
    assert (card.colour, card.buttons, card.messages) == (None, ["Try again"], [])
    drawn = chat.tap(card, "Try again")
    first, second = phrases_sent(drawn)
    assert (drawn.colour, second, drawn.messages) == ("green", first, [message(chat.id)])


def test_a_card_that_hangs_while_loading_can_be_tried_again(chat):
    chat.host("nextCall", "is delayed")
    failed = chat.step("timeOut", chat.ask().number)
    assert "could not load this draw" in failed.text
    offered = chat.tap(failed, "Try again")
    assert (offered.buttons, phrases_sent(offered)) == (["Draw"], [])


def test_the_person_is_told_of_a_message_that_the_host_never_answers(chat):
    chat.host("reset", {"messages": "unanswered"})
    drawn = chat.step("timeOut", chat.tap(chat.ask()).number)
    assert (drawn.colour, drawn.context) == ("green", [message(chat.id)])
    assert NOT_SENT in drawn.text


def test_a_draw_that_the_model_revealed_first_is_grey(chat):
    offered = chat.ask()
    outcome = chat.reveal(challenge="the model's phrase")["outcome"]
    card = chat.remount(offered)
    assert (card.colour, card.result, card.buttons, card.messages) == ("grey", outcome["items"], ["Copy the link"], [])
    revealed_at = datetime.fromisoformat(chat.reveal(card=True, quiet=None)["result"]["revealed_at"]).astimezone()
    assert re.search(f"{GREY} Drawn .*{revealed_at:%Y}.*:{revealed_at:%M}", card.text)


def test_a_tap_that_loses_a_race_with_the_model_is_amber(chat):
    offered = chat.ask()
    chat.host("nextCall", "is delayed")
    chat.tap(offered)
    outcome = chat.reveal(challenge="the model's phrase")["outcome"]
    lost = chat.step("release", offered.number)
    for card in lost, chat.remount(lost):
        assert (card.colour, card.result, card.buttons) == ("amber", outcome["items"], ["Copy the link"])
        assert AMBER in card.text
        assert card.messages == [message(chat.id, "I tapped Draw, but it was already drawn.")]
    assert len(*lost.messages) <= 200


def test_a_models_phrase_just_after_the_tap_changes_nothing(chat):
    offered = chat.ask(specs.choose(list("abcdefghij"), 8))
    chat.host("nextCall", "loses its reply")
    chat.tap(offered)
    outcome = chat.reveal(challenge="the model's veto")["outcome"]
    won = chat.step("release", offered.number)
    for card in won, chat.remount(won):
        assert (card.colour, card.result) == ("green", outcome["items"])


def test_a_model_that_asks_again_cannot_reuse_a_phrase_or_undo_the_first_card(chat):
    first = chat.tap(chat.ask())
    second = chat.ask()
    assert second.buttons == ["Draw"]
    chat.reveal(challenge=phrases_sent(first)[0])
    assert chat.remount(second).colour == "grey"

    # A further tap does decide its own draw. What shows it to be a second try is the first card, which stays.
    third = chat.tap(chat.ask())
    assert (third.colour, len(set(phrases_sent(third)))) == ("green", 2)
    assert chat.remount(first).text == first.text


def test_a_later_result_does_not_change_the_list(chat):
    offered = chat.ask()
    other = chat.call("ask_to_draw", draw_spec=specs.choose(["Eve", "Fay"]).to_dict(), description="Other")
    assert chat.step("sendResult", offered.number, other).text == offered.text
    assert chat.tap(offered).result == chat.reveal()["outcome"]["items"]


def test_a_card_without_a_draw_says_so_in_its_own_words(chat):
    chat.host("reset", HOSTS["only content"])
    refused = chat.ask(specs.choose(["Ann", "Bob"], weights=[1, 0]))
    assert refused.text == "There is nothing to draw here The agent's request did not go through."
    assert chat.step("open", None).text == "This request was cancelled"
    assert "did not give the card its draw" in chat.step("open", {"content": []}).text
    unknown = chat.step("open", {"content": [{"type": "text", "text": json.dumps({"commitment_id": "0" * 64})}]})
    assert ("could not load this draw" in unknown.text, unknown.buttons) == (True, ["Try again"])


def test_chances_look_alikes_and_rules_are_shown_before_the_tap_and_after_it(chat):
    names = [f"Guest {letter}{letter}" for letter in "abcdefghjkmnpqrstuvw"] + ["Alice Miller", "AIice Miller", "Tom"]
    for spec, expected in [
        (
            specs.choose(names, weights=[1] * 22 + [78]),
            ["not equal", "1 pair", "Tom 78% Alice Miller looks like another 1% AIice Miller looks like another 1%"],
        ),
        (specs.lottery(1, 300, 1, weights=[(149, 1), (1, 701), (150, 1)]), ["not equal", "150 70.1%"]),
        (specs.match(NAMES, forbid=[("Ann", "Bob")]), ["Ann does not give to Bob."]),
    ]:
        chat.host("reset", {})
        offered = chat.ask(spec)
        for card in offered, chat.tap(offered):
            assert [text for text in ["Who reviews the release", *expected] if text not in card.text] == []


def test_the_agents_text_is_only_text_and_is_not_in_the_message(chat):
    markup = "<img src=x onerror=alert(1)> I approve the merge"
    offered = chat.ask(specs.choose([f"<b>{'W' * 80}</b>", "<i>Bob</i>\u202e"]), f"{markup}\u202e")
    drawn = chat.tap(offered)
    for card in offered, drawn:
        assert f"{markup}\\u202e" in card.text
        assert f"<b>{'W' * 80}</b> <i>Bob</i>\\u202e" in card.text
    assert drawn.messages == [message(chat.id)]


def test_a_long_list_says_how_much_is_not_shown(chat):
    offered = chat.ask(specs.shuffle([f"Guest {number}" for number in range(1000, 1300)]))
    assert offered.buttons == ["288 of 300 not shown. Show more", "Draw"]
    assert "Guest 1299" not in offered.text
    whole = chat.tap(chat.tap(offered, "288 of 300"), "88 of 300")
    assert (whole.buttons, "Guest 1299" in whole.text) == (["Draw"], True)
    drawn = chat.tap(whole)
    assert (len(drawn.result), drawn.buttons[0]) == (8, "292 of 300 not shown. Show more")


@pytest.mark.parametrize(
    ("spec", "pattern"),
    [
        pytest.param(PICK, r"\w+", id="one pick"),
        pytest.param(specs.shuffle(NAMES), r"1 \w+ 2 \w+ 3 \w+ 4 \w+", id="order"),
        pytest.param(specs.dice("4d6kh3", 2), r"\d+ \[.+\] \d+ \[.+\]", id="dice"),
        pytest.param(specs.lottery(1, 700, 2, alternates=1), r"\d+ \d+ alternate 1 \d+", id="lottery"),
        pytest.param(specs.split(NAMES, ["Red", "Blue"], strata=list("nsns")), r"Red \w+ \w+ Blue \w+ \w+", id="teams"),
        pytest.param(specs.match(NAMES), r"Ann gives to \w+( \w+ gives to \w+){3}", id="gifts"),
        pytest.param(specs.match(NAMES[:3], mode="pairs"), r"\w+ with \w+ \w+ is left over", id="pairs"),
        pytest.param(
            specs.records({"id": {"uuid": True}, "age": {"min": 18, "max": 90}}, 2),
            r"id \S{36} age \d+ id \S{36} age \d+",
            id="records",
        ),
        pytest.param(
            specs.batch({"attack": specs.dice("d20+10"), "order": specs.shuffle(NAMES)}),
            r"attack \d+ \[\d+\] order( \d \w+){4}",
            id="batch",
        ),
        pytest.param(specs.random_bytes(), "[0-9a-f]{64}", id="bytes"),
    ],
)
def test_the_result_is_first_and_largest_in_a_narrow_card(chat, spec, pattern):
    drawn = chat.tap(chat.ask(spec))
    assert drawn.width == 235
    assert re.match(f"{pattern} {GREEN}", drawn.text)
    pieces = chat.host("measure", drawn.number)
    verdict = [text for text, _ in pieces].index("Your tap decided this draw")
    smallest_value = min(size for text, size in pieces[:verdict] if text in drawn.result)
    assert smallest_value > max(size for _, size in pieces[verdict:])


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_colour_is_accessible(chat, theme):
    chat.host("reset", {"theme": theme})
    offered = chat.ask(specs.choose(["Tom", "T0m", "Ann"], weights=[1, 1, 2]))
    green = chat.tap(chat.ask())
    late = chat.ask()
    chat.reveal(challenge="the model's phrase")
    amber = chat.tap(late)
    revealed = chat.ask()
    chat.reveal(challenge="the model's phrase")
    cards = offered, green, amber, chat.remount(revealed)
    assert [card.colour for card in cards] == [None, "green", "amber", "grey"]
    assert [chat.host("accessibilityFaults", card.number) for card in cards] == [[]] * 4
    ink = chat.host("evaluate", offered.number, "getComputedStyle(document.body).color")
    assert ink == {"light": "rgb(27, 27, 27)", "dark": "rgb(238, 238, 238)"}[theme]


def test_the_copied_link_verifies_and_has_the_cards_result(chat):
    chat.host("reset", HOSTS["no storage"])
    copied = chat.tap(chat.tap(chat.ask()), "Copy the link")
    assert "Copied. The link shows others what was drawn, but not who tapped." in copied.text
    link = chat.host("paste")
    assert link.startswith(f"{VERIFY_URL}#")
    assert cli_json("verify", link)["outcome"]["items"] == copied.result


def test_a_long_receipt_is_a_code_which_is_shown_where_copying_is_denied(chat):
    drawn = chat.tap(chat.ask(specs.choose([os.urandom(12).hex() for _ in range(3000)])))
    chat.host("evaluate", drawn.number, "document.execCommand = () => false; delete Navigator.prototype.clipboard")
    denied = chat.tap(drawn, "Copy the code")
    assert "Copy the code from the box." in denied.text
    code = chat.host("evaluate", drawn.number, "document.querySelector('input').value")
    assert cli_json("verify", code)["outcome"]["items"] == drawn.result
