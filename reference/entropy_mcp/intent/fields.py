"""Fields of `records` that are valid, but would not give the data that was meant."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from entropy_core.draws.operations.kinds import kind_of, rounded
from entropy_core.encoding import Object
from entropy_core.english import quote

_RANGE = re.compile(r"(?=([a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]))")
_FEW_STEPS = 100  # with fewer values than this, the two ends are over 1% of them
_SCALES = {"normal": "sd", "lognormal": "sigma"}


def _kinds(field: Mapping[str, Any]) -> list[Any]:
    return list(cases.values()) if isinstance(cases := field.get("cases"), Mapping) else [field]


def problems(field: Object) -> Iterator[str]:
    """For a field of an accepted spec, with no defaults written in."""
    for kind in _kinds(field):
        if "alphabet" in kind:
            yield from _of_alphabet(kind["alphabet"])
        if "distribution" in kind:
            yield from _of_bounds(kind)
        if kind.get("distribution") == "uniform" and "decimals" in kind:
            yield from _of_rounding(kind)
    unique = [(value, kind) for value, kind in field.get("cases", {}).items() if kind.get("unique")]
    for (first, one), (second, other) in combinations(unique[:100], 2):
        if _can_share_a_value(one, other):
            problem = f"unique holds only within a case, so {quote(first)} and {quote(second)} could share a value."
            yield f"{problem} Give the cases ranges that do not overlap, or make it a field with no cases."
            return


def _of_alphabet(alphabet: str) -> Iterator[str]:
    for first, _, last in _RANGE.findall(alphabet):
        if ord(last) - ord(first) > 1:
            spelt = "".join(map(chr, range(ord(first), ord(last) + 1)))
            problem = f"the alphabet's {first}-{last} is three characters, and not a range."
            yield f"{problem} Write {spelt}. If the hyphen is meant, put it last."


def _of_bounds(kind: Object) -> Iterator[str]:
    if not kind.keys() & {"min", "max"}:
        return
    problem = "min and max only cut off a distribution, and do not stretch it."
    scale = _SCALES.get(kind["distribution"])
    if not kind.get("params"):
        yield f"{problem} Give its params too."
    elif scale and scale not in kind["params"]:
        yield f"{problem} Give its {scale} too, which is otherwise 1."


def _of_rounding(kind: Object) -> Iterator[str]:
    decimals, params = kind["decimals"], kind.get("params", {})
    low, high, step = params.get("low", 0), params.get("high", 1), 10.0**-decimals
    least, greatest = kind.get("min", -math.inf), kind.get("max", math.inf)
    leaves = least <= rounded(low, decimals) < low or high < rounded(high - step / 1e6, decimals) <= greatest
    ends = [end for end in (low, high) if rounded(end, decimals) == end and least <= end <= greatest]
    if leaves:
        yield f"rounding can give a value outside {low} to {high}. Give those as its min and max too."
    elif ends and (high - low) / step < _FEW_STEPS - 0.5:
        wider = f"Give low {low - step / 2:.15g}, high {high + step / 2:.15g}, min {low} and max {high}."
        advice = "For whole numbers, give only min and max." if decimals == 0 else wider
        yield f"rounding gives {' and '.join(map(str, ends))} half as often as each other value. {advice}"


def _can_share_a_value(one: Object, other: Object) -> bool:
    match kind_of(one), kind_of(other):
        case "integer", "integer":
            return bool(max(one["min"], other["min"]) <= min(one["max"], other["max"]))
        case "date", "date":
            return bool(max(one["from"], other["from"]) <= min(one["to"], other["to"]))
        case "string", "string":
            return one["length"] == other["length"] and not set(one["alphabet"]).isdisjoint(other["alphabet"])
    return False


def fractional_bounds(params: Any) -> Iterator[str]:
    """For parameters as they were written, since JSON's canonical form cannot tell 1.0 from 1."""
    fields = params.get("fields") if isinstance(params, Mapping) else None
    for field in fields if isinstance(fields, list | tuple) else []:
        for kind in _kinds(field) if isinstance(field, Mapping) else []:
            bounds = [kind.get("min"), kind.get("max")] if isinstance(kind, Mapping) else []
            if any(isinstance(end, float) and end.is_integer() for end in bounds) and "distribution" not in kind:
                yield (
                    f"In the field {quote(field.get('name'))}, min and max give only whole numbers. For those, write "
                    "them with no decimal point. For fractions, give the distribution uniform, with low and high."
                )
