"""The readers of requests, files and replies, on damaged input. Each answers or refuses, and never fails by itself."""

import json
import random
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from entropy_core.documents.receipt import Receipt
from entropy_mcp import EntropyError, Issuer, specs
from entropy_mcp.cli.main import main
from entropy_mcp.issuer.connection import Connection, Reply
from support import quick_and_heavy
from support.clients import Stdio, http_server
from support.damage import mangled
from support.forge import PICK
from support.lists import write_ods, write_xls, write_xlsx
from support.requests import damaged

pytestmark = pytest.mark.parametrize("rounds", quick_and_heavy(60, 1500))

NAMES = ["ann", "bob", "cy", "dee"]
ROWS = [["name", "home"], ["ann", "x"], ["bob", "x"], ["cy", "y"], ["dee", "y"]]
FIELDS = {
    "id": {"alphabet": "abc", "length": 4, "unique": True},
    "age": {"distribution": "normal", "params": {"mean": 40, "sd": 9}, "min": 18, "decimals": 0},
    "day": {"from": "2024-02-28", "to": "2024-03-01"},
    "land": {"one_of": {"FR": 1, "US": 3}, "exact": True},
    "plan": {"given": "land", "cases": {"FR": {"uuid": True}, "US": {"min": 1, "max": 3}}},
}
PLANS = [
    specs.split(NAMES, {"a": 0.5, "b": 0.5}, strata=list("nsns"), apart=[["ann", "cy"]]),
    specs.exchange(NAMES, apart=[["ann", "bob"]], forbid=[("ann", "cy")]),
    specs.records(FIELDS, 3),
    specs.batch({"order": specs.shuffle(NAMES), "rows": specs.records(FIELDS, 1), "die": specs.dice("d6")}, repeat=2),
]


@pytest.fixture
def source(request):
    return random.Random(request.node.name)


def test_damaged_plans_and_file_arguments(rounds, source, tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (folder / "list.csv").write_text("\n".join(map(",".join, ROWS)))
    listed = {"path": "list.csv", "column": "name", "apart": "home", "exclude": [], "skip_blank": True}
    requests = [{"draw_spec": plan.to_dict()} for plan in PLANS]
    requests.append({"draw_spec": {"operation": "match", "params": {}}, "items_from": listed})
    seen = Counter()
    with Stdio(ENTROPY_FOLDER=str(folder)) as server:
        for number in range(rounds):
            request = damaged(source.choice(requests), source)
            saving = {"save_to": f"{number}.csv"} if number % 2 else {}
            reply = server.call("commitment", **{"operation": "draw", **saving, **request})
            seen[code := reply.get("error", {}).get("code")] += 1
            assert code in (None, "invalid_argument", "invalid_json", "limit_exceeded", "unreadable"), (request, reply)
            if code is None:
                assert Receipt.from_json((folder / f"{number}.receipt.json").read_bytes() if saving else reply).verify()
    assert min(seen[None], seen["invalid_argument"]) > rounds / 20


@pytest.mark.parametrize(("write", "name"), [(write_xlsx, "a.xlsx"), (write_ods, "a.ods"), (write_xls, "a.xls")])
def test_damaged_workbooks(write, name, rounds, source):
    """A zip's checksum would stop nearly all damage, so that goes into one of its members."""
    write(name, {"People": ROWS})
    whole, members, seen = Path(name).read_bytes(), {}, Counter()
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(name) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    for _ in range(rounds):
        if members:
            victim = source.choice([member for member in members if members[member]])
            with zipfile.ZipFile(name, "w") as archive:
                for member, data in members.items():
                    archive.writestr(member, mangled(data, source) if member == victim else data)
        else:
            Path(name).write_bytes(mangled(whole, source))
        words = ["spec", "match", "--from", name, "--column", "name", "--apart", "home"]
        done = CliRunner().invoke(main, words, catch_exceptions=False)
        assert json.loads(done.stdout)["operation"] == "match" if done.exit_code == 0 else "Error: " in done.stderr
        seen[done.exit_code] += 1
    assert seen.keys() == {0, 2}


@pytest.mark.parametrize("operation", ["draw", "refused", "commit", "history", "recent"])
def test_damaged_replies_of_a_remote_issuer(operation, rounds, source, monkeypatch):
    with http_server() as server:
        issuer, real, kept = Issuer(server.url), Connection._try, []
        drawn = issuer.draw(PICK, topic="t", request_id="1")
        ask = {
            "draw": lambda: issuer.draw(PICK, topic="t", request_id="1").outcome == drawn.outcome,
            "refused": lambda: issuer.draw(PICK, topic="other", request_id="1"),
            "commit": lambda: issuer.commit(PICK, request_id="a" * 32).commitment.spec.to_dict() == PICK,
            "history": lambda: issuer.history("t").attempts[0].id == drawn.id,
            "recent": lambda: issuer.recent() is not None,
        }[operation]

        def damaging(connection, *arguments):
            if not kept:
                kept.append(real(connection, *arguments))
            result, metadata, _ = kept[0]
            return (
                Reply(damaged(result, source), metadata)
                if source.random() < 0.8
                else Reply(result, damaged(metadata, source))
            )

        monkeypatch.setattr(Connection, "_try", damaging)
        refused = 0
        for _ in range(rounds):
            try:
                assert ask()
            except EntropyError:
                refused += 1
    assert refused > rounds / 20
