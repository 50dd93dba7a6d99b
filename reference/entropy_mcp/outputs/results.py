"""An outcome as a table: the user's own rows, with the result as a column."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity
from entropy_core.english import as_text


class Result(NamedTuple):
    """Columns, and their cells. For a draw from a list there is one row for each entry, in list order."""

    header: list[str]
    rows: list[list[str]]


def _column(name: str, values: Iterable[Any]) -> Result:
    return Result([name], [[as_text(value)] for value in values])


def _shuffle(params: Object, outcome: Object) -> Result:
    positions = {index: position for position, index in enumerate(outcome["permutation"], 1)}
    return _column("position", map(positions.get, range(len(positions))))


def _choose(params: Object, outcome: Object) -> Result:
    picks: list[list[str]] = [[] for _ in params["items"]]
    for word, member in ("winner", "indices"), ("alternate", "alternate_indices"):
        for place, index in enumerate(outcome.get(member, []), 1):
            picks[index].append(f"{word} {place}")
    return _column("result", map(", ".join, picks))


def _lottery(params: Object, outcome: Object) -> Result:
    kinds = ("winner", outcome["numbers"]), ("alternate", outcome["alternates"])
    rows = [[str(number), f"{word} {place}"] for word, numbers in kinds for place, number in enumerate(numbers, 1)]
    return Result(["number", "result"], rows)


def _match(params: Object, outcome: Object) -> Result:
    others = {identity(giver): receiver for giver, receiver in outcome["pairs"]}
    if params["mode"] == "pairs":
        others |= {identity(second): first for first, second in outcome["pairs"]}
    name = "partner" if params["mode"] == "pairs" else "gives_to"
    return _column(name, (others.get(identity(item), "") for item in params["items"]))


def _records(params: Object, outcome: Object) -> Result:
    names = list(params["attributes"])
    return Result(names, [[record[name] for name in names] for record in outcome["records"]])


RESULTS: dict[str, Callable[[Object, Object], Result]] = {
    "bytes": lambda params, outcome: _column("bytes", [outcome["bytes"]]),
    "int": lambda params, outcome: _column("value", outcome["values"]),
    "shuffle": _shuffle,
    "choose": _choose,
    "sample": lambda params, outcome: _column("value", outcome["samples"]),
    "constrained": _records,
    "dice": lambda params, outcome: _column("total", outcome["totals"]),
    "lottery": _lottery,
    "assign": lambda params, outcome: _column("group", outcome["assignments"]),
    "split": lambda params, outcome: _column("group", outcome["assignments"]),
    "quota": _records,
    "match": _match,
}


def result_of(spec: DrawSpec, outcome: Object) -> Result:
    return RESULTS[spec.name](spec.params, outcome)
