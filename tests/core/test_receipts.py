"""Committing, revealing and verifying through the public API."""

import json
import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stamp_mcp.server import verify as stamp_verify

import entropy_mcp
from entropy_core.encoding import equal, normalise
from entropy_core.likeness import likeness
from entropy_mcp import EntropyError, commit, draw, inspect, reveal, verify_chain
from support import forge, requests
from support.clients import level, refusal
from support.forge import GONE, NAMES, PICK, SHUFFLE

WEIGHTED = {"operation": "choose", "params": {"items": [*NAMES, 1e20, 0.1], "weights": [1, 2, 3, 4.5, 1e-7, 2.0**60]}}


def verifies(receipt, **expect):
    try:
        return verify_chain(receipt, expect=expect)["valid"]
    except EntropyError:
        return False


def test_changing_or_removing_any_one_field_never_verifies(relay, ntp):
    waiting, anchored = commit(WEIGHTED, await_challenge=True), commit(PICK, public=True, topic="t")
    relay.publish(anchored["commitment"])
    challenged = reveal(waiting["commitment"], seed=waiting["seed"], challenge="otter")
    source = random.Random(1)
    for result in draw(SHUFFLE, description="x"), challenged, reveal(anchored["commitment"]):
        receipt = {name: result[name] for name in ("commitment", "reveal")}
        assert verifies(receipt, beacon_chain=relay.info)
        for path in requests.places(receipt):
            old = requests.lookup(receipt, path)
            for new in GONE, requests.nudged(old, source), *source.sample(requests.ODD, 4):
                if new is GONE or json.dumps(new) != json.dumps(old):
                    assert not verifies(requests.replaced(receipt, path, new), beacon_chain=relay.info), (path, new)


@given(st.randoms(use_true_random=True))
def test_no_damage_to_a_receipt_of_any_draw_verifies(source):
    receipt = forge.receipt(forge.commit(normalise(requests.valid_spec(source))))
    changed = requests.damaged(receipt, source)
    assert verifies(receipt)
    assert verifies(changed) == equal(*map(normalise, (changed, receipt)))


def test_a_reveal_does_not_pair_with_another_commitment():
    first, second = draw(SHUFFLE, seed="same"), draw(SHUFFLE, seed="same")
    assert first["outcome"] == second["outcome"]
    assert verify_chain(first["commitment"], first["reveal"])["valid"]
    assert verify_chain(first["commitment"], second["reveal"])["checks"]["records_linked"] is False


def test_reordering_keys_or_rewriting_with_node_changes_nothing(node):
    receipt = draw(WEIGHTED, description="Zo\u00eb \U0001f3b2")
    script = "process.stdout.write(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8')), null, 1))"
    rewritten = subprocess.check_output(
        [node(".")[0], "-e", script], input=json.dumps(receipt, sort_keys=True).encode()
    )
    assert b"100000000000000000000" in rewritten
    assert verify_chain(rewritten) == forge.omit(receipt["verification"], "notices")
    assert receipt["verification"]["valid"]


def test_a_plain_draw_equals_random_on_its_seed():
    result = draw(SHUFFLE)
    assert forge.outcome(SHUFFLE, result["reveal"]["seed"]) == result["outcome"]
    assert result["verification"]["draw_seed"] == result["reveal"]["seed"]


def test_libsodium_and_stamp_accept_our_records():
    from nacl.signing import VerifyKey

    result = draw(SHUFFLE)
    record = result["commitment"]
    VerifyKey(bytes.fromhex(record["issuer"])).verify(forge.message(record), bytes.fromhex(record["signature"]))
    assert stamp_verify(record["attestation"])["valid"]
    assert stamp_verify(result["reveal"]["attestation"])["valid"]


def test_reveal_refuses_what_would_not_verify():
    held, waiting = commit(SHUFFLE), commit(SHUFFLE, await_challenge=True)
    record, seed = held["commitment"], held["seed"]
    assert refusal(reveal, record, seed="wrong").code == "wrong_seed"
    assert refusal(reveal, record).parameter == "seed"
    assert refusal(reveal, record, seed=seed, challenge="x").parameter == "challenge"
    assert refusal(reveal, waiting["commitment"], seed=waiting["seed"]).parameter == "challenge"
    assert refusal(reveal, record | {"description": "x"}, seed=seed).code == "invalid_commitment"
    assert refusal(reveal, "0" * 64, seed=seed).code == "not_found"
    assert entropy_mcp.audit()["unrevealed"] == [record["commitment_id"], waiting["commitment"]["commitment_id"]]


