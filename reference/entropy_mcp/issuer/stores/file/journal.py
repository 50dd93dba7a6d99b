"""The log's files: their names, appending and rotating, and setting them aside."""

import json
import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from entropy_core.documents.commitment import COMMITMENT
from entropy_core.documents.log import REVEAL_NOTE
from entropy_core.documents.versions import is_later
from entropy_core.encoding import Object

from ....durable import move, sync_folder, write_durably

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

    def checkpoints(self, commitment_id: str) -> list[str]:
        """They have a file of their own, since an export takes no other kind of line. A torn one is passed over."""
        notes, start = [], f'["{commitment_id}"'.encode()
        with suppress(FileNotFoundError), self.beside("checkpoints").open("rb") as file:
            for line in file:
                if line.startswith(start):
                    with suppress(ValueError):
                        notes.append(json.loads(line)[1])
        return notes

    def keep_checkpoint(self, commitment_id: str, note: str) -> None:
        write_durably(self.beside("checkpoints"), b"\n" + json.dumps([commitment_id, note]).encode(), "ab")
        sync_folder(self.folder)

    def retire(self) -> Path:
        """Move the log and its key into a new folder. The key goes last, so a crash cannot restart its counters."""
        prefix = self.beside(time.strftime("retired-%Y%m%dT%H%M%SZ-", time.gmtime())).name
        folder = Path(tempfile.mkdtemp(prefix=prefix, dir=self.folder))
        for path in *self.files(), *self.named("(torn|index|index-journal|checkpoints|halted-.+)"), *self.named("key"):
            move(path, folder / path.name)
        sync_folder(self.folder)
        return folder
