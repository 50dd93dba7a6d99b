"""State files that notice damage. Each is a JSON object with a checksum of its other members."""

import hashlib
import json
from collections.abc import Collection

from entropy_core.encoding import Object, without


def _checksum(members: Object) -> str:
    return hashlib.sha256(json.dumps(members, sort_keys=True).encode()).hexdigest()[:16]


def with_checksum(members: Object) -> bytes:
    return json.dumps(members | {"checksum": _checksum(members)}).encode()


def read_checked(data: bytes, names: Collection[str]) -> Object:
    """Raises ValueError if it is damaged. A file from before there were checksums may have only these `names`."""
    stored = json.loads(data)
    if not isinstance(stored, dict):
        raise ValueError("it is not an object")
    members = without(stored, "checksum")
    if not members.keys() <= set(names) or stored.get("checksum", _checksum(members)) != _checksum(members):
        raise ValueError("it does not fit its checksum")
    return members
