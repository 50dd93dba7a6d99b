"""A draw spec as a user gives it."""

from typing import Any

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import normalise

from . import dice


def read_spec(given: Any) -> DrawSpec:
    """Accept a program's own value."""
    return given if isinstance(given, DrawSpec) else accept_spec(normalise(given))


def accept_spec(spec: Any) -> DrawSpec:
    """Accept a normalised value, once its dice are spelt as the spec spells them."""
    match spec:
        case {"operation": "dice", "params": {"notation": notation} as params}:
            spec = spec | {"params": {**params, "notation": dice.as_meant(notation)}}
    return DrawSpec.accept(spec)
