"""What the values should look like. Every input becomes symbols of one declared alphabet, with known chances."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from entropy_core.draws.distributions import accept_parameters, require_order
from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import invalid, require

from .inputs import BYTE_TYPES

Array = NDArray[Any]

CELLS = 1000  # a larger alphabet, or a continuum, is cut into this many cells of equal chance
_DITHER_SEED = 0x6469746865720A
_HIDES = "That hides any values that the source avoids altogether"


class Null(NamedTuple):
    """The hypothesis: n independent symbols with these chances."""

    chances: tuple[float, ...]
    n: int
    ordered: bool = True
    continuous: bool = False


class Rows(NamedTuple):
    """Sequences, one a row. Under a continuous null, `units` has each value's place in its distribution."""

    codes: Array
    units: Array | None = None


@dataclass
class Model:
    null: Null
    observed: Rows
    name: Callable[[int, int], str]  # of the symbols from one code to another, inclusive
    compared_with: str
    assumptions: list[str] = field(default_factory=list)
    impossible: str | None = None  # a value that the named distribution cannot give


def build(values: list[Any], input_type: str, request: Object) -> Model:
    has_range = "min" in request or "max" in request
    has_weights = "expected" in request
    has_law = "distribution" in request or "dist_params" in request
    ways = [has_range, has_weights, has_law].count(True)
    require(ways < 2, "expected", "Give only one of: min and max, expected, or distribution.")
    if input_type == "bits" or input_type in BYTE_TYPES:
        top = 1 if input_type == "bits" else 255
        usual = not (has_weights or has_law) and (request.get("min", 0), request.get("max", top)) == (0, top)
        require(usual, "input_type", "Bits and bytes are tested as uniform. To compare them otherwise, use integers.")
        return _integers(np.array(values), 0, top)
    if input_type == "labels" or has_weights:
        message = "Labels have no range or distribution. Use expected, or numbers."
        require(not (has_range or has_law), "sequence", message)
        return _labels(list(map(str, values)), request.get("expected"))
    numbers = np.array(values, dtype=float)
    require(abs(numbers).max() <= 1e300, "sequence", "Values must lie between -1e300 and 1e300.")
    return _named(numbers, request) if has_law else _ranged(numbers, input_type, request)


def _alphabet(codes: Array, chances: Array, names: list[str], compared_with: str, ordered: bool = True) -> Model:
    def name(first: int, last: int) -> str:
        return names[first] if first == last else f"{names[first]} to {names[last]}"

    null = Null(tuple(chances / chances.sum()), len(codes), ordered)
    return Model(null, Rows(codes.astype(np.intp)[None]), name, compared_with)


def _continuum(below: Array, upto: Array, quantile: Callable[[float], float], compared_with: str) -> Model:
    """A value that stands for a stretch of the distribution gets a uniform place in it, which is then exact."""
    dither = np.random.default_rng(_DITHER_SEED).random(len(below))
    units = np.clip(below + dither * (upto - below), 0, 1)[None]
    require(np.isfinite(units).all(), "dist_params", "These parameters are too extreme to test against.")

    def name(first: int, last: int) -> str:
        return f"{quantile(first / CELLS):.6g} to {quantile((last + 1) / CELLS):.6g}"

    codes = np.minimum(units * CELLS, CELLS - 1).astype(np.intp)
    return Model(Null((1 / CELLS,) * CELLS, len(below), continuous=True), Rows(codes, units), name, compared_with)


def _labels(labels: list[str], expected: dict[str, float] | None) -> Model:
    seen = sorted(set(labels))
    weights = {name: weight for name, weight in (expected or dict.fromkeys(seen, 1)).items() if weight}
    if unweighted := [label for label in seen if label not in weights]:
        raise invalid("expected", f"The sequence has {quote(unweighted[0])}, to which expected gives no weight.")
    if not expected and len(seen) == 1:
        weights[f"not {seen[0]}"] = 1  # the kindest source that could have given anything else
    require(len(weights) > 1, "expected", "expected needs two symbols with a weight above 0.")
    numeric = all(name.removeprefix("-").isdecimal() and len(name) < 20 for name in weights)
    names = sorted(weights, key=int) if numeric else sorted(weights)
    code_of = {name: code for code, name in enumerate(names)}
    chances = np.maximum(np.array([weights[name] for name in names], dtype=float) / max(weights.values()), 1e-100)
    what = f"{len(names):,} symbols, " + ("with the expected weights" if expected else "equally likely")
    shown = [name if numeric else quote(name) for name in names]
    model = _alphabet(np.array([code_of[label] for label in labels]), chances, shown, what, numeric)
    if not expected:
        model.assumptions.append(f"The symbols were assumed to be those seen, equally likely. {_HIDES}: give expected.")
    return model


