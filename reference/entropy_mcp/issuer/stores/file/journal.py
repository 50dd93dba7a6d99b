"""The log's files: their names, appending and rotating, and setting them aside."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from entropy_core.documents.commitment import COMMITMENT
from entropy_core.documents.log import REVEAL_NOTE
from entropy_core.documents.versions import is_later
from entropy_core.encoding import Object

from ....common.checksums import read_checked, with_checksum
from ....common.durable import move, sync_folder, write_durably

_OWN_START = b'{"schema":"entropy/'


def own_entry(line: bytes) -> Object | None:
    """What Entropy, of any version, wrote on a line. Anything else is torn, or belongs to some other program."""
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entry, dict):
        return None
    ours = entry.get("schema") in (COMMITMENT, REVEAL_NOTE) or is_later(entry)
    return entry if ours else None


class Journal:
    """Files are numbered from 0, oldest first, so the active file keeps its number when it becomes an archive."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = path.parent
        self._name_pattern = re.escape(path.name)

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{suffix}")

    def named(self, suffix_pattern: str) -> list[Path]:
        pattern = re.compile(rf"{self._name_pattern}\.{suffix_pattern}")
        return [self.folder / name for name in sorted(filter(pattern.fullmatch, self._names()))]

    def _names(self) -> list[str]:
        try:
            return os.listdir(self.folder)
        except FileNotFoundError:
            return []

    def archives(self) -> list[Path]:
        return self.named("archive-[0-9]{6}")

    def files(self) -> list[Path]:
        files = self.archives()
        if self.path.exists():
            files.append(self.path)
        return files

    def entries(self) -> Iterator[Object]:
        for path in self.files():
            with path.open("rb") as file:
                yield from filter(None, map(own_entry, file))

    def start(self) -> None:
        """Make an empty active file, and make its name durable."""
        write_durably(self.path, b"", "ab")
        sync_folder(self.folder)

    def rotate(self) -> None:
        archives = self.archives()
        latest = int(archives[-1].name[-6:]) if archives else 0
        move(self.path, self.beside(f"archive-{latest + 1:06}"))

    def end_last_line(self, whole: int) -> bool:
        """Move half a record aside, and give any other unfinished line its newline. Gives whether there was one.

        `whole` is how many bytes of the active file have been taken in.
        """
        with self.path.open("rb", buffering=0) as file:
            file.seek(max(whole - 1, 0))
            ending = file.read()
        if not ending or ending.endswith(b"\n"):
            return False
        tail = ending[1:] if whole else ending
        if tail and _OWN_START.startswith(tail[: len(_OWN_START)].rstrip(b"\0")):
            write_durably(self.beside("torn"), tail + b"\n", "ab")
            os.truncate(self.path, whole)
        else:
            write_durably(self.path, b"\n", "ab")
        return True

    def _checkpoint_lines(self) -> Iterator[bytes]:
        """Checkpoints have a file of their own, since an export takes no other kind of line."""
        with suppress(FileNotFoundError), self.beside("checkpoints").open("rb") as file:
            yield from (line for line in file if line != b"\n")

    def checkpoints(self, commitment_id: str) -> list[str]:
        """A line that is torn or damaged is passed over."""
        own = (_read_checkpoint(line) for line in self._checkpoint_lines() if commitment_id.encode() in line)
        return [kept[1] for kept in own if kept and kept[0] == commitment_id]

    def has_damaged_checkpoint(self) -> bool:
        return not all(map(_read_checkpoint, self._checkpoint_lines()))

    def keep_checkpoint(self, commitment_id: str, note: str) -> None:
        write_durably(self.beside("checkpoints"), b"\n" + with_checksum({"id": commitment_id, "note": note}), "ab")
        sync_folder(self.folder)

    def retire(self) -> Path:
        """Move the log and its key into a new folder. If it is stopped, doing it again finishes the same folder.

        The key goes last, so a crash cannot restart its counters.
        """
        staging = self.beside("retiring")
        paths = [*self.files(), *self.named("(torn|index|index-journal|checkpoints|halted-.+)"), *self.named("key")]
        if any((staging / path.name).exists() for path in paths):  # all was moved, and a new log has begun since
            self._name_retired(staging)
        staging.mkdir(mode=0o700, exist_ok=True)
        for path in paths:
            move(path, staging / path.name)
        return self._name_retired(staging)

    def _name_retired(self, staging: Path) -> Path:
        """The names sort by age."""
        folder = self.beside(f"retired-{datetime.now(UTC):%Y%m%dT%H%M%SZ-%f}")
        move(staging, folder)
        return folder


def _read_checkpoint(line: bytes) -> tuple[str, str] | None:
    """A commitment's id and its checkpoint. Before there were checksums, a line was a list of the two."""
    with suppress(ValueError, RecursionError):
        match json.loads(line) if line.startswith(b"[") else read_checked(line, ("id", "note")):
            case [str(commitment_id), str(note)] | {"id": str(commitment_id), "note": str(note)}:
                return commitment_id, note
    return None
