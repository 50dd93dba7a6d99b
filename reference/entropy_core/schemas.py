"""Checking values against the JSON Schemas in `schemas/`."""

from functools import cache
from typing import Any

import jsonschema_rs

from .encoding import Object
from .mistakes import describe_mistake
from .resources import schema_file


@cache
def schema(name: str) -> Object:
    """The schema `file`, `file/definition` or `file#member`, with every reference written out."""
    if "#" in name:
        holder, _, member = name.partition("#")
        return dict(schema(holder)["properties"][member])
    file, _, definition = name.partition("/")
    whole: Any = jsonschema_rs.dereference(schema_file(f"{file}.json"), retriever=_retrieve)
    found: Object = whole["$defs"][definition] if definition else whole
    return found


def _retrieve(address: str) -> Any:
    return schema_file(address.rpartition("/")[2])


@cache
def _validator(name: str) -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(schema(name))


def check(value: Any, name: str, where: str = "") -> None:
    """Refuse a normalised value that does not fit the schema. `where` is its path in the caller's input."""
    try:
        _validator(name).validate(value)
    except jsonschema_rs.ValidationError as error:
        raise describe_mistake(error, schema(name), where) from None


def with_defaults(value: Object, name: str) -> Object:
    return {key: rule["default"] for key, rule in schema(name)["properties"].items() if "default" in rule} | value
