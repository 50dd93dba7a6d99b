"""What an operator does with the log itself."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, cast

from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError, invalid
from entropy_core.verify.audit import AuditReport, audit
from entropy_core.verify.expect import id_in

from ..common.answer import Answer
from . import importing
from .faults import DamagedError
from .services import Services
from .signer import KeyFile
from .stores import timeouts
from .stores.file.store import FileStore
from .stores.memory import MemoryStore

if TYPE_CHECKING:
    from .stores.postgres import PostgresStore


class Administration:
    def __init__(self, services: Services) -> None:
        self.services, self._guard = services, services.guard

    def check(self) -> None:
        """Raise the error that a new commitment would get from the store or the key. Both are made on first use."""
        with self.services.store.opened(to_sign=True) as ledger:
            self._guard.signing_key(ledger)
            self.services.signer.check_writable()

    @timeouts.shared_timeout(reads_whole_log=True)
    def export(self) -> Answer[list[bytes]]:
        with self.services.store.opened() as ledger:
            lines = [_line(without(entry, "draw_spec")) for entry in ledger.entries()]
            problem = self._guard.problem(ledger)
        return Answer(lines, (f"This export may be incomplete or altered. {problem}",) if problem else ())

    @timeouts.shared_timeout(reads_whole_log=True)
    def audit(self, expected: Object) -> AuditReport:
        with self.services.store.opened() as ledger:
            report = audit(map(_line, ledger.entries()), expected, is_log=True)
            problem = self._guard.problem(ledger)
        if problem and report["whole"]:
            if problem.code != "log_damaged":
                raise problem
            failed = problem.check if isinstance(problem, DamagedError) else "key"
            report |= {"whole": False, "fault": {"line": None, "check": failed}}
        return report

    def retire(self) -> Path:
        """Set a file log and its key aside, so that the next draw has a new key. Gives the folder that holds them."""
        store = self.services.store
        if not isinstance(store, FileStore) or self.services.signer is not store.key_file:
            raise invalid(
                "store", "Only a file log can be set aside. For a database, use a new one, and a new key file."
            )
        return store.retire()

    @timeouts.shared_timeout(reads_whole_log=True)
    def import_log(self, path: str | os.PathLike[str]) -> Object:
        """Move a file log and its key into this issuer's empty database. Gives the audit of the result."""
        store, signer = self.services.store, self.services.signer
        if isinstance(store, FileStore | MemoryStore) or not isinstance(signer, KeyFile):
            raise EntropyError(
                "invalid_setting", "Set ENTROPY_DATABASE_URL to the database that the log should move to."
            )
        return importing.import_log(FileStore(path), cast("PostgresStore", store), signer)

    def resume(self, last_id: str) -> None:
        self._guard.resume(id_in(last_id))


def _line(entry: Object) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"
