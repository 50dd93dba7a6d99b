"""What is particular to PostgreSQL: migrations, the key beside the database, backups, cut connections and import."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from entropy_mcp import EntropyError, Issuer
from entropy_mcp.issuer.signer import KeyFile
from entropy_mcp.issuer.stores.postgres.ledger import PostgresLedger
from entropy_mcp.issuer.stores.postgres.migrations import STEPS
from support import ROOT
from support.clients import cli, cli_json, refusal
from support.forge import PICK
from support.postgres import Cutter

RELEASED = ROOT / "tests/released/1.0.0"


def key_file():
    return Path(os.environ["ENTROPY_KEY_FILE"])


def replica(name):
    """An issuer with a copy of the key file, as on another machine."""
    if not Path(name).exists():
        shutil.copy(key_file(), name)
    return Issuer(signer=KeyFile(name))


def test_the_command_line_makes_the_key_and_the_tables(database, cluster, log):
    key = cli_json("issuer")["issuer"]
    receipt = cli_json("draw", "shuffle", "ann", "bob", "--topic", "t")
    assert receipt["commitment"]["issuer"] == key == Issuer(cluster.url(database)).key
    assert cli_json("audit")["whole"]
    assert not log.exists()
    private = json.loads(key_file().read_bytes())["private_key"]
    seed = receipt["reveal"]["seed"]
    for (table,) in cluster.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", database):
        stored = repr(cluster.sql(f"SELECT * FROM {table}", database))
        assert private not in stored
        assert seed not in stored


def test_replicas_race_on_the_migrations_and_the_first_key(database, cluster):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: Issuer().draw(PICK).commitment.issuer, range(8)))
    assert len(keys) == 1
    assert cluster.sql("SELECT count(*) FROM entropy_migrations", database) == [(len(STEPS),)]
    assert Issuer().audit()["commitments"] == 8


def test_a_database_from_a_later_version_is_refused(database, cluster):
    Issuer().draw(PICK)
    cluster.sql(f"INSERT INTO entropy_migrations VALUES ({len(STEPS) + 1})", database)
    assert refusal(Issuer().draw, PICK).code == "unsupported"


@pytest.mark.parametrize("key", ["another", "none"])
def test_a_replica_without_the_key_does_not_start(database, key):
    Issuer().check()
    if key == "another":
        KeyFile("other.key").create("elsewhere")
    env = os.environ | {"ENTROPY_KEY_FILE": "other.key"}
    done = subprocess.run(["entropy-mcp", "--http"], env=env, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "key" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert Path("other.key").exists() == (key == "another")


def test_a_key_serves_one_store(database, cluster, log):
    Issuer().check()
    assert "another database" in refusal(Issuer(cluster.url(cluster.create())).draw, PICK).message
    Issuer(log).check()
    of_the_log = Issuer(cluster.url(cluster.create()), signer=KeyFile(f"{log}.key"))
    assert "entropy import" in refusal(of_the_log.draw, PICK).message


def test_an_older_backup_stops_every_replica_for_good(database, cluster):
    Issuer().draw(PICK, topic="t")
    busy, idle = replica("busy.key"), replica("idle.key")
    backup = cluster.create(copy_of=database)
    busy.draw(PICK, topic="t")
    cluster.restore(database, backup)
    for issuer in busy, idle, replica("busy.key"), replica("idle.key"):
        error = refusal(issuer.draw, PICK, topic="t")
        assert (error.code, "no longer holds" in error.message) == ("log_damaged", True)
    assert (busy.audit()["whole"], busy.audit()["commitments"]) == (False, 1)


@pytest.mark.parametrize(("cut", "stored"), [("before", 0), ("after", 1)])
def test_a_connection_cut_in_mid_commit_hands_over_only_what_is_stored(database, cluster, cut, stored):
    with Cutter(cluster.port) as proxy:
        issuer = Issuer(cluster.url(database, proxy.port))
        issuer.check()
        proxy.decide = lambda: None if proxy.cuts else cut
        error = refusal(issuer.draw, PICK, topic="t", request_id="once")
        assert (error.code, "seed" in error.as_json()["error"] | error.as_json()) == ("log_unavailable", bool(stored))
        assert len(issuer.recent()["commitments"]) == stored
        assert issuer.draw(PICK, topic="t", request_id="once").commitment.topic.attempt == 1


def test_an_absent_database_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("ENTROPY_KEY_FILE", "issuer.key")
    issuer = Issuer("postgresql://entropy:hunter2@127.0.0.1:1/draws")
    error = refusal(issuer.draw, PICK)
    assert (error.code, "127.0.0.1:1/draws" in error.message) == ("log_unavailable", True)
    assert "hunter2" not in error.message + repr(issuer)


@pytest.fixture
def released_log(log):
    log.parent.mkdir()
    for path in RELEASED.glob("commitments.jsonl*"):
        shutil.copy(path, log.parent)
    return log


def test_import_keeps_everything_and_stops_the_old_files(database, released_log):
    made = Issuer(released_log).draw(PICK, topic="kept", request_id="before")
    before = Issuer(released_log).export(), Issuer(released_log).recent(limit=100)
    assert cli_json("import")["whole"]
    issuer = Issuer()
    assert (issuer.export(), issuer.recent(limit=100)) == before
    assert issuer.draw(PICK, topic="kept", request_id="before").outcome == made.outcome
    assert issuer.draw(PICK, topic="kept").commitment.topic.attempt == 4
    pending = json.loads((RELEASED / "records.json").read_bytes())["pending"]
    assert issuer.reveal(pending["commitment"]["commitment_id"], seed=pending["seed"]).outcome == pending["outcome"]
    assert "moved to a database" in refusal(Issuer(released_log).draw, PICK).message
    assert cli_json("import")["commitments"] == 8


@pytest.mark.parametrize(
    ("owner", "step"), [(KeyFile, "write"), (KeyFile, "mark_moved"), (PostgresLedger, "finish_loading")]
)
def test_a_stopped_import_never_leaves_two_signers_and_can_be_finished(
    database, released_log, monkeypatch, owner, step
):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(owner, step, stop)
        Issuer().import_log(released_log)
    key = json.loads((RELEASED / "export.jsonl").read_text().splitlines()[0])["issuer"]
    if key_file().exists():
        with pytest.raises(EntropyError):
            Issuer().draw(PICK)
    report = Issuer().import_log(released_log)
    assert (report["whole"], report["issuer"], report["commitments"]) == (True, key, 6)


def test_import_refuses_a_damaged_log_or_a_database_in_use(database, released_log):
    archive = Path(f"{released_log}.archive-000001")
    whole = archive.read_bytes()
    archive.write_bytes(whole.replace(b'"kept"', b'"kep2"'))
    cli("import", code=2)
    assert not key_file().exists()
    archive.write_bytes(whole)
    Issuer().draw(PICK)
    cli("import", code=2)
    assert Issuer(released_log).draw(PICK).commitment.sequence == 7
    assert Issuer().audit()["commitments"] == 1
