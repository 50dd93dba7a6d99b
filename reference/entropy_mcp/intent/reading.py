"""A draw spec as a user gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from entropy_core.draws.operations import exchange
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, normalise, without
from entropy_core.english import quote
from entropy_core.errors import EntropyError, inside
from entropy_core.schemas import check

from . import dice
from .groups import misread_names

FOR_NUMBERS = "To pick among the numbers from 1 to N, use `lottery`."
FOR_PART_OF_A_LIST = "To pick some of a list, use `choose`. To pick more from the rest later, use `deal`."


@dataclass(frozen=True)
class NextDeal:
    """A deal under a topic, as it was asked for. The issuer takes what it leaves out from the topic's last deal."""

    params: Object
    name = "deal"

    @classmethod
    def read(cls, given: Any) -> Self:
        spec = {"params": {}} | normalise(given)
        check(spec, "draw-spec")
        return cls(spec["params"])

    def to_dict(self) -> Object:
        return {"operation": "deal", "params": self.params}


def read_request(given: Any, topic: str | None) -> DrawSpec | NextDeal:
    """Accept a spec for a draw with a receipt. That of a deal under a topic need not be whole."""
    if isinstance(given, DrawSpec | NextDeal) and given.name == "deal":
        given = given.to_dict()
    is_deal = isinstance(given, Mapping) and given.get("operation") == "deal"
    return NextDeal.read(given) if is_deal and topic else read_spec(given)


def read_spec(given: Any) -> DrawSpec:
    """Accept a program's own value."""
    return given if isinstance(given, DrawSpec) else accept_spec(normalise(given))


def accept_spec(spec: Any) -> DrawSpec:
    """Accept a normalised value, once its dice are spelt as the spec spells them."""
    try:
        return DrawSpec.accept(_as_meant(spec))
    except EntropyError as error:
        message = " ".join(filter(None, [_naming_entry(error.message, spec), _advice(spec)]))
        raise EntropyError(error.code, message, error.parameter) from None


def _naming_entry(message: str, spec: Any) -> str:
    """A weight is named by its entry, and not by its index."""
    match re.match(r"params\.weights\.(\d+)\b", message), spec:
        case re.Match() as found, {"params": {"items": list(items)}} if int(found[1]) < len(items):
            return f"The weight of {quote(items[int(found[1])])}{message[found.end() :]}"
    return message


def _advice(spec: Any) -> str | None:
    """For a refused spec, what its owner most likely wanted."""
    match spec:
        case {"operation": "choose" | "shuffle", "params": dict(params)} if "items" not in params:
            return FOR_NUMBERS if params.keys() & {"k", "n", "count", "max"} else None
        case {"operation": "shuffle", "params": dict(params)} if params.keys() & {"k", "n", "count"}:
            return FOR_PART_OF_A_LIST
        case {"operation": "sample", "params": {"items": _}}:
            return FOR_PART_OF_A_LIST
        case {"operation": "split", "params": {"groups": [str(), *_] as names}} if set(map(type, names)) == {str}:
            return misread_names(names)
        case {"operation": "deal", "params": dict(params)} if not params.keys() & {"items", "n"}:
            return "To go on with a series, make a `draw` under its topic."
    return None


def _as_meant(spec: Any) -> Any:
    match spec:
        case {"operation": "dice", "params": {"notation": notation} as params}:
            return spec | {"params": {**params, "notation": dice.as_meant(notation)}}
        case {"operation": "batch", "params": {"parts": list(parts)} as params}:
            return spec | {"params": {**params, "parts": list(map(_part_as_meant, parts))}}
    return spec


def _part_as_meant(part: Any) -> Any:
    match part:
        case {"name": name, "draw_spec": {"operation": "dice"} as spec}:
            with inside(f"In the part {quote(name)}", "params.parts"):
                return part | {"draw_spec": _as_meant(spec)}
    return part


def match_or_exchange(params: Object) -> DrawSpec:
    """A `match`, or an `exchange` exactly where that would be a gift exchange whose rules are too tight."""
    try:
        return read_spec({"operation": "match", "params": params})
    except EntropyError as error:
        is_gifts = params.get("mode", "gifts") == "gifts"
        if error.code != "limit_exceeded" or not is_gifts or len(params["items"]) > exchange.MAX_ITEMS:
            raise
    return read_spec({"operation": "exchange", "params": without(params, "mode")})
