"""Our own witness follows C2SP's tlog-witness, and never cosigns two histories."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from entropy_core.documents import merkle
from entropy_core.documents.checkpoints import NoteKey
from entropy_mcp.service.witness.protocol import Cosigner
from entropy_mcp.service.witness.state import StateFolder
from support import forge, quick_and_heavy, trees
from support.clients import cli, refusal
from support.servers import HTTP
from support.witnesses import witness_process

ISSUER = forge.public(forge.KEY)
STRANGER = trees.log_signer(forge.signing_key("stranger"))


def request(old, leaves, signer=None, origin=None):
    """`leaves` is a string, with a letter for each."""
    signer = signer or trees.log_signer()
    tree = merkle.Tree(merkle.leaf_hash(letter.encode()) for letter in leaves)
    proof = merkle.consistency_proof(tree.node, old, len(leaves)) if old <= len(leaves) else []
    text = f"{origin or signer.name}\n{len(leaves)}\n{trees.b64(tree.root)}\n"
    lines = "".join(f"{trees.b64(node)}\n" for node in proof)
    return f"old {old}\n{lines}\n{text}\n{signer.sign(text)}".encode()


@pytest.fixture
def cosigner():
    StateFolder(Path("state")).key()
    made = Cosigner(StateFolder(Path("state")), [NoteKey.of_issuer(ISSUER)])
    assert made.add_checkpoint(request(0, "abc")).status == 200
    return made


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (request(3, "abcde"), 200),
        (request(3, "abc"), 200),
        (request(0, "abcde"), 409),
        (request(2, "ab"), 409),
        (request(4, "abcde"), 409),
        (request(3, "ab"), 400),
        (request(3, "abX"), 422),
        (request(3, "aXcde"), 422),
        (request(0, "abcde").replace(b"old 0", b"old 3"), 422),
        (request(3, "abcde").replace(b"old 3", b"old 03"), 400),
        (request(3, "abcde")[:-1], 400),
        (request(3, "abcde", STRANGER), 404),
        (request(3, "abcde", STRANGER, trees.log_signer().name), 403),
        (request(3, "abcde").replace(b"\n5\n", b"\n6\n"), 403),
        (b"\xff", 400),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_each_answer_of_the_protocol(cosigner, body, status):
    before = Path("state/witness.json").read_bytes()
    reply = cosigner.add_checkpoint(body)
    assert (reply.status, reply.body.startswith("\u2014")) == (status, status == 200)
    assert status == 200 or Path("state/witness.json").read_bytes() == before
    assert status != 409 or reply[1:] == ("3\n", "text/x.tlog.size")


def test_nothing_is_cosigned_unless_it_is_stored(cosigner, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert refusal(cosigner.add_checkpoint, request(3, "abcd")).code == "log_unavailable"
    assert cosigner.add_checkpoint(request(3, "abcX")).status == 200


def test_a_damaged_state_is_never_taken_for_a_new_one(cosigner):
    Path("state/witness.json").write_text("")
    assert refusal(cosigner.add_checkpoint, request(0, "X")).code == "log_damaged"
    cli("witness", "key", "--state", "state", code=2)


def test_a_request_over_one_mebibyte_is_refused_whether_or_not_it_states_its_length():
    cli("witness", "key", "--state", "state")
    with witness_process("state", ISSUER) as witness:

        def status(body):
            return HTTP.post(f"{witness.url}/add-checkpoint", content=body).status_code

        assert status(bytes(1 << 20)) == 400
        assert status(bytes((1 << 20) + 1)) == 413
        assert status(iter([bytes(1 << 20), b"x"])) == 413
        assert status(request(0, "abc")) == 200


@pytest.mark.parametrize("kills", quick_and_heavy(1, 4))
def test_rival_histories_under_two_processes_and_kills(kills):
    cli("witness", "key", "--state", "state")
    offered, refuted, cosigned, urls, finished = {0: [""]}, set(), [], [], threading.Event()

    def rival(letter):
        """Keeps extending whichever history the witness may have taken, by its own letter."""
        source, size = random.Random(letter), 0
        while not finished.is_set():
            time.sleep(0.01)
            leaves = source.choice([each for each in offered[size] if each not in refuted]) + letter
            offered.setdefault(size + 1, []).append(leaves)
            with suppress(httpx.TransportError):
                reply = HTTP.post(f"{source.choice(urls[-2:])}/add-checkpoint", content=request(size, leaves))
                assert reply.status_code in (200, 409, 422)
                cosigned.extend([leaves] if reply.status_code == 200 else [])
                refuted.update([leaves, leaves[:-1]] if reply.status_code == 422 else [])
                size = int(reply.text) if reply.status_code == 409 else size

    with witness_process("state", ISSUER) as steady, ThreadPoolExecutor(4) as pool:
        urls.append(steady.url)
        rivals = [pool.submit(rival, letter) for letter in "abcd"]
        try:
            for _ in range(kills):
                with witness_process("state", ISSUER) as doomed:
                    urls += [steady.url, doomed.url]
                    goal = len(cosigned) + 10
                    while len(cosigned) < goal and not any(each.done() for each in rivals):
                        time.sleep(0.01)
        finally:
            finished.set()
    assert [each.result() for each in rivals] == [None] * 4
    assert len(set(max(cosigned, key=len))) > 1
    assert all(max(cosigned, key=len).startswith(leaves) for leaves in cosigned)
