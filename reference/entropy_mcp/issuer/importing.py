"""Moving a file log into PostgreSQL, under the same key."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.log import REVEAL_NOTE, Note
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.verify.audit import audit

from .guard import KeyGuard
from .signer import KeyFile, KeyState
from .stores.base import Ledger
from .stores.file import FileStore

if TYPE_CHECKING:
    from .stores.postgres import PostgresLedger, PostgresStore


def import_log(source: FileStore, target: "PostgresStore", key_file: KeyFile) -> Object:
    """Gives the audit of the database. If it is stopped at any point, running it again finishes it.

    The old key is put out of use before the database has the chain, so the two can never both sign.
    """
    require(source.exists(), "log", f"There is no log at {source}.")
    with source.opened(to_sign=True) as log:
        state = _key_of(source, log, key_file)
        before = audit(_lines(log), {"issuer": state.key.public}, is_log=True)
        if not before["whole"]:
            raise EntropyError(
                "log_damaged", f"The log at {source} is not whole, so nothing was moved. See `entropy audit`."
            )
        with target.opened(to_sign=True) as database:
            _require_own_database(source, state, database.identity())
            if database.owner() != state.key.public:
                _move(source, log, state, database, key_file)
            elif log.head() and not database.holds(before["last_id"]):
                raise invalid("log", f"{target} has this key, and lacks some of this log. Nothing was changed.")
    with target.opened() as database:
        return audit(_lines(database), {"issuer": state.key.public}, is_log=True)


def _require_own_database(source: FileStore, state: KeyState, identity: str) -> None:
    """A key serves one database for good. In a second one, its numbers would start again from where the log ends."""
    served = {state.store, (source.key_file.moved_to() or {}).get("store")}
    problem = f"The log at {source} was already imported into another database, and its key serves only that one."
    require(served <= {None, identity}, "log", f"{problem} Point at that database, or start afresh with a new key.")


def _move(source: FileStore, log: Ledger, state: KeyState, database: "PostgresLedger", key_file: KeyFile) -> None:
    has_gone_on = state.last_id and not log.holds(state.last_id)
    require(not has_gone_on, "log", "This key has signed more than this log holds, so importing would repeat numbers.")
    require(not database.moved(), "log", "This database was restored or moved. Import into one that is newly made.")
    database.begin_loading()
    require(database.owner() is None, "log", "This database already has an issuer. Import into an empty one.")
    leaves = log.leaves(log.leaf_count())
    database.load(state.key.public, _entries(log), ((own, note) for own, _ in leaves for note in log.checkpoints(own)))
    head = log.head()
    key_file.write(KeyState(state.key, head.sequence if head else 0, head.id if head else None, database.identity()))
    if key_file.path != source.key_file.path:
        source.key_file.mark_moved(state.key.public, database.identity())
    database.finish_loading()


def _key_of(source: FileStore, log: Ledger, key_file: KeyFile) -> KeyState:
    """The log's key: in its own file, or already in the new one if an import was stopped."""
    moved, new = source.key_file.moved_to(), key_file.read()
    if moved:
        if new is None or new.key.public != moved["issuer"]:
            raise invalid("log", f"The log at {source} was already imported. Set ENTROPY_KEY_FILE as it was then.")
        return new
    state = source.key_file.read()
    if state is not None and state.store is not None:  # the key file was changed in place
        return state
    KeyGuard(source, source.key_file).check(log, state)
    if state is None:
        raise invalid("log", f"There is no log at {source}.")
    is_free = new is None or new.key.public == state.key.public
    require(is_free, "log", f"{key_file.path} holds another key, and is never overwritten. Name a new file.")
    return state


def _lines(ledger: Ledger) -> Iterator[bytes]:
    return (json.dumps(entry).encode() for entry in ledger.entries())


def _entries(log: Ledger) -> Iterator[Commitment | Note]:
    return (Note.of(entry) if entry["schema"] == REVEAL_NOTE else Commitment(entry) for entry in log.entries())
