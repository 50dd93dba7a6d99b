"""Why a value does not fit its schema, in words that say how to fix it."""

from difflib import get_close_matches
from typing import Any

import jsonschema_rs

from .encoding import Object
from .english import quote
from .errors import EntropyError, invalid

_TYPE_NAMES = {"array": "a list", "boolean": "true or false", "integer": "an integer", "object": "an object"}
_HOW_MANY = "count", "k", "n"
_BOUND_NAMES = {"min": "low", "max": "high"}
_BOUNDS = {
    "minimum": "be at least {}",
    "maximum": "be at most {}",
    "exclusiveMinimum": "be above {}",
    "exclusiveMaximum": "be below {}",
    "minItems": "have {} or more items",
    "maxItems": "have at most {} items",
    "minLength": "have {} or more characters",
    "maxLength": "have at most {} characters",
    "minProperties": "have {} or more members",
    "maxProperties": "have at most {} members",
    "pattern": "match {}",
    "const": "be {}",
}
_SECRETS = "seed", "request_id"


def nearest(word: object, names: list[str]) -> str:
    """Advice for a name that is not one of `names`."""
    text = word[:60].lower() if isinstance(word, str) else ""
    meant = _HOW_MANY if text in _HOW_MANY else (f"{text}_record", _BOUND_NAMES.get(text))
    valid = f"Valid: {', '.join(names)}."
    if text in _BOUND_NAMES and {text, "low"}.isdisjoint(names):
        return f"{valid} To keep a distribution within min and max, use it in a field of `records`."
    close = [name for name in meant if name in names] or get_close_matches(text, names, 1, 0.5)
    return f"Did you mean {close[0]!r}? {valid}" if close else valid


def _join(*steps: object) -> str:
    return ".".join(str(step)[:60] for step in steps if step != "")


def _own_branch(error: Any) -> Any:
    """Of a failed anyOf, the error of the branch that has the value's own type."""
    while error.kind.name in ("anyOf", "oneOfNotValid"):
        firsts = [errors[0] for errors in error.kind.context]
        error = next((first for first in firsts if first.kind.name != "type"), firsts[0])
    return error


def describe_mistake(failure: jsonschema_rs.ValidationError, root: Object, where: str) -> EntropyError:
    error = _own_branch(failure)
    *steps, keyword = error.schema_path
    rules: Any = root
    for step in steps:
        rules = rules[step] if isinstance(rules, list) else rules[str(step)]
    path, value = _join(where, *error.instance_path), error.instance

    if keyword in ("additionalProperties", "required") and rules.get("additionalProperties") is False:
        # A misspelt name explains a missing one, so it is reported first.
        known = list(rules["properties"])
        for name in value:
            if name not in known:
                place = f" in {path}" if path else ""
                return invalid(_join(path, name), f"Unknown name {quote(name)}{place}. {nearest(name, known)}")
    if keyword == "required":
        missing = error.kind.property
        inside = rules.get("properties", {}).get(missing)
        if missing == "params" and isinstance(inside, dict) and "required" in inside:
            missing = _join(missing, inside["required"][0])
        path = _join(path, missing)
        problem = "is required."
    elif keyword == "enum":
        problem = f"cannot be {quote(value)}. {nearest(value, rules['enum'])}"
    elif keyword == "type":
        wanted = str(rules["type"])
        problem = f"must be {_TYPE_NAMES.get(wanted, f'a {wanted}')}, not {quote(value)}."
    elif keyword in _BOUNDS and error.kind.name != "falseSchema":
        quiet = isinstance(value, list | dict) or path.endswith(_SECRETS)
        given = "" if quiet else f", not {quote(value)}"
        problem = f"must {_BOUNDS[keyword].format(rules[keyword])}{given}. {rules.get('description', '')}"
    else:
        problem = "is not allowed there."
    return invalid(path or None, f"{path or 'The input'} {problem}".strip())
