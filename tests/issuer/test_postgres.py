"""What is particular to PostgreSQL: migrations, the key beside the database, restores, bad connections and import."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from entropy_mcp import EntropyError, Issuer
from entropy_mcp.issuer.signer import KeyFile
from entropy_mcp.issuer.stores import timeouts
from entropy_mcp.issuer.stores.postgres.ledger import PostgresLedger
from entropy_mcp.issuer.stores.postgres.migrations import STEPS
from support import ROOT, missing
from support.clients import cli, cli_json, http_server, refusal
from support.forge import PICK
from support.postgres import Cluster, Cutter, pooler
from support.release import check_database
from support.servers import HTTP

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
    Issuer().backend.administration().check()
    if key == "another":
        KeyFile("other.key").create("elsewhere")
    env = os.environ | {"ENTROPY_KEY_FILE": "other.key"}
    done = subprocess.run(["entropy-mcp", "--http"], env=env, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "key" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert Path("other.key").exists() == (key == "another")


def test_a_key_serves_one_store(database, cluster, log):
    Issuer().backend.administration().check()
    assert "another database" in refusal(Issuer(cluster.url(cluster.create())).draw, PICK).message
    Issuer(log).backend.administration().check()
    of_the_log = Issuer(cluster.url(cluster.create()), signer=KeyFile(f"{log}.key"))
    assert "entropy import" in refusal(of_the_log.draw, PICK).message


def test_an_older_backup_stops_every_replica_for_good(database, cluster):
    Issuer().draw(PICK, topic="t")
    busy, idle = replica("busy.key"), replica("idle.key")
    backup = cluster.create(copy_of=database)
    busy.draw(PICK, topic="t")
    cluster.roll_back(database, backup)
    for issuer in busy, idle, replica("busy.key"), replica("idle.key"):
        error = refusal(issuer.draw, PICK, topic="t")
        assert (error.code, "no longer holds" in error.message) == ("log_damaged", True)
    assert (busy.audit()["whole"], busy.audit()["commitments"]) == (False, 1)


@pytest.mark.parametrize(("cut", "stored"), [("before", 0), ("after", 1)])
def test_a_connection_cut_in_mid_commit_hands_over_only_what_is_stored(database, cluster, cut, stored):
    with Cutter(cluster.port) as proxy:
        issuer = Issuer(cluster.url(database, proxy.port))
        issuer.backend.administration().check()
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
        Issuer().backend.administration().import_log(released_log)
    key = json.loads((RELEASED / "export.jsonl").read_text().splitlines()[0])["issuer"]
    if key_file().exists():
        with pytest.raises(EntropyError):
            Issuer().draw(PICK)
    report = Issuer().backend.administration().import_log(released_log)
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


def test_a_log_is_never_imported_into_a_second_database(database, cluster, released_log):
    cli("import")
    assert Issuer().draw(PICK, topic="prize").commitment.topic.attempt == 1
    second = Issuer(cluster.url(cluster.create()))
    assert (
        "already imported into another database"
        in refusal(second.backend.administration().import_log, released_log).message
    )
    assert refusal(second.draw, PICK, topic="prize").code == "log_damaged"
    assert Issuer().draw(PICK, topic="prize").commitment.topic.attempt == 2


STORED = [Path(__file__).with_name("database-1.1.0"), *sorted(RELEASED.glob("*/database"))]


@pytest.mark.parametrize("stored", STORED, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_a_database_that_a_release_wrote_goes_on(stored, database, cluster, monkeypatch):
    cluster.restore(database, (stored / "dump.sql").read_bytes())
    key_file().parent.mkdir()
    shutil.copy(stored / "issuer.key", key_file())
    monkeypatch.setenv("ENTROPY_BEACON_CHAIN", str(stored / "chain.json"))
    kept = json.loads((stored / "kept.json").read_bytes())
    if "last_id" in kept:  # such a database knows that it has moved
        cli("issuer", "--resume", kept["last_id"])
    check_database(kept)
    assert cluster.sql("SELECT count(*) FROM entropy_migrations", database) == [(len(STEPS),)]


def test_a_restored_dump_signs_nothing_even_with_the_key_of_its_time(database, cluster):
    first = Issuer().draw(PICK)
    dump, backed_up = cluster.dump(database), replica("backup.key")
    lost = Issuer().draw(PICK, topic="prize")
    cluster.restore(database, dump)
    error = refusal(backed_up.draw, PICK, topic="prize")
    assert (error.code, "--resume" in error.message) == ("log_damaged", True)
    assert refusal(backed_up.backend.administration().resume, lost.id).code == "not_found"
    assert refusal(backed_up.backend.administration().check).code == "log_damaged"
    assert backed_up.find(first.id) == first.commitment
    assert "no longer holds" in cli("issuer", "--resume", first.id, code=2).output


def test_a_move_that_lost_nothing_can_be_resumed(database, cluster):
    last = Issuer().draw(PICK, topic="t")
    cluster.restore(database, cluster.dump(database))
    assert "a copy of the database" in cli("draw", "int", 1, 6, code=2).output
    cli("issuer", "--resume", last.id)
    assert Issuer().draw(PICK, topic="t").commitment.topic.attempt == 2


@pytest.mark.heavy
def test_a_failover_or_another_cluster_stops_signing(cluster, database, monkeypatch):
    with Cluster() as own:
        Issuer().draw(PICK, topic="t")
        own.restore(name := own.create(), cluster.dump(database))
        monkeypatch.setenv("ENTROPY_DATABASE_URL", own.url(name))
        monkeypatch.setenv("ENTROPY_SYNCHRONOUS_REPLICATION", "on")
        assert "another cluster" in refusal(Issuer().draw, PICK).message
        cli("issuer", "--resume", Issuer().recent()["commitments"][0]["commitment_id"])
        own.fail_over()
        Issuer().draw(PICK, topic="t")
        monkeypatch.delenv("ENTROPY_SYNCHRONOUS_REPLICATION")
        last = Issuer().draw(PICK, topic="t")
        own.fail_over()
        assert "another timeline" in refusal(Issuer().draw, PICK).message
        cli("issuer", "--resume", last.id)
        assert Issuer().draw(PICK, topic="t").commitment.topic.attempt == 4


def test_a_silent_connection_fails_each_waiting_call_and_the_replica_recovers(database, cluster, monkeypatch):
    with Cutter(cluster.port) as proxy, ThreadPoolExecutor(8) as pool:
        issuer = Issuer(cluster.url(database, proxy.port))
        issuer.draw(PICK, topic="t")
        with monkeypatch.context() as patch:
            patch.setattr(timeouts, "SECONDS", 1.0)
            proxy.is_silent = True
            calls = [pool.submit(refusal, issuer.draw, PICK, topic="t") for _ in range(8)]
            assert {call.result(timeout=120).code for call in calls} == {"log_unavailable"}
        proxy.is_silent = False
        assert issuer.draw(PICK, topic="t").commitment.topic.attempt == 2


def test_behind_a_pooler_every_write_has_our_settings_and_none_leaks(database, cluster):
    if not pooler():
        missing("PgBouncer")
    Issuer().backend.administration().check()
    cluster.sql(f"ALTER DATABASE {database} SET synchronous_commit = off")
    settings = "current_setting('synchronous_commit') || ' ' || current_setting('lock_timeout')"
    for table in "entropy_commitments", "entropy_notes":
        cluster.sql(f"ALTER TABLE {table} ADD written_with text DEFAULT {settings}", database)
    with cluster.pooled(database) as url, ThreadPoolExecutor(4) as pool:
        issuers = Issuer(url), Issuer(url)
        issuers[0].reveal(issuers[0].commit(PICK, await_challenge=True), challenge="amber otter")
        receipts = list(pool.map(lambda n: issuers[n % 2].draw(PICK, topic="t"), range(40)))
        with psycopg.connect(url, autocommit=True) as other:
            assert {other.execute(f"SELECT {settings}", prepare=False).fetchone() for _ in range(4)} == {("off 0",)}
    assert sorted(receipt.commitment.topic.attempt for receipt in receipts) == list(range(1, 41))
    phrases = "SELECT written_with FROM entropy_notes WHERE position('amber otter' IN record) > 0"
    written = f"SELECT written_with FROM entropy_commitments UNION {phrases}"
    assert cluster.sql(written, database) == [("on 14s",)]


def test_a_key_that_cannot_be_written_is_not_ready_and_names_its_setting(database):
    Issuer().draw(PICK)
    with http_server() as server:
        assert HTTP.get(f"{server.url}/ready").status_code == 200
        Path(f"{key_file()}.new").mkdir()  # which stops the file's replacement, even for root
        assert HTTP.get(f"{server.url}/ready").json() == {"status": "not ready", "error": "log_unavailable"}
    assert "ENTROPY_KEY_FILE" in refusal(Issuer().draw, PICK).message
