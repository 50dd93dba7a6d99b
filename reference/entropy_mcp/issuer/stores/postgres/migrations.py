"""The tables, as numbered steps. A released step is never changed: add another."""

from typing import Any, LiteralString

import psycopg

from entropy_core.errors import EntropyError

_LOCK = 0x656E74726F7079  # "entropy". Replicas that start together take turns under it.

# Where the database lives. A restored dump, a copy, a promotion or a major upgrade changes one of these.
CLUSTER: LiteralString = "(SELECT system_identifier::text FROM pg_control_system())"
TIMELINE: LiteralString = "CASE WHEN NOT pg_is_in_recovery() THEN left(pg_walfile_name(pg_current_wal_lsn()), 8) END"
TABLE: LiteralString = (
    "(SELECT oid || '/' || 'entropy_chain'::regclass::oid FROM pg_database WHERE datname = current_database())"
)
REMEMBER_HOME: LiteralString = (
    f"UPDATE entropy_chain SET home_cluster = {CLUSTER}, home_timeline = {TIMELINE}, home_table = {TABLE}"
)

# Records are bytes, since jsonb refuses some text that a list may hold. `position` orders commitments and notes
# together, as the lines of a file log are.
STEPS: list[LiteralString] = [
    """
    CREATE SEQUENCE entropy_position;
    CREATE TABLE entropy_chain (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        store text NOT NULL DEFAULT gen_random_uuid(),
        issuer text,
        sequence bigint NOT NULL DEFAULT 0,
        last_id text,
        leaves bigint NOT NULL DEFAULT 0,
        halted text
    );
    INSERT INTO entropy_chain DEFAULT VALUES;
    CREATE TABLE entropy_commitments (
        sequence bigint PRIMARY KEY,
        position bigint NOT NULL DEFAULT nextval('entropy_position'),
        id text COLLATE "C" NOT NULL UNIQUE,
        topic text COLLATE "C",
        attempt bigint,
        request_key text COLLATE "C" UNIQUE,
        leaf bigint UNIQUE,
        committed_at text COLLATE "C" NOT NULL,
        summary bytea NOT NULL,
        record bytea NOT NULL,
        UNIQUE (topic, attempt)
    );
    CREATE INDEX ON entropy_commitments (committed_at);
    CREATE TABLE entropy_notes (
        position bigint PRIMARY KEY DEFAULT nextval('entropy_position'),
        commitment_id text COLLATE "C" NOT NULL REFERENCES entropy_commitments (id),
        record bytea NOT NULL
    );
    CREATE INDEX ON entropy_notes (commitment_id);
    CREATE TABLE entropy_nodes (level integer, position bigint, hash bytea NOT NULL, PRIMARY KEY (level, position));
    CREATE TABLE entropy_checkpoints (
        commitment_id text COLLATE "C" NOT NULL REFERENCES entropy_commitments (id),
        note bytea NOT NULL
    );
    CREATE INDEX ON entropy_checkpoints (commitment_id);
    """,
    f"""
    ALTER TABLE entropy_chain
        ADD importing boolean NOT NULL DEFAULT false,
        ADD home_cluster text, ADD home_timeline text, ADD home_table text;
    {REMEMBER_HOME};
    """,
    """
    ALTER TABLE entropy_chain ADD halted_by text;
    UPDATE entropy_chain SET halted_by = CASE WHEN halted LIKE 'the witness %' THEN 'witness' ELSE 'rollback' END
    WHERE halted IS NOT NULL;
    """,
]


def _version(connection: psycopg.Connection[Any]) -> int:
    if connection.execute("SELECT to_regclass('entropy_migrations')").fetchall()[0][0] is None:
        return 0
    version = int(connection.execute("SELECT count(*) FROM entropy_migrations").fetchall()[0][0])
    if version > len(STEPS):
        raise EntropyError("unsupported", "The database is from a later version of Entropy. Upgrade this one.")
    return version


def migrate(connection: psycopg.Connection[Any]) -> None:
    """Bring the tables up to date, all at once or not at all. With nothing to do, it needs no right to create."""
    if _version(connection) == len(STEPS):
        return
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", (_LOCK,))
        connection.execute("CREATE TABLE IF NOT EXISTS entropy_migrations (version integer PRIMARY KEY)")
        for version in range(_version(connection), len(STEPS)):
            connection.execute(STEPS[version])
            connection.execute("INSERT INTO entropy_migrations VALUES (%s)", (version + 1,))
