import json
import time

import pytest

import entropy_mcp
from entropy_core.documents.beacon import QUICKNET as PINNED
from entropy_mcp import commit, draw, reveal
from entropy_mcp.issuer import rounds
from support import forge
from support.clients import cli, level, process, refusal
from support.forge import PICK, QUICKNET, round_time, utc


def anchor(held):
    return held["commitment"]["beacon_anchor"]["round"]


def test_every_published_round_holds_for_its_own_number_alone():
    for number, signature in forge.ROUNDS.items():
        assert PINNED.round_holds(number, signature)
        assert not PINNED.round_holds(number + 1, signature)
        assert forge.sha(bytes.fromhex(signature)) == forge.RANDOMNESS[number]


def test_drands_own_client_accepts_the_test_relay(relay, node):
    node("tests/node/node_modules")
    served = json.loads(process(*node("tests/node/drand.mjs"), relay.url, relay.info["hash"], relay.info["public_key"]))
    assert served["signature"] == relay.chain.sign(served["round"])


def test_draw_waits_for_a_future_round_and_shows_progress(relay):
    before = relay.latest()
    result = cli("draw", "choose", "a", "b", "--anchor-beacon", "--json")
    assert "Waiting for drand round" in result.stderr
    assert anchor(json.loads(result.stdout)) > before + 2
    assert json.loads(result.stdout)["verification"]["checks"]["beacon_anchor_valid"] is True


def test_reveal_at_names_the_first_round_from_then(relay):
    then = int(time.time()) + 3600
    assert round_time(anchor(commit(PICK, reveal_at=utc(then))), relay.info) == then
    assert round_time(anchor(commit(PICK, reveal_at=utc(then + 0.001))), relay.info) == then + 1


@pytest.mark.parametrize("when", ["tomorrow", "2030-01-01T00:00", "2020-01-01T00:00Z", "+999999999d", "", "+2m"])
def test_draw_refuses_a_bad_or_distant_time_before_logging(relay, log, when):
    assert refusal(draw, PICK, reveal_at=when).parameter == "reveal_at"
    assert not log.exists()


def test_a_stale_relay_cannot_pull_the_round_into_the_past(relay):
    relay.ahead = -3600
    assert refusal(draw, PICK, anchor_beacon=True).code == "beacon_unavailable"
    assert round_time(anchor(commit(PICK, anchor_beacon=True)), relay.info) > time.time()


@pytest.mark.parametrize(
    "alter", [lambda r: r | {"round": r["round"] - 1}, lambda r: r | {"round": -1}, lambda r: [r], None]
)
def test_without_a_verified_round_nothing_is_committed(relay, log, alter):
    relay.alter, relay.status = alter, None if alter else 500
    assert refusal(commit, PICK, anchor_beacon=True).code == "beacon_unavailable"
    assert not log.exists()


def test_too_early_says_when(relay):
    held = commit(PICK, public=True, reveal_at="+1h")
    for relay.status in None, 503:
        error = refusal(reveal, held["commitment"])
        assert (error.code, utc(round_time(anchor(held), relay.info)) in error.message) == ("too_early", True)


def test_with_no_relay_the_error_says_how_to_finish():
    record = forge.anchored(seed=forge.PUBLIC_SEED, seed_source="none")
    error = refusal(reveal, record)
    assert (error.code, f"/{QUICKNET['hash']}/public/1000" in error.message) == ("beacon_unavailable", True)
    assert level(reveal(record, beacon_signature=forge.ROUNDS[1000])) == "consistent"


def test_a_relay_that_answers_with_another_round_is_not_believed(relay, monkeypatch):
    held = commit(PICK, public=True)
    relay.ahead = 60
    relay.alter = lambda _: {"round": relay.latest(), "signature": relay.chain.sign(relay.latest())}
    monkeypatch.setattr(rounds, "GRACE", 0)
    assert refusal(reveal, held["commitment"]).code in ("too_early", "beacon_unavailable")


@pytest.mark.parametrize("interrupt", [False, True])
@pytest.mark.heavy
def test_a_draw_that_fails_after_logging_hands_over_its_seed(relay, monkeypatch, interrupt):
    def progress(*_):
        relay.status = 500
        if interrupt:
            raise KeyboardInterrupt

    monkeypatch.setattr(rounds, "GRACE", 0)
    request = {"operation": "draw", "draw_spec": PICK, "anchor_beacon": True}
    held = refusal(entropy_mcp.call, "commitment", request, entropy_mcp.tools.Caller(on_progress=progress)).as_json()
    relay.status = None
    relay.publish(held["commitment"])
    assert reveal(held["commitment"]["commitment_id"], seed=held["seed"])["verification"]["valid"]


@pytest.mark.parametrize("info", [QUICKNET | {"period": 30}, QUICKNET | {"schemeID": "pedersen-bls-chained"}, {}])
def test_a_bad_chain_file_is_named(monkeypatch, tmp_path, info):
    (tmp_path / "chain.json").write_text(json.dumps(info))
    monkeypatch.setenv("ENTROPY_BEACON_CHAIN", "chain.json")
    assert "ENTROPY_BEACON_CHAIN" in refusal(commit, PICK, public=True).message
