"""A giveaway's folder. The plan is written first and each file appears whole, so any step can be run again."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from entropy_core.documents.commitment import Commitment
from entropy_core.errors import EntropyError, require

from ..common.durable import move, sync_folder
from ..lists.new_files import PRIVATE, PUBLIC, new_file
from .plan import Plan

PLAN = "private.json"
COMMITMENT = "commitment.json"
TICKETS = "tickets.csv"
TICKET_LINK = "ticket-link.txt"
QR_CODE = "announcement.png"
ANNOUNCEMENT = "announcement.txt"
SHORT_ANNOUNCEMENT = "announcement-short.txt"
RECEIPT = "receipt.json"
PROOF = "proof.json"
WINNERS = "winners.csv"
RESULT = "result.txt"
FULL_RESULT = "result-in-full.txt"
PAGE = "verify-page.txt"
_LOCK = ".lock"
_LOCK_SECONDS = 600
_PRIVATE_FILES = PLAN, TICKETS, WINNERS
_PARTIAL = ".partial"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def using(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = "Nothing is lost. Fix that, and run the same command again."
            raise EntropyError("internal", f"{self.path} cannot be used: {error.strerror or error}. {advice}") from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Two commands on one folder take turns, or each could replace the other's plan and lose its secret."""
        if not self.has(PLAN):
            is_free = not os.path.lexists(self.path) or (self.path.is_dir() and self.files() in ([], [PLAN + _PARTIAL]))
            is_begun = self.has(PLAN)  # by another command, just now
            require(
                is_free or is_begun, "output", f"{self.path} exists, and is never overwritten. Choose another name."
            )
        self.path.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self.path / _LOCK, timeout=_LOCK_SECONDS):
            yield

    def files(self) -> list[str]:
        return sorted(name for name in os.listdir(self.path) if name != _LOCK)

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def earlier_plan(self) -> Plan | None:
        """The plan of a giveaway that was begun here."""
        return self.plan() if self.has(PLAN) else None

    def _read(self, name: str) -> bytes:
        advice = "If `entropy giveaway open` was stopped, run it again."
        require(self.has(name), "folder", f"{self.path} has no {name}, so it is not a whole giveaway. {advice}")
        return (self.path / name).read_bytes()

    def plan(self) -> Plan:
        return Plan.read(self._read(PLAN), self.path / PLAN)

    def commitment(self) -> Commitment:
        return Commitment.from_json(self._read(COMMITMENT))

    def start(self, plan: Plan) -> None:
        """Write the plan, in place of any earlier one that was never committed."""
        with self.writing(PLAN) as file:
            file.write(plan.to_bytes())
        sync_folder(self.path.absolute().parent)

    @contextmanager
    def writing(self, name: str) -> Iterator[BinaryIO]:
        partial = self.path / (name + _PARTIAL)
        partial.unlink(missing_ok=True)
        with new_file(partial, PRIVATE if name in _PRIVATE_FILES else PUBLIC) as file:
            yield file
        move(partial, self.path / name)

    def page(self) -> str | None:
        """The verify page that its links lead to."""
        return self._read(PAGE).decode().strip() if self.has(PAGE) else None

    def use_page(self, page: str | None, *groups: tuple[str, ...]) -> None:
        """Remember the page, and remove each group of files whose last one was written without it."""
        if page is None:
            return
        if page != self.page():
            with self.writing(PAGE) as file:
                file.write(f"{page}\n".encode())
        for group in groups:
            if self.has(group[-1]) and page.partition("#")[0].encode() not in self._read(group[-1]):
                for name in group:
                    (self.path / name).unlink(missing_ok=True)

    def write_once(self, name: str, data: bytes) -> None:
        if not self.has(name):
            with self.writing(name) as file:
                file.write(data)