def _ranged(numbers: Array, input_type: str, request: Object) -> Model:
    least, greatest = float(numbers.min()), float(numbers.max())
    if input_type == "floats" and least >= 0 and greatest <= 1:
        least, greatest = 0, 1
    low, high = request.get("min", least), request.get("max", greatest)
    if low == high and "max" not in request:
        high = low + 1  # the kindest range in which a constant could be a coincidence
    require(low < high, "min", "min must be below max.")
    outside = numbers[(numbers < low) | (numbers > high)]
    if len(outside):
        raise invalid("sequence", f"The value {outside[0]:.15g} is outside the range from {low:.15g} to {high:.15g}.")
    if input_type == "integers":
        require(low == int(low) and high == int(high), "min", "For integers, min and max must be whole numbers.")
    model = _integers(numbers, int(low), int(high)) if input_type == "integers" else _uniform(numbers, low, high)
    if not request.keys() >= {"min", "max"}:
        model.assumptions.append(f"The range was assumed to be {low:.15g} to {high:.15g}. {_HIDES}: give min and max.")
    return model


def _integers(numbers: Array, low: int, high: int) -> Model:
    size, what = high - low + 1, f"whole numbers from {low} to {high}, equally likely"
    if size <= CELLS:
        return _alphabet(numbers - low, np.ones(size), [str(low + code) for code in range(size)], what)
    below = (numbers - float(low)) / float(size)
    return _continuum(below, below + 1 / size, lambda u: low + u * size, what)


def _step(numbers: Array) -> float:
    """The coarsest power of ten, from 1 down to a millionth, to which every value is rounded; or 0."""
    return next((10.0**-places for places in range(7) if (np.round(numbers, places) == numbers).all()), 0.0)


def _rounded(model: Model, step: float) -> Model:
    if step:
        model.assumptions.append(f"The values look rounded to steps of {step:g}, and were treated so.")
    return model


def _uniform(numbers: Array, low: float, high: float) -> Model:
    what, width = f"numbers spread evenly from {low:.15g} to {high:.15g}", high - low
    step = _step(np.append(numbers, [low, high]))
    if step and 2 <= width / step < CELLS + 0.5:
        # Rounding gives each end half a step, and truncation gives the top none. As one symbol they fit both.
        size = round(width / step)
        names = [f"{low + code * step:.10g}" for code in range(size)]
        names[0] += f" (with {high:.10g})"
        return _rounded(_alphabet(np.rint((numbers - low) / step) % size, np.ones(size), names, what), step)
    below, upto = (np.clip((numbers + side * step / 2 - low) / width, 0, 1) for side in (-1, 1))
    return _rounded(_continuum(below, upto, lambda u: low + u * width, what), step)


def _named(numbers: Array, request: Object) -> Model:
    from .laws import DISCRETE, LAWS

    require("distribution" in request, "distribution", "dist_params needs a distribution.")
    name = request["distribution"]
    params = accept_parameters(name, request.get("dist_params", {}), "dist_params")
    require_order(params, "dist_params")
    law, what = LAWS[name](**params), f"{name}({', '.join(f'{key}={value}' for key, value in params.items())})"
    step, (low, high) = _step(numbers), law.support()
    wrong = (numbers < low - step / 2) | (numbers > high + step / 2)
    if name in DISCRETE:
        wrong |= numbers != np.rint(numbers)
        model = _counts(numbers, law, what)
    elif name == "uniform" and not ((numbers < low) | (numbers > high)).any():
        model = _uniform(numbers, params["low"], params["high"])
    else:
        model = _rounded(_continuum(law.cdf(numbers - step / 2), law.cdf(numbers + step / 2), law.ppf, what), step)
    model.impossible = f"{numbers[wrong][0]:.15g}" if wrong.any() else None
    return model


def _counts(numbers: Array, law: Any, what: str) -> Model:
    """A discrete law. Its far tails join the outermost symbols."""
    require(law.var() > 0, "dist_params", "These parameters allow only one value, so there is nothing to test.")
    if law.std() > CELLS / 10:
        distinct, places = np.unique(numbers, return_inverse=True)
        return _continuum(law.cdf(distinct - 1)[places], law.cdf(distinct)[places], law.ppf, what)
    low, high = law.support()
    reach = 5 * law.std() + 3
    symbols = np.arange(int(max(low, law.mean() - reach)), int(min(high, law.mean() + reach)) + 1)
    chances = np.maximum(np.diff(law.cdf(symbols[:-1]), prepend=0, append=1), 1e-100)
    return _alphabet(np.clip(numbers - symbols[0], 0, len(symbols) - 1), chances, list(map(str, symbols)), what)
