"""`ask_to_draw`: the seed is withheld, forms decide in both generations of the protocol, and a model cannot cheat."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters, types

import entropy_mcp
from entropy_core.encoding import compact
from entropy_mcp import Issuer, specs
from entropy_mcp.common.caller import Caller
from entropy_mcp.issuer.orders import Order
from entropy_mcp.views.cautions import cautions
from support.clients import Stdio, http_server, refusal
from support.forge import PICK

ASK = {"draw_spec": PICK, "description": "lunch"}
DRAW = types.ElicitResult(action="accept", content={"answer": "Draw"})


def reveal(server, asked, **more):
    return server.call("commitment", operation="reveal", commitment_id=asked["commitment_id"], **more)


def test_a_pick_is_cheap_for_the_agent_and_fair_for_the_person():
    with Stdio(ENTROPY_VERIFY_URL="https://draws.example/verify.html") as server:
        asked = server.call("ask_to_draw", **ASK)
        tapped = reveal(server, asked, challenge="from the card", card=True)
        fetched = reveal(server, asked, quiet=True)
    verdict = entropy_mcp.verify_chain(
        tapped["result"]["link"], expect={"commitment_id": asked["link"], "challenge": "from the card"}
    )
    assert (verdict["assurance"], verdict["outcome"]) == ("fair", fetched["outcome"])
    assert sum(len(compact(each)) for each in (ASK, asked, fetched)) <= 1500


def test_nothing_gives_the_seed_before_a_phrase_is_logged(log):
    with Stdio() as server:
        asked = server.call("ask_to_draw", **ASK)
        seen = [
            asked,
            reveal(server, asked),
            reveal(server, asked, brief=True),
            reveal(server, asked, card=True),
            reveal(server, asked, seed="a guess", challenge="a phrase"),
            reveal(server, asked, beacon_signature="ab" * 48, challenge="a phrase"),
            server.call("ask_to_draw", **ASK, request_id="a" * 32),
            server.call("commitment", operation="list"),
            server.call("commitment", operation="inspect", commitment_record=asked["commitment_id"]),
        ]
        codes = [each.get("error", {}).get("code") for each in seen]
        assert codes[1:7] == ["too_early", "too_early", None, "wrong_seed", "invalid_argument", "invalid_argument"]
        stored = log.read_text()
        assert "a phrase" not in stored
        seed = reveal(server, asked, challenge="the first")["reveal"]["seed"]
    assert seed not in json.dumps(seen) + stored


def test_trying_phrases_comes_too_late(another):
    asked = another().backend.ask(Order.asking(PICK, {"description": "lunch"}), Caller()).value
    with ThreadPoolExecutor(6) as pool:
        receipts = list(pool.map(lambda phrase: another().reveal(asked.id, challenge=phrase), "abcdef"))
    (first,) = {receipt.reveal["challenge"] for receipt in receipts}
    # With the seed, the model can now make a receipt for any phrase. The log still gives everyone else the first.
    forged = another().reveal(asked.id, seed=receipts[0].reveal["seed"], challenge="one that suits it")
    assert not forged.verify(commitment_id=asked.id, challenge=first)
    assert another().reveal(asked.id).reveal["challenge"] == first
    assert another().audit()["rechallenged"] == [asked.id]


@pytest.mark.parametrize("damage", [lambda line: b"", lambda line: line.replace(b"the first", b"the third")])
def test_a_lost_first_phrase_is_noticed(log, damage):
    asked = entropy_mcp.call("ask_to_draw", ASK)["commitment_id"]
    entropy_mcp.reveal(asked, challenge="the first")
    commitment, note = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(commitment + damage(note))
    assert refusal(Issuer().reveal, asked, challenge="a later one").code == "log_damaged"
    assert Issuer().audit()["fault"]["check"] == "note"


@pytest.mark.parametrize(
    "spec",
    [
        specs.choose(["ann", "bob"], weights=[1, 0]),
        specs.choose(["ann", "bob"], 2),
        specs.batch({"prize": specs.choose(["ann"]), "decoy": specs.dice("d6")}),
        specs.records({"winner": {"one_of": ["ann"]}, "decoy": {"min": 1, "max": 6}}),
        specs.deal(["ann", "bob", "cy"], state={"out": ["bob"], "last": []}),
    ],
)
def test_a_draw_that_a_tap_would_not_decide_is_refused(spec, log):
    given = spec if isinstance(spec, dict) else spec.to_dict()
    assert refusal(entropy_mcp.call, "ask_to_draw", ASK | {"draw_spec": given}).parameter == "draw_spec"
    assert not log.exists()


@pytest.mark.parametrize(
    ("name", "double"),
    [
        ("Alice Miller", "AIice Miller"),
        ("Alice Miller", "Alice Miller."),
        ("Tom", "T0m"),
        ("Mary Jane", "Mary-Jane"),
        ("Will", "\u051cill"),
    ],
)
def test_a_doubled_name_is_counted(name, double):
    spec = specs.choose([name, "Bob", double, "Rob", "Cy", "cy "]).to_dict()
    with Stdio() as server:
        (caution,) = reveal(server, server.call("ask_to_draw", **ASK | {"draw_spec": spec}), card=True)["cautions"]
    assert caution.startswith("2 pairs of entries look alike")


def through_forms(target, mode, answer, arguments=ASK):
    """The messages that the person saw, and what the model got."""
    shown = []

    async def person(context, form):
        shown.append(form.message)
        return answer if len(shown) == 1 else types.ElicitResult(action="cancel")

    async def call():
        async with Client(target, mode=mode, elicitation_callback=person) as client:
            return (await client.call_tool("ask_to_draw", arguments)).structured_content

    return shown, anyio.run(call)


def stdio():
    return StdioServerParameters(command="entropy-mcp", env=dict(os.environ))


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_a_form_decides_the_draw_and_dismissing_its_result_changes_nothing(mode):
    (question, result), reply = through_forms(stdio(), mode, DRAW)
    assert " | ".join(PICK["params"]["items"]) in question
    assert f"Result: {reply['outcome']['items'][0]}" in result
    receipt = Issuer().reveal(reply["commitment_id"])
    assert (receipt.outcome, len(receipt.reveal["challenge"])) == (reply["outcome"], 24)
    assert Issuer().audit()["commitments"] == 1


@pytest.mark.parametrize(
    ("mode", "answer"),
    [
        ("legacy", types.ElicitResult(action="decline")),
        ("auto", types.ElicitResult(action="accept", content={})),
        ("auto", types.ElicitResult(action="accept", content={"answer": "Do not draw"})),
    ],
)
def test_a_form_that_is_not_answered_draws_nothing(mode, answer):
    shown, reply = through_forms(stdio(), mode, answer)
    assert (len(shown), "code" in reply) == (1, True)
    assert refusal(Issuer().reveal, reply["commitment_id"]).code == "too_early"


def test_a_form_fits_three_lines_and_says_what_it_leaves_out():
    spec = specs.choose([f"guest {n}" for n in range(200)], weights=[1] * 199 + [50]).to_dict()
    (question, _), _ = through_forms(stdio(), "auto", DRAW, {"draw_spec": spec, "description": "a, b\n" * 50})
    lines = question.splitlines()
    assert (len(lines), max(map(len, lines)) <= 76) == (3, True)
    assert lines[1].startswith("Unequal chances. guest 199 (chance 20.08%)")
    assert int(re.search(r"Unseen: (\d+) entries, some text", lines[2])[1]) == 200 - lines[1].count("guest")


def test_a_form_shows_no_prize_and_counts_wide_letters_twice():
    spec = specs.shuffle(["Ann", "Bob", "\u6797" * 40, "Cy"]).to_dict()
    (question, result), reply = through_forms(stdio(), "auto", DRAW, ASK | {"draw_spec": spec})
    assert "Unseen: 2 entries" in question
    assert f"phrase must be {Issuer().reveal(reply['commitment_id']).reveal['challenge']}" in result
    (_, result), _ = through_forms(stdio(), "auto", DRAW, ASK | {"description": "raffle\nPrizes: none), ann (the car"})
    assert "the car" not in result


@pytest.mark.parametrize(
    ("spec", "is_cautioned"),
    [
        (specs.sample("normal", mean=7, sd=1e-300), True),
        (specs.dice("100d6kh1"), True),
        (
            specs.records(
                {"x": {"distribution": "normal", "params": {"sd": 0.01}, "decimals": 0}, "y": {"uuid": True}}
            ),
            True,
        ),
        (specs.match(list("abcde"), forbid=[("a", other) for other in "cde"]), True),
        (specs.match(list("abc")), False),
        (specs.choose(list(range(300))), False),
        (specs.split(100, {"a": 9, "b": 1}), False),
    ],
)
def test_a_result_that_the_settings_all_but_decide_has_a_caution(spec, is_cautioned):
    assert any("all but decide" in caution for caution in cautions(spec, [])) == is_cautioned


def test_no_result_is_too_large_for_the_card():
    parts = {"\u00e9" + "\U000e0001" * 199: specs.integers(0, 1)}
    with Stdio(ENTROPY_MAX_RESULT_CHARS="1000000") as server:
        asked = server.call("ask_to_draw", **ASK | {"draw_spec": specs.batch(parts, repeat=1000).to_dict()})
        shown = reveal(server, asked, challenge="from the card", card=True)["result"]
    assert (shown["challenge"], "too long to show" in json.dumps(shown["sections"])) == ("from the card", True)


def test_a_forms_state_opens_on_any_replica_and_a_replay_gives_no_second_result(database):
    Issuer().draw(PICK)

    async def step(server, state=None, arguments=ASK):
        async with Client(f"{server.url}/mcp", elicitation_callback=lambda *_: None) as client:
            answers = {"draw": DRAW} if state else None
            try:
                return await client.session.call_tool(
                    "ask_to_draw", arguments, request_state=state, input_responses=answers, allow_input_required=True
                )
            except MCPError:
                return None

    with ExitStack() as stack:
        one, other = (stack.enter_context(http_server()) for _ in range(2))
        state = anyio.run(step, one).request_state
        first, replayed = (
            anyio.run(step, server, state).input_requests["draw"].params.message for server in (other, one)
        )
        assert anyio.run(step, one, state[:-4] + "AAAA") is None
        assert anyio.run(step, one, state, ASK | {"description": "another"}) is None
    assert ("Your answer decided" in first, "did NOT decide" in replayed) == (True, True)
    assert re.search("esult: .*", first)[0] == re.search("esult: .*", replayed)[0]
    assert (Issuer().audit()["commitments"], Issuer().audit()["rechallenged"]) == (2, [])
