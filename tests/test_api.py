"""The Python API."""

import dataclasses
import json
import os
import pickle

import numpy as np
import pytest

import entropy_mcp
from entropy_core.documents.beacon import Chain
from entropy_mcp import Commitment, History, Issuer, Receipt, specs
from entropy_mcp.issuer import Clock, Relay
from support import forge
from support.clients import refusal
from support.forge import NAMES, PICK


def test_a_receipt_goes_to_text_and_back(tmp_path):
    issuer = Issuer("draws/commitments.jsonl")
    receipt = issuer.draw(specs.choose(NAMES), topic="review/42")
    assert receipt.outcome == forge.outcome(PICK, receipt.reveal["seed"])
    for given in receipt.to_json(), receipt.to_json().encode(), receipt.to_dict(), receipt.code:
        assert Receipt.from_json(given) == receipt
        assert Receipt.from_json(given).verify(issuer=issuer.key, topic="review/42").require("fair").route == "topic"
    with pytest.raises(dataclasses.FrozenInstanceError):
        receipt.reveal = {}


def test_an_invalid_verdict_is_false_and_require_raises():
    receipt = Issuer.in_memory().draw(PICK)
    assert receipt.verify()
    assert refusal(receipt.verify().require, "fair").code == "below_assurance"
    assert refusal(receipt.verify().require, "invalid").code == "invalid_argument"
    assert refusal(receipt.verify, issuer=None).code == "invalid_argument"
    receipt = Receipt.from_json(forge.edited(receipt.to_dict(), {"reveal.outcome.items": ["mallory"]}))
    assert not receipt.verify()
    assert refusal(receipt.verify().require).code == "below_assurance"


def test_saving_never_repairs_a_forgery():
    forged = Receipt.from_json(entropy_mcp.draw(PICK) | {"outcome": {"items": ["mallory"]}})
    assert not Receipt.from_json(forged.to_json()).verify()
    assert refusal(lambda: forged.code).code == "invalid_argument"


def test_each_document_is_read_by_its_own_class():
    issuer = Issuer.in_memory()
    pending = issuer.commit(PICK, await_challenge=True)
    assert pending.seed not in repr(pending)
    assert Commitment.from_json(pending.code).inspect(draw_spec=specs.choose(NAMES))
    receipt = issuer.reveal(pending, challenge="otter")
    assert receipt.verify(commitment_id=pending.code, challenge="otter").assurance == "fair"
    assert "Commitment.from_json" in refusal(Receipt.from_json, pending.code).message
    assert "Receipt.from_json" in refusal(History.from_json, receipt.code).message


def test_two_issuers_share_nothing_and_read_no_setting_later(log, monkeypatch):
    first, second = Issuer.from_env(), Issuer.in_memory()
    monkeypatch.setenv("ENTROPY_COMMITMENT_LOG", "elsewhere/log")
    assert [issuer.draw(PICK, topic="t").commitment.topic.attempt for issuer in (first, second, first)] == [1, 1, 2]
    assert first.key != second.key
    assert len(log.read_text().splitlines()) == 4


def test_a_clock_and_a_relay_can_be_passed_in(relay, monkeypatch):
    class Stopped(Clock):
        def source(self):
            return None

        def now(self, source):
            return 86_400_000

    chain = Chain(relay.info)
    monkeypatch.setenv("ENTROPY_BEACON_URL", "http://127.0.0.1:1")
    commitment = (
        Issuer.in_memory(clock=Stopped(), relay=Relay(relay.url, lambda: chain)).commit(PICK, public=True).commitment
    )
    assert (commitment.committed_at, commitment.anchor.chain_hash) == ("1970-01-02T00:00:00.000Z", relay.info["hash"])


@pytest.mark.parametrize(
    "items", [range(1, 4), (1, 2, 3), np.arange(1, 4), list(np.arange(1, 4)), [np.float32(1), 2, 3]]
)
def test_a_programs_own_sequences_are_lists(items):
    result = entropy_mcp.draw({"operation": "choose", "params": {"items": items, "k": np.int64(2)}})
    assert json.dumps(result["commitment"]["draw_spec"]["params"]) == '{"items": [1, 2, 3], "k": 2}'
    assert specs.shuffle(iter(items)).to_dict()["params"] == {"items": [1, 2, 3]}


def test_what_is_not_a_list_says_what_to_pass():
    assert "Pass a list, in a fixed order" in refusal(specs.shuffle, {"a", "b"}).message
    assert "Pass a string or a number" in refusal(specs.shuffle, [object()]).message
    assert "not one string" in refusal(specs.shuffle, "abc").message
    assert refusal(specs.shuffle, range(10**30)).code == "limit_exceeded"
    assert type(specs.shuffle([np.str_("a"), 1]).to_dict()["params"]["items"][0]) is str


def test_builders_give_the_specs_of_the_tools():
    assert specs.integers(0, 2**60, count=2).to_dict()["params"] == {"min": 0, "max": str(2**60), "count": 2}
    assert specs.random_bytes(4, encoding="base64").to_dict()["params"] == {"count": 4, "encoding": "base64"}
    assert specs.sample("normal", 3, sd=2).to_dict()["params"] == {
        "distribution": "normal",
        "params": {"sd": 2},
        "n": 3,
    }
    assert specs.constrained({"a": {"x": 1}}, 2).to_dict()["params"] == {"attributes": {"a": {"x": 1}}, "n": 2}
    assert specs.dice("d6", 2).to_dict()["params"] == {"notation": "d6", "count": 2}
    assert specs.lottery(1, 3, 2, weights=[(3, 1)]).to_dict()["params"] == {
        "min": 1,
        "max": 3,
        "k": 2,
        "weights": [[3, 1]],
    }
    assert specs.deal(52, 2)["params"] == {"n": 52, "k": 2}
    assert refusal(specs.deal, mode="hand").parameter == "params.mode"
    assert specs.match(NAMES, "pairs", apart=[NAMES[:2]]).to_dict()["params"]["apart"] == [NAMES[:2]]
    assert refusal(specs.choose, NAMES, 5).parameter == "params.k"


def test_errors_survive_a_process_pool(log):
    entropy_mcp.commit(PICK)
    log.unlink()
    held = {"commitment": {}, "seed": "00"}
    for error in refusal(entropy_mcp.draw, PICK), entropy_mcp.UnfinishedError(KeyboardInterrupt(), held):
        assert pickle.loads(pickle.dumps(error)).as_json() == error.as_json()


def test_an_issuer_can_be_subclassed():
    class Counting(entropy_mcp.Issuer):
        made = 0

        def draw(self, draw_spec, **options):
            self.made += 1
            return super().draw(draw_spec, **options)

    issuer = Counting.in_memory()
    assert (bool(issuer.draw(PICK).verify()), issuer.made) == (True, 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot delete the working directory")
def test_verifying_reads_no_setting_and_needs_no_working_directory(tmp_path, monkeypatch):
    receipt = entropy_mcp.draw(PICK)
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    monkeypatch.setenv("ENTROPY_BEACON_CHAIN", "missing.json")
    assert entropy_mcp.verify_chain(receipt)
