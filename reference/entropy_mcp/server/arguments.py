"""Undoing what real clients do to arguments, only where the schema leaves one reading."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from entropy_core.encoding import Object, parse
from entropy_core.errors import EntropyError
from entropy_core.schemas import schema

from ..lists.records import find_record, tidy_hex, tidy_id
from .guesses import PLACEHOLDER_WORDS, name_the_parameters, name_the_record

_RECORDS = "receipt", "commitment_record", "reveal_record"
# An empty `params` is part of a spec's hash. Taking no `witnesses` as absent would let a weaker route give `fair`.
_MEANT_WHEN_EMPTY = "params", "witnesses"


def repair(tool: str, arguments: Object, warn: Callable[[str], None]) -> Object:
    repairer = _Repairer(warn)
    if tool == "commitment":
        arguments = name_the_record(arguments)
    texts = {
        name: tidy_hex(text) if re.fullmatch("[0-9a-f]{64}", tidy_hex(text)) else find_record(text)
        for name in _RECORDS
        if isinstance(text := arguments.get(name), str) and text not in ("", *PLACEHOLDER_WORDS)
    }
    repaired: Object = repairer.value(arguments | texts, schema(f"{tool}.arguments"))
    if repaired.keys() & schema("files.arguments")["properties"]:
        repaired = repairer.value(repaired, schema("files.arguments"))
    expect: Object = repaired["expect"] if isinstance(repaired.get("expect"), dict) else {}
    for holder in repaired, expect:
        if isinstance(holder.get("commitment_id"), str):
            holder["commitment_id"] = tidy_id(holder["commitment_id"])
    for spec in repaired, repaired.get("draw_spec"), expect.get("draw_spec"):
        repairer.spec(spec)
        match spec:
            case {"operation": "batch", "params": {"parts": list(parts)}}:
                for part in parts:
                    repairer.spec(part.get("draw_spec") if isinstance(part, dict) else None)
    repairer.params(repaired, "distribution", "dist_params", "draw-spec/sample")
    if isinstance(sequence := repaired.get("sequence"), str) and sequence.lstrip().startswith("["):
        repaired["sequence"] = repairer.value(sequence, {"type": "array"})  # no bits, hex or base64 start so
    if tool == "commitment":
        _drop_unset_flags(repaired)
    return repaired


def _drop_unset_flags(arguments: Object) -> None:
    """A client that sends every argument sends false for a flag that the operation does not take."""
    operation = arguments.get("operation")
    if operation in schema("commitment.arguments")["properties"]["operation"]["enum"]:
        taken = schema(f"commitment.arguments/{operation}")["properties"]
        for name in arguments.keys() - taken.keys():
            if arguments[name] is False and name in schema("commitment.arguments")["properties"]:
                del arguments[name]


def _admits_text(rule: Object) -> bool:
    return any(branch.get("type", "string") == "string" for branch in rule.get("anyOf", [rule]))


class _Repairer:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn

    def spec(self, spec: Any) -> None:
        """The schema of `params` depends on the operation, and then on the distribution."""
        self.params(spec, "operation", "params", "draw-spec")
        match spec:
            case {"operation": name, "params": dict()} if name in schema("draw-spec#operation")["enum"]:
                name_the_parameters(spec, self._warn)
                self.params(spec, "operation", "params", "draw-spec")
                self.params(spec["params"], "distribution", "params", "draw-spec/sample")

    def params(self, holder: Any, selector: str, name: str, parent: str) -> None:
        choices = schema(parent)["properties"][selector]["enum"]
        if isinstance(holder, dict) and holder.get(selector) in choices and name in holder:
            holder[name] = self.value(holder[name], schema(f"draw-spec/{holder[selector]}"))
            if holder[name] is None:
                del holder[name]

    def value(self, value: Any, rule: Any) -> Any:
        """A schema that admits a string, or anything, leaves the value alone: the item "007" stays "007"."""
        if not isinstance(rule, dict):
            return value
        if isinstance(value, str) and not _admits_text(rule):
            with suppress(EntropyError):  # the tool then says what it wanted
                value = parse(value.encode())
        if isinstance(value, str) and rule.get("pattern", "").startswith("^[0-9a-f]"):
            return tidy_hex(value)
        if isinstance(value, list) and rule.get("items"):
            return [self.value(item, rule["items"]) for item in value]
        if isinstance(value, dict):
            return self._members(value, rule)
        return value

    def _members(self, given: Object, rule: Object) -> Object:
        known, repaired = rule.get("properties", {}), {}
        for name, item in given.items():
            value = self.value(item, known.get(name, rule.get("additionalProperties")))
            is_optional = name in known and name not in rule.get("required", [])
            if not (is_optional and self._is_placeholder(name, value, known[name])):
                repaired[name] = value
        return repaired

    def _is_placeholder(self, name: str, value: Any, rule: Object) -> bool:
        """Whether a client sent this for an argument that it meant to leave out."""
        if isinstance(value, list | dict):
            return not value and name not in _MEANT_WHEN_EMPTY
        if value in PLACEHOLDER_WORDS and _admits_text(rule) and "enum" not in rule:
            self._warn(f"{name} was the text {value!r}, which some clients send for nothing, so it was left out.")
        return value is None or value in ("", *PLACEHOLDER_WORDS)