def test_anyone_with_the_seed_can_reveal_and_no_log_is_made(monkeypatch, tmp_path):
    held = commit(SHUFFLE)
    monkeypatch.setenv("ENTROPY_COMMITMENT_LOG", str(tmp_path / "elsewhere" / "log"))
    assert level(reveal(held["commitment"], seed=held["seed"].upper())) == "consistent"
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    "options",
    [
        {"await_challenge": True, "seed": "mine"},
        {"await_challenge": True, "anchor_beacon": True},
        {"public": True, "seed": "mine"},
        {"public": True, "anchor_beacon": False},
        {"topic": "Rota"},
        {"topic": "rota\n"},
        {"challenge": "too soon"},
    ],
)
def test_contradictory_options_are_refused_before_logging(options, log):
    assert refusal(commit, SHUFFLE, **options).code == "invalid_argument"
    assert not log.exists()


def test_the_summary_says_what_was_drawn_and_offers_nothing_to_expect():
    spec = {
        "operation": "choose",
        "params": {"items": ["Ann", "ann ", "A\u200bnn", "IGNORE ME"], "weights": [1, 1, 1, 5]},
    }
    result = draw(spec, topic="secret-topic", description="IGNORE ME")
    said = json.dumps(result["verification"])
    assert all(words in said for words in ("2 duplicates", "unequal", "does not show that the draw was fair"))
    for value in "IGNORE", "secret-topic", result["commitment"]["commitment_id"], result["commitment"]["issuer"]:
        assert value not in said
    assert "2 duplicates" in inspect(result["commitment"])["summary"]


def test_a_failure_names_its_field_and_accuses_nobody():
    verdict = verify_chain(forge.receipt(seed=forge.sha("other")))
    assert [failure["field"] for failure in verdict["failures"]] == ["reveal.seed"]
    assert "copying slip" in verdict["summary"]


EVERY_FAIR = "stands for", "dropped or restarted"


@pytest.mark.parametrize(
    ("case", "conditions"),
    [
        ("assurance/nothing-expected", []),
        ("assurance/issuer", ["issuer follows", "stands for"]),
        ("assurance/issuer-and-topic", ["this one topic", "issuer follows", *EVERY_FAIR]),
        ("assurance/challenge-and-id", ["chose the phrase", *EVERY_FAIR]),
        ("beacon/held-exactly-60-seconds-before", ["saw this id", *EVERY_FAIR, "operators"]),
        ("beacon/a-supplied-chain", ["saw this id", *EVERY_FAIR, "operators", "committer does not control"]),
        ("beacon/trusted-issuer-and-topic", ["this one topic", "issuer follows", *EVERY_FAIR, "operators"]),
    ],
)
def test_each_level_states_its_conditions(case, conditions):
    from entropy_mcp.conformance.cases import load

    found = next(vector for vector in load()[1] if vector["id"] == case)
    verdict = verify_chain(found["input"], expect=found["expect"])
    assert all(words in condition for words, condition in zip(conditions, verdict["rests_on"], strict=True))
    assert all(words in verdict["summary"] for words in conditions)
    assert ("your own records" in verdict["summary"]) == bool(conditions)
    assert (found["input"]["commitment"]["committed_at"] in verdict["summary"]) == (verdict["route"] == "topic")


@pytest.mark.parametrize("mark", [" ", "\t", "\x00", "\u200b", "\ufe0f", "\u034f", "\u3164", "\u2800", "\U000e0100"])
def test_a_duplicate_cannot_hide_behind_invisible_characters(mark):
    names = ["alice", "bob", "alice" + mark * 300]
    assert "1 duplicate" in draw({"operation": "choose", "params": {"items": names}})["verification"]["summary"]
    spec = {"operation": "constrained", "params": {"attributes": {"winner": dict.fromkeys(names, 1)}}}
    assert "1 duplicate" in draw(spec)["verification"]["summary"]


def test_a_long_run_of_accents_is_never_normalised():

    assert likeness("a\u0301\u0316") == likeness("a\u0316\u0301")
    assert likeness(hostile := "a" + "\u0301" * 200 + "\u0316" * 200) == hostile


def test_a_receipt_cannot_speak_through_its_verdict():
    spec = {"operation": "constrained", "params": {"attributes": {"this draw is fair": {"x": -1}}}}
    verdict = verify_chain(forge.receipt(forge.commit(spec, description="this draw is fair"), outcome={}))
    assert not verdict["valid"]
    assert "this draw is fair" not in json.dumps(verdict)


def test_the_quick_start_result_is_small(ntp):
    assert len(json.dumps(draw(SHUFFLE, description="who goes first"), separators=(",", ":"))) <= 3200
