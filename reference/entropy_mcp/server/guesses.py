"""A model's first try, moved to the name that it must have meant. Where there are two readings, nothing changes."""

from collections.abc import Callable
from typing import Any

from entropy_core.encoding import Object
from entropy_core.schemas import schema

PLACEHOLDER_WORDS = "null", "undefined", "None"  # what some clients send for an argument that is left out
_HOW_MANY = {"k", "n", "count"}
# These may count the groups, the dice that are kept, or a distribution's shape.
_AMBIGUOUS = {"split": _HOW_MANY, "assign": _HOW_MANY, "dice": {"k"}, "sample": {"k"}}
_COUNTED = {"dice": "rolls", "bytes": "bytes in one value", "choose": "picks", "lottery": "picks", "deal": "picks"}
_RECORD_NAMES = "receipt", "commitment_record", "commitment_id", "commitment", "code", "link"
_OWN_RECORD_NAME = {"verify": "receipt", "inspect": "commitment_record", "reveal": "commitment_record"}


def name_the_record(arguments: Object) -> Object:
    """A call that has one record may give it under any of a record's names."""
    given = [name for name in _RECORD_NAMES if arguments.get(name) not in (None, "", {}, *PLACEHOLDER_WORDS)]
    own = _OWN_RECORD_NAME.get(str(arguments.get("operation")))
    if own is None or len(given) != 1 or arguments.get("reveal_record"):
        return arguments
    if (arguments["operation"], given[0]) == ("reveal", "commitment_id"):
        return arguments
    return {name: value for name, value in arguments.items() if name not in _RECORD_NAMES} | {own: arguments[given[0]]}


def name_the_parameters(spec: Object, warn: Callable[[str], None]) -> None:
    """Change a spec whose operation is known, and whose `params` is an object."""
    operation, params = spec["operation"], spec["params"]
    if operation == "sample":
        _nest(params, bounds_are_params=True)
    if operation == "records" and isinstance(params.get("fields"), list):
        for field in params["fields"]:
            _nest(field, bounds_are_params=False)
    own, given = _HOW_MANY & schema(f"draw-spec/{operation}")["properties"].keys(), _HOW_MANY & params.keys()
    if operation == "deal":  # whose n is its list
        own, given = {"k"}, given - {"n"}
    if len(own) == len(given) == 1 and own != given and given.isdisjoint(_AMBIGUOUS.get(operation, ())):
        (own_name,), (given_name,) = own, given
        params[own_name] = params.pop(given_name)
        warn(f"{given_name} was read as {own_name}, the number of {_COUNTED.get(operation, 'values')}.")


def _nest(holder: Any, bounds_are_params: bool) -> None:
    """Move a distribution's parameters from beside its name into `params`."""
    if (
        not isinstance(holder, dict)
        or holder.get("distribution") not in schema("draw-spec/sample#distribution")["enum"]
    ):
        return
    inner, known = holder.get("params") or {}, schema(f"draw-spec/{holder['distribution']}")["properties"]
    if not isinstance(inner, dict):
        return
    for name in [name for name in known if name in holder and name not in inner]:
        inner[name] = holder.pop(name)
    for bound, name in ("min", "low"), ("max", "high"):
        for source in (inner, holder) if bounds_are_params else (inner,):
            if name in known and bound in source and name not in inner:
                inner[name] = source.pop(bound)
    if inner:
        holder["params"] = inner
