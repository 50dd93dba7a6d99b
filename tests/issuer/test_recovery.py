"""A result is never lost: request ids, topic draws by id, and histories."""

from pathlib import Path

import pytest

import entropy_mcp
from entropy_mcp import Issuer, commit, draw, reveal
from support import forge
from support.clients import Stdio, cli, cli_json, refusal
from support.forge import PICK, SHUFFLE, sha

SECRET = sha("request")[:32]
D6 = {"operation": "int", "params": {"min": 1, "max": 6}}


def id_of(result):
    return result["commitment"]["commitment_id"]


def test_a_repeated_call_gives_the_same_result_on_every_front_end():
    first = draw(PICK, topic="t", request_id="retry")
    with Stdio() as server:
        over_mcp = server.call("commitment", operation="draw", draw_spec=PICK, topic="t", request_id="retry")
    typed = cli_json("draw", "choose", *forge.NAMES, "--topic", "t", "--request-id", "retry")
    for again in over_mcp, typed:
        assert (again["commitment"], again["reveal"]["seed"]) == (first["commitment"], first["reveal"]["seed"])
    assert draw(PICK, topic="t", request_id="another")["commitment"]["topic"]["attempt"] == 2


@pytest.mark.parametrize(
    "options", [{}, {"await_challenge": True}, {"seed": "mine"}, {"reveal_at": "+1h"}, {"public": True}]
)
def test_a_repeated_commit_gives_the_same_seed_and_needs_no_relay(relay, options):
    first = commit(PICK, request_id=SECRET, **options)
    relay.status = 500
    again = commit(PICK, request_id=SECRET, **options)
    assert (again["commitment"], again["seed"]) == (first["commitment"], first["seed"])


@pytest.mark.parametrize("change", [{"description": "x"}, {"topic": "u"}, {"await_challenge": True}, {"seed": "mine"}])
def test_another_call_under_one_request_id_is_a_conflict(change):
    commit(PICK, topic="t", request_id=SECRET)
    for error in (
        refusal(commit, PICK, **{"topic": "t", "request_id": SECRET} | change),
        refusal(commit, SHUFFLE, topic="t", request_id=SECRET),
    ):
        assert (error.code, error.held) == ("conflict", {})
    assert entropy_mcp.audit()["commitments"] == 1


def test_a_commit_cannot_be_turned_into_a_draw_or_back():
    commit(PICK, topic="t", request_id=SECRET)
    draw(PICK, topic="u", request_id=SECRET.upper())
    assert refusal(draw, PICK, topic="t", request_id=SECRET).code == "conflict"
    assert refusal(commit, PICK, topic="u", request_id=SECRET.upper()).code == "conflict"


def test_the_request_id_of_a_secret_seed_must_be_hard_to_guess(log, relay):
    assert "32 or more hex digits" in refusal(commit, PICK, await_challenge=True, request_id="retry-1").message
    assert not log.exists()
    assert commit(PICK, public=True, request_id="retry-1")["seed"] == forge.PUBLIC_SEED


@pytest.mark.parametrize("options", [{}, {"request_id": "hide me"}])
def test_a_topic_draw_comes_back_by_id(options):
    first = draw(SHUFFLE, topic="t", **options)
    assert cli_json("reveal", id_of(first))["reveal"]["seed"] == first["reveal"]["seed"]


def test_no_other_seed_comes_back_by_id():
    made = [
        draw(PICK),
        draw(PICK, request_id="x"),
        draw(PICK, topic="t", seed="mine"),
        commit(PICK, topic="t"),
        commit(PICK, topic="t", request_id=SECRET),
    ]
    assert [refusal(reveal, id_of(result)).parameter for result in made] == ["seed"] * 5
    assert ["reveal" in attempt for attempt in Issuer().history("t").to_dict()["attempts"]] == [False] * 3


def test_a_seed_is_never_derived_from_a_callers_record():
    real = draw(PICK, topic="t")
    copied = {name: real["commitment"][name] for name in ("nonce", "topic", "seed_hash")}
    assert refusal(reveal, forge.commit(PICK, **copied)).parameter == "seed"


def test_a_game_is_checked_in_one_step():
    rolls = [draw(D6, topic="game", description=f"roll {number}")["outcome"] for number in range(40)]
    draw(D6, topic="game/2")
    cli("history", "game", "-o", "game.json")
    history = entropy_mcp.History.from_json(Path("game.json").read_bytes())
    assert [attempt.outcome for attempt in history.attempts] == rolls
    trusted = "--issuer", entropy_mcp.issuer_key(), "--topic", "game"
    for given in "game.json", history.code:
        shown = cli("verify", given, *trusted, "--require", "unpredictable").stdout
        assert "If the issuer is honest, no result was known before it was asked for" in shown
        assert "Later attempts may have been left off" in shown
        assert f"Attempt 40: {rolls[-1]['values'][0]}" in shown
    assert "Valid: consistent" in cli("verify", "game.json").stdout


def test_a_history_shows_a_public_draw_once_its_round_is_out(relay):
    issuer = Issuer()
    pending = issuer.commit(PICK, topic="t", public=True, reveal_at="+1h")
    assert issuer.history("t").attempts == (pending.commitment,)
    relay.publish(pending.commitment.to_dict())
    assert issuer.history("t").attempts[0].outcome == issuer.reveal(pending).outcome


def test_a_history_over_mcp():
    with Stdio() as server:
        for _ in range(3):
            server.call("commitment", operation="draw", draw_spec=D6, topic="t", brief=True)
        code = server.call("commitment", operation="history", topic="t", brief=True)["code"]
        whole = server.call("commitment", operation="history", topic="t")
        for given in code, whole:
            assert len(server.call("commitment", operation="verify", receipt=given)["attempts"]) == 3
        assert server.call("commitment", operation="history", topic="none")["error"]["code"] == "not_found"


def test_a_repeated_call_says_that_it_is_not_a_new_draw():
    words = "draw", "int", 1, 6, "--request-id", "once"
    assert ["not a new draw" in cli(*words).stderr for _ in range(2)] == [False, True]
