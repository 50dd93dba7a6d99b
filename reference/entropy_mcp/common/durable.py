"""Writing files so that they survive a crash."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

# Windows will not rename or replace a file that is open, nor open one that is being replaced. Others need no wait.
_BUSY_SECONDS = 5 if os.name == "nt" else 0

T = TypeVar("T")


def private(path: str, flags: int) -> int:
    """An opener for files that only their owner can read."""
    return os.open(path, flags, 0o600)


def sync(descriptor: int) -> None:
    """Flush a file or a folder to disk. On macOS, fsync leaves the data in the drive's own cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # a network share may not offer it
                raise


def write_durably(path: Path | str, data: bytes, mode: str, wait: bool = True) -> None:
    """Write (`wb`) or append (`ab`) all of the data, or take back what was written. `wait` flushes it to disk."""
    with open(path, mode, buffering=0, opener=private) as file:
        start = file.seek(0, os.SEEK_END)
        try:
            remaining = memoryview(data)
            while remaining:
                remaining = remaining[file.write(remaining) :]
            if wait:
                sync(file.fileno())
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and file.tell() == start + len(data):
                sync(file.fileno())  # others may have seen it, so Ctrl-C does not take it back
            else:
                file.truncate(start)
            raise


def _once_free(action: Callable[[], T]) -> T:
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(0.005)


def move(source: Path | str, target: Path) -> None:
    """Give a file another name, in place of any file that has it, and make that durable."""
    _once_free(lambda: os.replace(source, target))
    sync_folder(target.parent)


@contextmanager
def replacing(path: Path, data: bytes) -> Iterator[str]:
    """Write the next version of a file beside it, and put that in its place if the block ends well."""
    staged = f"{path}.new"
    write_durably(staged, data, "wb")
    yield staged
    move(staged, path)


def write_whole(path: Path, data: bytes) -> None:
    """A reader, or a crash, finds the old file or the new one, and never a part."""
    with replacing(path, data):
        pass


def read_replaceable(path: Path) -> bytes:
    """Read a file that another process may be replacing just now."""
    return _once_free(path.read_bytes)


def sync_folder(folder: Path) -> None:
    """Make new names durable. Windows cannot open a folder to do so."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
