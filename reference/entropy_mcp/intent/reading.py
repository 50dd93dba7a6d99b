"""A draw spec as a user gives it."""

from typing import Any

from entropy_core.draws.operations import exchange
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, normalise, without
from entropy_core.english import quote
from entropy_core.errors import EntropyError, inside

from . import dice


def read_spec(given: Any) -> DrawSpec:
    """Accept a program's own value."""
    return given if isinstance(given, DrawSpec) else accept_spec(normalise(given))


def accept_spec(spec: Any) -> DrawSpec:
    """Accept a normalised value, once its dice are spelt as the spec spells them."""
    return DrawSpec.accept(_as_meant(spec))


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
