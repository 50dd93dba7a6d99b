"""Trees, checkpoints and cosignatures against others' code: Go's `note` and `tlog`, and `tlog-scales`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from cryptography.exceptions import InvalidSignature
from tlog_scales import signing, tlog

from entropy_core.documents import merkle
from entropy_core.documents.checkpoints import LOG_KEY, NoteKey, read_lines
from entropy_mcp import Issuer
from support import ROOT, missing, trees
from support.clients import cli, cli_json
from support.forge import PICK
from support.witnesses import FaultyWitness

GO_MOD = "module check\ngo 1.23\nrequire golang.org/x/mod v0.0.0\nreplace golang.org/x/mod => ./mod\n"


@pytest.fixture(scope="module")
def go(tmp_path_factory):
    """Go's own toolchain holds a copy of the two packages, so nothing is fetched."""
    if not shutil.which("go"):
        missing("Go")
    folder = tmp_path_factory.mktemp("go")
    root = Path(subprocess.check_output(["go", "env", "GOROOT"], text=True).strip())
    for package in "note", "tlog":
        shutil.copytree(root / "src/cmd/vendor/golang.org/x/mod/sumdb" / package, folder / "mod/sumdb" / package)
    (folder / "mod/go.mod").write_text("module golang.org/x/mod\ngo 1.23\n")
    (folder / "go.mod").write_text(GO_MOD)
    shutil.copy(ROOT / "tests/go/main.go", folder)
    env = os.environ | {"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOFLAGS": "-mod=mod", "CGO_ENABLED": "0"}
    subprocess.run(["go", "build", "-o", "check", "."], cwd=folder, env=env, check=True)

    def ask(leaves, **more):
        given = json.dumps({"Leaves": list(map(trees.b64, leaves)), **more})
        return json.loads(subprocess.check_output([folder / "check"], input=given, text=True))

    return ask


@pytest.fixture
def witnessed(relay):
    """A witness, and the proof of the last of eleven draws that it cosigned."""
    with FaultyWitness("witness.example", Issuer().key) as witness:
        issuer = Issuer(witnesses=[witness.client()])
        for number in range(11):
            last = issuer.commit(PICK, topic=f"t{number}", public=True, reveal_at="+10m", witnessed=True)
        relay.publish(last.commitment.to_dict())
        return witness, issuer.prove("t10").to_dict()


@pytest.mark.heavy
def test_roots_paths_and_consistency_proofs_are_those_of_go(go):
    leaves = [b"leaf %d" % number for number in range(70)]
    tree, theirs = merkle.Tree(map(merkle.leaf_hash, leaves)), go(leaves)
    roots = [merkle.root_of(tree.node, size) for size in range(1, 71)]
    assert list(map(trees.b64, roots)) == theirs["Roots"]
    assert [list(map(trees.b64, tree.path(position))) for position in range(70)] == theirs["Paths"]
    for size, proofs in enumerate(theirs["Consistency"], 1):
        for old, proof in enumerate(proofs, 1):
            ours = merkle.consistency_proof(tree.node, old, size)
            assert list(map(trees.b64, ours)) == proof
            assert merkle.is_consistent(old, roots[old - 1], size, roots[size - 1], ours)
            assert not merkle.is_consistent(old, roots[old - 2], size, roots[size - 1], ours)


@pytest.mark.heavy
def test_go_accepts_what_the_issuer_sent_to_its_witness(go, witnessed):
    witness, proof = witnessed
    leaves = [b"entropy/v1/witnessed\0" + bytes.fromhex(name) + topic.encode() for name, topic in proof["leaves"]]
    note, shown = proof["checkpoint"], cli_json("issuer")
    theirs = go(leaves, Key=shown["verifier_key"], Notes=[note, note.replace("\n11\n", "\n12\n")])
    assert theirs["Texts"] == [f"{shown['origin']}\n11\n{theirs['Roots'][-1]}\n", None]
    assert witness.asked[-1].decode().partition("\n\n")[0].split("\n") == ["old 10", *theirs["Consistency"][10][9]]


@pytest.mark.heavy
def test_go_finds_the_root_of_a_sealed_list(go, relay):
    entries = [f"entrant {number}" for number in range(13)]
    Path("entrants.txt").write_text("\n".join(entries))
    cli(*["giveaway", "open", "entrants.txt", "--sealed", "--reveal-at", "+10m", "-o", "prize"])
    ours = trees.Sealed(entries, secret=bytes.fromhex(json.loads(Path("prize/private.json").read_bytes())["secret"]))
    (row,) = Issuer().recent()["commitments"]
    root = Issuer().find(row["commitment_id"]).to_dict()["draw_spec"]["params"]["root"]
    assert go(ours.leaves)["Roots"][-1] == trees.b64(bytes.fromhex(root))


def test_tlog_scales_accepts_our_cosignature(witnessed):
    witness, proof = witnessed
    verifier = signing.Vkey.from_string(witness.key)
    tlog.Checkpoint.from_text(proof["checkpoint"]).verify(verifier)
    with pytest.raises(InvalidSignature):
        tlog.Checkpoint.from_text(proof["checkpoint"].replace("\n11\n", "\n12\n")).verify(verifier)


def test_the_example_of_signed_note():
    """The values are C2SP's own."""
    key = NoteKey.read("example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k", LOG_KEY)
    signature = "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM="
    lines = read_lines(f"\u2014 example.com/foo {signature}\n")
    assert key.signed("This is an example message.\n", lines)
    assert not key.signed("This is an example message!\n", lines)
