"""Typed builders of draw specs. Each refuses at once what the specification does not accept.

A parameter that is left out stays out of the spec, as it does from the command line.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import require

from .intent import refusals
from .intent.reading import NextDeal, match_or_exchange, read_spec

Number = int | float


def _spec(operation: str, **params: Any) -> DrawSpec:
    given = {name: value for name, value in params.items() if value is not None}
    return read_spec({"operation": operation, "params": given})


def _listed(items: Any, name: str = "items") -> Any:
    """An iterator is read out. A set has no order and a string is one item, so both are refused."""
    require(not isinstance(items, str), name, f"{name} must be a list, and not one string.")
    return list(items) if hasattr(items, "__next__") else items


def _bound(number: int) -> int | str:
    return str(number) if isinstance(number, int) and abs(number) >= 1 << 53 else number


def random_bytes(count: int | None = None, *, encoding: Literal["hex", "base64"] | None = None) -> DrawSpec:
    return _spec("bytes", count=count, encoding=encoding)


def integers(low: int, high: int, *, count: int | None = None) -> DrawSpec:
    """Whole numbers from `low` to `high`, both included. They can repeat."""
    return _spec("int", min=_bound(low), max=_bound(high), count=count)


def shuffle(items: Iterable[Any]) -> DrawSpec:
    return _spec("shuffle", items=_listed(items))


def choose(
    items: Iterable[Any],
    k: int | None = None,
    *,
    weights: Iterable[Number] | None = None,
    alternates: int | None = None,
    replacement: bool | None = None,
) -> DrawSpec:
    weights = _listed(weights, "weights")
    return _spec("choose", items=_listed(items), k=k, weights=weights, alternates=alternates, replacement=replacement)


def sample(distribution: str, n: int | None = None, **params: Number) -> DrawSpec:
    """Values from a distribution, such as `sample("normal", 5, mean=170, sd=8)`."""
    return _spec("sample", distribution=distribution, params=params or None, n=n)


def constrained(attributes: Mapping[str, Mapping[str, Number]], n: int | None = None) -> DrawSpec:
    return _spec("constrained", attributes={name: dict(values) for name, values in attributes.items()}, n=n)


def dice(notation: str, count: int | None = None) -> DrawSpec:
    return _spec("dice", notation=notation, count=count)


def lottery(
    low: int,
    high: int,
    k: int | None = None,
    *,
    alternates: int | None = None,
    weights: Iterable[tuple[int, Number]] | None = None,
) -> DrawSpec:
    """Distinct numbers from `low` to `high`. `weights` is runs of (how many numbers, the weight of each)."""
    return _spec("lottery", min=low, max=high, k=k, alternates=alternates, weights=_listed(weights, "weights"))


def split(
    items: Iterable[Any] | int,
    groups: Iterable[str] | Mapping[str, Number] | None = None,
    *,
    size: int | None = None,
    strata: Iterable[Any] | None = None,
    apart: Iterable[Iterable[Any]] | None = None,
    block_sizes: Iterable[int] | None = None,
) -> DrawSpec:
    """Items, or so many unnamed ones, into groups: names, {name: ratio}, or the fewest of at most `size` each."""
    return _spec(
        "split",
        **{"n" if isinstance(items, int) else "items": _listed(items)},
        groups=dict(groups) if isinstance(groups, Mapping) else _listed(groups, "groups"),
        strata=_listed(strata, "strata"),
        block_sizes=_listed(block_sizes, "block_sizes"),
        size=size,
        apart=_listed(apart, "apart"),
    )


def match(
    items: Iterable[Any],
    mode: Literal["gifts", "cycle", "pairs"] | None = None,
    *,
    apart: Iterable[Iterable[Any]] | None = None,
    forbid: Iterable[tuple[Any, Any]] | None = None,
) -> DrawSpec:
    """Who gives to whom, or who is whose partner. No two of one group in `apart` are matched."""
    apart, forbid = _listed(apart, "apart"), _listed(forbid, "forbid")
    params = {"items": _listed(items), "mode": mode, "apart": apart, "forbid": forbid}
    return match_or_exchange({name: value for name, value in params.items() if value is not None})


def exchange(
    items: Iterable[Any],
    *,
    apart: Iterable[Iterable[Any]] | None = None,
    forbid: Iterable[tuple[Any, Any]] | None = None,
) -> DrawSpec:
    """A gift exchange with tight rules. `match` turns to this by itself."""
    return _spec("exchange", items=_listed(items), apart=_listed(apart, "apart"), forbid=_listed(forbid, "forbid"))


def deal(
    items: Iterable[Any] | int | None = None,
    k: int | None = None,
    *,
    mode: Literal["deck", "rota", "trial"] | None = None,
    copies: int | None = None,
    state: Mapping[str, Any] | None = None,
) -> Object:
    """From items, or from the numbers 1 to so many. It is plain JSON, since an issuer completes it under a topic."""
    params = {"n" if isinstance(items, int) else "items": _listed(items), "k": k, "mode": mode, "copies": copies}
    given = {name: value for name, value in (params | {"state": state}).items() if value is not None}
    return NextDeal.read({"operation": "deal", "params": given}).to_dict()


def records(fields: Mapping[str, Mapping[str, Any]], n: int | None = None) -> DrawSpec:
    """Test data, such as `records({"age": {"min": 18, "max": 90}, "plan": {"one_of": ["free", "pro"]}}, 500)`."""
    listed = [{"name": name, **kind} for name, kind in fields.items()]
    refusals.settle(refusals.as_written({"operation": "records", "params": {"fields": listed}}), is_replay=False)
    return _spec("records", fields=listed, n=n)


def batch(parts: Mapping[str, DrawSpec | Object], *, repeat: int | None = None) -> DrawSpec:
    """Many draws under one commitment, each by its name, and each `repeat` times."""
    repeated = {} if repeat is None else {"repeat": repeat}
    plain = {name: spec.to_dict() if isinstance(spec, DrawSpec) else spec for name, spec in parts.items()}
    return _spec("batch", parts=[{"name": name, "draw_spec": spec, **repeated} for name, spec in plain.items()])
