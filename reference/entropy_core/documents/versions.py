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
    """An operation or a distribution in a draw spec that this version does not have (VER-3, BAT-6)."""
    specs = [spec]
    if spec.get("operation") == "batch":
        specs += [part["draw_spec"] for part in _objects_in(spec, "parts") if isinstance(part.get("draw_spec"), dict)]
    distributions = schema("draw-spec/sample#distribution")["enum"]
    for each in specs:
        named = [(each.get("operation"), list(OPERATIONS))]
        named += [(holder.get("distribution"), distributions) for holder in _distribution_holders(each)]
        for name, known in named:
            if isinstance(name, str) and name not in known:
                return name
    return None


def _objects_in(spec: Object, member: str) -> list[Object]:
    """The objects in one of a spec's parameters, if that is a list."""
    listed = spec["params"].get(member) if isinstance(spec.get("params"), dict) else None
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _distribution_holders(spec: Object) -> list[Object]:
    if spec.get("operation") == "sample" and isinstance(spec.get("params"), dict):
        return [spec["params"]]
    fields = _objects_in(spec, "fields") if spec.get("operation") == "records" else []
    cases = [case for field in fields if isinstance(field.get("cases"), dict) for case in field["cases"].values()]
    return fields + [case for case in cases if isinstance(case, dict)]
