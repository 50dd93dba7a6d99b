"""The pages for those who run an issuer or audit one, which need servers beside them."""

import shutil

import pytest

from entropy_mcp import issuer_key
from support import ROOT, missing
from support.clients import cli, http_server
from support.reader import Reader
from support.witnesses import FaultyWitness


@pytest.fixture(autouse=True)
def shell():
    if not (shutil.which("bash") and shutil.which("curl")):
        missing("bash and curl")


def test_deploying(monkeypatch, tmp_path):
    monkeypatch.setenv("ENTROPY_CALLERS", str(tmp_path / "callers.json"))
    cli("callers", "add", "admin", "--all-topics")
    with http_server() as server:
        reader = Reader(URL=server.url)
        reader.follow((ROOT / "docs/deploying.md").read_text("utf-8"))
    assert reader.noted["TOKEN"] != reader.noted["NEW"]


def test_the_auditor_gets_fair(relay):
    with FaultyWitness("witness.example", issuer_key()) as witness:
        reader = Reader(relay, KEY=issuer_key(), VKEY=witness.key, ENTROPY_WITNESSES=f"{witness.key} {witness.url}")
        reader.follow((ROOT / "docs/recipes/auditor.md").read_text("utf-8"))
    assert reader.levels == ["fair"]
