"""Every version keeps what each release promised. The stored keys were made for these tests, and guard nothing."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import entropy_mcp
from support.clients import cli, cli_json, level, refusal, saved
from support.forge import PICK, omit, sha
from support.release import RELEASED, case_hashes, public_names


@pytest.fixture(params=sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def stored(release, name):
    return json.loads((release / name).read_bytes())


def test_released_cases_never_change(release):
    now = case_hashes()
    assert [name for name, digest in stored(release, "cases.json").items() if now.get(name) != digest] == []


def test_public_names_stay(release):
    assert set((release / "names.txt").read_text().splitlines()) - public_names() == set()


def test_stored_receipts_and_exports_verify(release):
    for receipt in stored(release, "records.json")["receipts"]:
        verdict = entropy_mcp.verify_chain(receipt, expect={"beacon_chain": stored(release, "chain.json")})
        unsigned = "summary", "rests_on", "notices", "first_challenge"
        assert omit(receipt["verification"], *unsigned).items() <= verdict.items()
    report = entropy_mcp.audit((release / "export.jsonl").read_bytes().splitlines())
    assert (report["whole"], report["commitments"], report["repeated_topics"]) == (True, 6, {"kept": 2})


def test_a_stored_log_and_key_go_on(release, log):
    shutil.copytree(release, log.parent)
    records = stored(release, "records.json")
    archived, pending = records["receipts"][1], records["pending"]
    for kept, seed in (archived, archived["reveal"]["seed"]), (pending, pending["seed"]):
        assert entropy_mcp.reveal(kept["commitment"]["commitment_id"], seed=seed)["outcome"] == kept["outcome"]
    following = entropy_mcp.draw(PICK, topic="kept")
    assert (following["commitment"]["sequence"], following["commitment"]["topic"]["attempt"]) == (7, 3)
    assert level(following, issuer=pending["commitment"]["issuer"]) == "unpredictable"
    assert entropy_mcp.audit()["whole"]


@pytest.mark.parametrize("stored_folder", sorted(RELEASED.glob("*/giveaway")), ids=lambda folder: folder.parent.name)
def test_a_stored_giveaway_witness_and_callers_go_on(stored_folder, log, monkeypatch):
    shutil.copytree(stored_folder, log.parent)
    monkeypatch.chdir(log.parent)
    monkeypatch.setenv("ENTROPY_BEACON_CHAIN", "chain.json")
    monkeypatch.setenv("ENTROPY_CALLERS", "callers.json")
    kept, issuer = stored(log.parent, "kept.json"), entropy_mcp.Issuer()
    reveal = kept["proof"]["receipt"]["reveal"]
    drawn = cli_json("giveaway", "close", "prize", "--beacon-signature", reveal["beacon_signature"])["drawn"]
    assert [each["number"] for each in drawn] == reveal["outcome"]["numbers"] + reveal["outcome"].get("alternates", [])
    expected = "--issuer", issuer.key, "--topic", "prize", "--witness", kept["witness"]
    for proof in "prize/proof.json", saved("stored.json", kept["proof"]):
        assert cli_json("verify", proof, *expected)["assurance"] == "fair"
    with Path("prize/tickets.csv").open(encoding="utf-8-sig") as tickets:
        entries = [cli_json("verify", row["link"])["ticket"]["entry"] for row in csv.DictReader(tickets)]
    assert entries == ["ann", "bob", "cy"]
    assert cli("witness", "key", "--state", "witness").stdout.strip() == kept["witness"]
    assert cli_json("callers", "list")["callers"][0]["tokens"] == [sha(kept["token"])[:8]]
    again = issuer.draw(kept["roll"]["commitment"]["draw_spec"], topic="game", request_id="first")
    assert again.reveal["seed"] == issuer.reveal(again.id).reveal["seed"] == kept["roll"]["reveal"]["seed"]
    assert cli_json("verify", kept["history"], "--issuer", issuer.key, "--topic", "game")["assurance"] == "fair"


@pytest.mark.parametrize("stored_folder", sorted(RELEASED.glob("*/series")), ids=lambda folder: folder.parent.name)
def test_stored_series_and_asked_draws_go_on(stored_folder, log):
    shutil.copytree(stored_folder, log.parent)
    kept, issuer = stored(log.parent, "kept.json"), entropy_mcp.Issuer()
    dealt = {}
    for topic, history in kept["histories"].items():
        assert entropy_mcp.verify_chain(history)["series"] == {"broken_at": None, "changes": []}
        dealt[topic] = [item for attempt in history["attempts"] for item in attempt["reveal"]["outcome"]["items"]]

    def deal(topic, k=1, **options):
        return issuer.draw(entropy_mcp.specs.deal(k=k), topic=topic, **options).outcome["items"]

    assert sorted(dealt["deck"] + deal("deck", 2)) == [1, 2, 3, 4, 5]
    assert sorted(dealt["rota"] + deal("rota")) == ["ann", "bob"]
    assert issuer.draw(entropy_mcp.specs.deal(), topic="trial", description="P1").outcome["items"] == dealt["trial"]
    again = issuer.reveal(kept["tapped"]["commitment"]["commitment_id"], challenge="another")
    assert (again.reveal["challenge"], again.outcome) == ("first phrase", kept["tapped"]["reveal"]["outcome"])
    assert refusal(issuer.reveal, kept["waiting"]).code == "too_early"
    assert issuer.reveal(kept["waiting"], challenge="amber otter").verify()
