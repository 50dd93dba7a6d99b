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
    if params.get("mode") == "pairs":
        others |= {identity(second): first for first, second in outcome["pairs"]}
    name = "partner" if params.get("mode") == "pairs" else "gives_to"
    return _column(name, (others.get(identity(item), "") for item in params["items"]))


def _records(params: Object, outcome: Object) -> Result:
    names = list(params.get("attributes") or (field["name"] for field in params["fields"]))
    return Result(names, [[as_text(record[name]) for name in names] for record in outcome["records"]])


def _batch(params: Object, outcome: Object) -> Result:
    """The rows of every outcome, one below another. A shuffle that is repeated has one row for each order."""
    header = {"part": None}
    rows: list[dict[str, str]] = []
    for part, own in zip(params["parts"], outcome["parts"], strict=True):
        name, inner = part["draw_spec"]["operation"], part["draw_spec"]["params"]
        for number, each in enumerate(own["outcomes"], 1):
            lead = {"part": part["name"]} | ({"repetition": str(number)} if part["repeat"] > 1 else {})
            if name == "shuffle" and part["repeat"] > 1:
                result = Result(
                    [str(place + 1) for place in range(len(inner["items"]))], [list(map(as_text, each["shuffled"]))]
                )
            else:
                result = RESULTS[name](inner, each)
                if "items" in inner:
                    beside = zip(inner["items"], result.rows, strict=True)
                    result = Result(["entry", *result.header], [[as_text(item), *row] for item, row in beside])
            renamed = {"part": "part (drawn)", "repetition": "repetition (drawn)"}
            renamed |= {"position": "position in part"} if name == "shuffle" else {}
            columns = [*lead, *(renamed.get(column, column) for column in result.header)]
            header |= dict.fromkeys(columns)
            rows += [dict(zip(columns, [*lead.values(), *row], strict=True)) for row in result.rows]
    return Result(list(header), [[row.get(column, "") for column in header] for row in rows])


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
    "exchange": _match,
    "records": _records,
    "batch": _batch,
}


def result_of(spec: DrawSpec, outcome: Object) -> Result:
    return RESULTS[spec.name](spec.params, outcome)
