"""Telling what a later version wrote from what is wrong (VER-2, VER-3)."""

import re
from typing import Any

from ..draws.operations import OPERATIONS
from ..encoding import Object
from ..english import quote
from ..errors import unsupported
from ..schemas import schema

_LATER = re.compile("entropy/v([2-9]|[1-9][0-9]+)/")


def is_later(record: Any) -> bool:
    version = record.get("schema") if isinstance(record, dict) else None
    return isinstance(version, str) and bool(_LATER.match(version))


def refuse_later(record: Any) -> None:
    if is_later(record):
        raise unsupported(f"The record {quote(record['schema'])} is from a later version.", "schema")


def unknown_draw(spec: Object) -> str | None:
    """The operation or distribution of a draw spec, if this version does not have it."""
    name = spec.get("operation")
    known = list(OPERATIONS)
    if name == "sample" and isinstance(spec.get("params"), dict):
        name = spec["params"].get("distribution")
        known = schema("draw-spec/sample")["properties"]["distribution"]["enum"]
    return name if isinstance(name, str) and name not in known else None
