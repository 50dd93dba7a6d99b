"""The reference of every tool's arguments and every operation's parameters, from their schemas."""

import json
from collections.abc import Iterator

from entropy_core.draws.limits import MAX_BYTES, MAX_COUNT
from entropy_core.draws.operations import assign, deal, exchange, match, rules
from entropy_core.encoding import MAX_SAFE, Object
from entropy_core.schemas import schema
from entropy_mcp.server.limits import MAX_VALUES
from entropy_mcp.tools import TOOLS

from .layout import inline, terms

# Schemas leave these limits to LIM-2 and to each operation's rules, so that a breach is `limit_exceeded`.
_MOST = f"{MAX_COUNT:,} ({MAX_VALUES:,} over MCP)"
_COUNTS = "count", "k", "n", "alternates"
_ITEMS = f"array of 1 to {MAX_COUNT:,} items ({MAX_VALUES:,} over MCP)"
_LISTS = {
    ("draw-spec/shuffle", "items"): _ITEMS,
    ("draw-spec/choose", "items"): _ITEMS,
    ("draw-spec/assign", "items"): _ITEMS,
    ("draw-spec/split", "items"): _ITEMS,
    ("draw-spec/lottery", "weights"): _ITEMS,
    ("draw-spec/match", "items"): f"array of 2 to {match.MAX_ITEMS:,} items",
    ("draw-spec/exchange", "items"): f"array of 2 to {exchange.MAX_ITEMS:,} items",
    ("test.arguments", "sequence"): f"array or string, of up to {MAX_COUNT:,} values ({MAX_VALUES:,} over MCP)",
}
_PICKS = f"`k` + `alternates` is at most {_MOST}."
_CELLS = f"`n` times the number of attributes is at most {_MOST}."
_JOINT_LIMITS = {
    "choose": _PICKS,
    "lottery": _PICKS,
    "constrained": _CELLS,
    "quota": _CELLS,
    "records": f"`n` times the number of fields is at most {_MOST}. See [the kinds of field](operations.md#records).",
    "batch": f"All the parts together have at most {_MOST} values. BAT-3 bounds their work.",
    "dice": f"The outcome's size limits `count` further (DIC-6). Over MCP, a call rolls up to {MAX_VALUES:,} dice.",
    "assign": f"The number of strata times the number of groups is at most {assign.MAX_CELLS:,}.",
    "split": f"The number of strata times the number of groups is at most {assign.MAX_CELLS:,}.",
    "deal": f"The list with its copies has at most {deal.MAX_CARDS:,} values. DEA-1 has the other limits.",
    "match": f"`apart` and `forbid` together name items at most {rules.MAX_MENTIONS:,} times.",
}
_SIZES = {"string": ("Length", "characters"), "array": ("Items", "items"), "object": ("Properties", "members")}


def reference() -> str:
    return "\n\n".join(_blocks())


def _blocks() -> Iterator[str]:
    yield "## Every argument"
    for tool in TOOLS:
        yield f"### Arguments of `{tool}`"
        yield f"The schemas are `schemas/{tool}.arguments.json` and `schemas/{tool}.result.json`."
        yield _members(f"{tool}.arguments")
    yield "### Members of `expect`"
    yield _members("expect")

    yield "## Parameters of each operation"
    yield f"A draw spec (LIM-1) and its largest possible outcome (LIM-3) are each at most {MAX_BYTES >> 20} MiB."
    yield "The server has [further limits](clients.md#limits)."
    for operation in schema("draw-spec")["properties"]["operation"]["enum"]:
        yield f"### `{operation}`"
        yield _members(f"draw-spec/{operation}")
        yield _JOINT_LIMITS.get(operation, "")

    yield "## Parameters of each distribution"
    for distribution in schema("draw-spec/sample")["properties"]["distribution"]["enum"]:
        yield f"#### `{distribution}`"
        yield _members(f"draw-spec/{distribution}")


def _members(name: str) -> str:
    """Required members come first."""
    required, rules = schema(name).get("required", []), schema(name)["properties"]
    entries = []
    for member in dict.fromkeys([*required, *rules]):
        rule, term = rules[member], f"<code>{member}</code>"
        if member in required:
            term += " <small>required</small>"
        elif "default" in rule:
            term += f" <small>default {inline(json.dumps(rule['default']))}</small>"
        allowed = _real_limit(name, member, rule) or ", or ".join(map(_allowed, rule.get("anyOf", [rule])))
        entries.append((term, f'{inline(rule.get("description", ""))} <span class="allowed">{inline(allowed)}</span>'))
    return terms(entries)


def _real_limit(name: str, member: str, rule: Object) -> str | None:
    """The allowed values, where the schema does not have their limit."""
    if name == "draw-spec/deal" and member in _COUNTS:
        return f"integer, 1 to {deal.MAX_CARDS:,} ({MAX_VALUES:,} over MCP)"
    if name.startswith("draw-spec/") and member in _COUNTS:
        return f"integer, {rule['minimum']} to {_MOST}"
    return _LISTS.get((name, member))


def _allowed(rule: Object) -> str:
    """The values that a rule allows, in words."""
    kind = rule["type"]
    if "enum" in rule:
        return "one of " + ", ".join(f"`{value}`" for value in rule["enum"])
    if "pattern" in rule:
        return f"string that matches `{rule['pattern']}`"
    if "exclusiveMinimum" in rule:
        return f"{kind} above {rule['exclusiveMinimum']} and below {rule['exclusiveMaximum']}"
    if kind == "array" and "enum" in rule.get("items", {}):
        return f"array, each {_allowed(rule['items'])}"
    if kind in _SIZES:
        suffix, unit = _SIZES[kind]
        span = _span(_number(rule.get(f"min{suffix}")), _number(rule.get(f"max{suffix}")))
        return f"{kind} of {span} {unit}" if span else kind
    span = _span(_number(rule.get("minimum")), _number(rule.get("maximum")))
    return f"{kind}, {span}" if span else kind


def _span(least: str | None, most: str | None) -> str | None:
    if least and most:
        return f"{least} to {most}"
    if least:
        return f"at least {least}"
    return f"up to {most}" if most else None


def _number(value: float | None) -> str | None:
    if value is None:
        return None
    if abs(value) == MAX_SAFE:
        return "2^53 - 1" if value > 0 else "-(2^53 - 1)"
    return f"{value:,}" if abs(value) < 1e10 else f"{value:g}".replace("+", "")
