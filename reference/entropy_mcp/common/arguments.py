"""The arguments of the `commitment` tool. Every way in checks them here, so that all get the same messages."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from entropy_core.encoding import Object, normalise
from entropy_core.english import quote
from entropy_core.errors import invalid, require
from entropy_core.mistakes import nearest
from entropy_core.schemas import check, schema
from entropy_core.verify.audit import read_expect
from entropy_core.verify.expect import id_in

# A result has the records, or a code in their place, or only the outcome.
ResultForm = Literal["full", "brief", "quiet"]

PROGRAM = "entropy/program"  # the key, in `_meta`, of a remote client's options and of its reply's metadata

_SCHEMA = "commitment.arguments"
# Each of these is read by whatever takes it, which reports its faults under the specification's own codes.
_DOCUMENTS = {"draw_spec", "receipt", "commitment_record", "reveal_record", "expect"}


def read_arguments(operation: Any, given: Mapping[str, Any]) -> Object:
    """An operation's arguments, normalised. None counts as left out."""
    require(operation is not None, "operation", "operation is required.")
    check(normalise(operation), f"{_SCHEMA}#operation", "operation")
    rules = schema(f"{_SCHEMA}/{operation}")
    known = [name for name in rules["properties"] if name != "operation"]
    arguments = {name: value for name, value in given.items() if value is not None}
    for name, value in arguments.items():
        if name not in known:
            raise invalid(str(name)[:60], f"Unknown name {quote(name)} for {operation}. {nearest(name, known)}")
        if name not in _DOCUMENTS:
            arguments[name] = normalise(value)
            if name in ("topic", "topic_prefix"):
                _require_spelling(name, arguments[name])
            check(arguments[name], f"{_SCHEMA}#{name}", name)
    for name in rules.get("required", []):
        require(name in arguments, name, f"{name} is required.")
    return arguments


def _require_spelling(name: str, topic: Any) -> None:
    """A topic must be the one that was agreed, so a spelling that would work is offered, and never taken."""
    spelt = re.sub("[^a-z0-9._/-]+", "-", str(topic).lower())
    if spelt != topic and 0 < len(offered := spelt.strip("-")) <= 128:
        raise invalid(name, f"A topic has only lower-case letters, digits and . _ / -. Write {offered!r}.")


def read_audit_expectations(given: Any) -> Object:
    """A commitment's code or link may stand for `last_id`."""
    if isinstance(given, dict) and isinstance(given.get("last_id"), str):
        given = given | {"last_id": id_in(given["last_id"])}
    return read_expect({} if given is None else given)
