"""The file of callers that ENTROPY_CALLERS names: each one's token hashes, topic prefixes and rate."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from entropy_core.encoding import Object, identity, normalise, unique_keys
from entropy_core.errors import EntropyError, reported_as
from entropy_core.schemas import check

from ..common.durable import read_replaceable, replacing

SCHEMA = "entropy/v1/callers"


def token_hash(token: bytes) -> str:
    """A token is 256 random bits, so a plain hash is enough."""
    return hashlib.sha256(token).hexdigest()


def new_token() -> str:
    return f"entropy_{secrets.token_hex(32)}"


def _check(stored: Any) -> None:
    check(stored, "callers")
    ways_in = [way for each in stored["callers"].values() for way in (*each["tokens"], *each.get("subjects", []))]
    if len(set(map(identity, ways_in))) < len(ways_in):
        raise EntropyError("invalid_setting", "one token or subject is listed twice.")


def read_callers(path: Path) -> Object:
    """Each caller's entry, by name. See `schemas/callers.json`."""

    with reported_as("invalid_setting", f"The callers in {path} cannot be used"):
        try:
            stored = normalise(json.loads(read_replaceable(path), object_pairs_hook=unique_keys))
        except (OSError, ValueError, RecursionError) as error:
            raise EntropyError("invalid_setting", f"{getattr(error, 'strerror', error)}.") from None
        _check(stored)
    return dict(stored["callers"])


@contextmanager
def editing_callers(path: Path) -> Iterator[Object]:
    """The file is replaced whole, so that a running server never reads half of it."""

    try:
        with FileLock(f"{path}.lock", 30, mode=0o600):
            callers = read_callers(path) if path.exists() else {}
            yield callers
            stored = {"schema": SCHEMA, "callers": callers}
            _check(normalise(stored))
            with replacing(path, json.dumps(stored, indent=2).encode() + b"\n") as staged:
                _keep_owner(path, staged)
    except OSError as error:
        raise EntropyError("invalid_setting", f"Cannot write {path}: {error.strerror or error}.") from None


def _keep_owner(path: Path, staged: str) -> None:
    """An edit by root must leave the file readable by the server's own user."""
    with suppress(OSError, AttributeError):
        before = path.stat()
        os.chmod(staged, before.st_mode)
        os.chown(staged, before.st_uid, before.st_gid)
