"""New files. None is ever overwritten, and none is left half written."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from entropy_core.encoding import Object, compact
from entropy_core.errors import require

from ..common.durable import sync

PUBLIC, PRIVATE = 0o666, 0o600
# After a colon, Windows would hide the content in a stream of some other, empty file.
_NOT_IN_NAMES = '<>:"|?*' if os.name == "nt" else ""


def check_output(path: Path | None, option: str = "output") -> None:
    """Refuse a bad path before anything is drawn."""
    if path:
        problem = f"Cannot save {path}: on Windows, a name has none of {' '.join(_NOT_IN_NAMES)}"
        require(set(path.name).isdisjoint(_NOT_IN_NAMES), option, problem)
        require(len(os.fsencode(path.name)) <= 200, option, "A file's name can have at most 200 bytes.")
        require(not os.path.lexists(path), option, f"{path} exists, and is never overwritten. Choose another name.")
        writable = os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)
        require(writable, option, f"Cannot save {path}: its folder does not exist or cannot be written.")


def free_name(stem: str, suffix: str = ".json") -> Path:
    """A name in the working folder that nothing has yet."""
    path, number = Path(stem + suffix), 1
    while os.path.lexists(path):
        number += 1
        path = Path(f"{stem}-{number}{suffix}")
    return path


def json_file(content: Object) -> bytes:
    """Indented ASCII survives any editor, but could take a large receipt past its size limit."""
    text = compact(content).encode()
    if len(text) <= 1 << 20:
        text = json.dumps(content, indent=2).encode()
    return text + b"\n"


@contextmanager
def new_file(path: Path, mode: int = PUBLIC) -> Iterator[BinaryIO]:

    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    try:
        with file:
            yield file
            file.flush()
            sync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def write_new(path: Path, data: bytes, mode: int = PUBLIC) -> None:
    with new_file(path, mode) as file:
        file.write(data)
