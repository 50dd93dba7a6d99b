"""Every file of state notices one flipped bit, and names itself."""

import json
import shutil
from pathlib import Path

import pytest

from entropy_mcp import EntropyError, Issuer
from entropy_mcp.issuer.faults import Halt
from entropy_mcp.service.witness.state import StateFolder
from support import ROOT
from support.clients import cli, refusal
from support.forge import PICK
from support.witnesses import FaultyWitness


def flips(path):
    """Leaves the file with one bit flipped in each byte in turn."""
    whole = path.read_bytes()
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ (1 << place % 8)]) + whole[place + 1 :])
        yield place
    path.write_bytes(whole)


@pytest.fixture
def witnessed(relay):
    with FaultyWitness("one", Issuer().key) as witness:
        issuer = Issuer(witnesses=[witness.client()])
        made = issuer.commit(PICK, topic="prize", public=True, reveal_at="+10m", witnessed=True)
        relay.publish(made.commitment.to_dict())
        yield witness


def test_a_witness_never_forgets(witnessed):
    for _ in flips(Path("one/witness.json")):
        assert "witness.json is damaged" in refusal(witnessed.folder.held().__enter__).message


def test_an_older_witness_keeps_its_memory_and_gains_a_checksum():
    shutil.copytree(ROOT / "tests/released/1.1.0/giveaway/witness", "witness")
    before = json.loads(Path("witness/witness.json").read_bytes())
    folder = StateFolder(Path("witness"))
    folder.key()
    after = json.loads(Path("witness/witness.json").read_bytes())
    assert (before["trees"] != {}, after.pop("checksum") != "", after) == (True, True, before)


def test_the_key_file(log):
    issuer = Issuer()
    issuer.draw(PICK)
    for _ in flips(Path(f"{log}.key")):
        assert "commitments.jsonl.key, is damaged" in refusal(issuer.draw, PICK).message


def test_checkpoints_never_give_a_bad_proof(witnessed, log):
    issuer = Issuer()
    whole = issuer.prove("prize").checkpoint
    for _ in flips(Path(f"{log}.checkpoints")):
        try:
            assert issuer.prove("prize").checkpoint == whole
        except EntropyError as error:
            assert (error.code, "commitments.jsonl.checkpoints is damaged" in error.message) == ("log_damaged", True)


def test_a_damaged_halt_still_halts(log):
    issuer = Issuer()
    issuer.draw(PICK)
    with issuer.backend.services.store.opened(to_sign=True) as ledger:
        ledger.halt(Halt("witness", "the witness one says so"))
    (halt,) = log.parent.glob("*.halted-*")
    for _ in flips(halt):
        assert f"{halt.name}, which said why, is damaged" in refusal(issuer.draw, PICK).message
    halt.write_text("the witness one said so, in an older form")
    assert "in an older form" in cli("draw", "int", 1, 6, code=2).output
