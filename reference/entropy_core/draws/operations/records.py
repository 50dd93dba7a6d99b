"""`records`: test data, drawn field by field (FLD-1, FLD-5 to FLD-7). `kinds` has what a field can be."""

from collections import Counter, defaultdict
from typing import Any

from ...encoding import Object, key_order, without
from ...english import quote
from ...errors import inside, require, within
from ..limits import Cost, Measure, limit_count
from ..stream import Stream
from .base import Chances, Operation
from .kinds import Category, Kind, kind_of, read_kind

MAX_TRIES = 100_000
MAX_WORK = 200_000_000


class Field:
    """A field has a kind for each value of its `given` field. One with no `given` has a single kind, under None."""

    def __init__(self, given: str | None) -> None:
        self.given = given
        self.kinds: dict[str | None, Kind] = {}

    def values(self) -> set[str] | None:
        """The values of a field that others may depend on (FLD-5)."""
        categories = [kind for kind in self.kinds.values() if isinstance(kind, Category)]
        return {value for kind in categories for value in kind.values} if len(categories) == len(self.kinds) else None

    def filled(self) -> Object:
        if self.given is None:
            return self.kinds[None].filled
        return {"given": self.given, "cases": {value: kind.filled for value, kind in self.kinds.items()}}


class Records(Operation):
    def __init__(self, params: Object) -> None:
        self.n: int = params["n"]
        limit_count(self.n * len(params["fields"]))
        name, times = Counter(field["name"] for field in params["fields"]).most_common(1)[0]
        require(times == 1, "params.fields", f"Two fields are called {quote(name)}. Give each a name of its own.")
        self.fields: dict[str, Field] = {}
        self._tries = 0
        for place, field in enumerate(params["fields"]):
            with inside(f"In the field {quote(field['name'])}", f"params.fields.{place}"):
                self.fields[field["name"]] = self._read_field(without(field, "name"))

    def _read_field(self, members: Object) -> Field:
        if kind_of(members) != "dependent":
            field = Field(None)
            field.kinds[None] = self._read_kind(members)
            return field
        field, cases = Field(members["given"]), members["cases"]
        values = self.fields[members["given"]].values() if field.given in self.fields else None
        require(
            values, "given", f"given must name an earlier field that has one_of, and {quote(field.given)} does not."
        )
        for value in key_order(cases.keys() ^ (values or ())):
            require(value in cases, "cases", f"There is no case for {quote(value)}.")
            require(value not in cases, "cases", f"{quote(value)} is not a value of {quote(field.given)}.")
        for value in key_order(cases):
            with inside(f"for {quote(value)}", "cases"):
                field.kinds[value] = self._read_kind(cases[value])
        return field

    def _read_kind(self, members: Object) -> Kind:
        kind = read_kind(members, self.n)
        self._tries += kind.tries
        self.work = self._tries * self.n
        within(self._tries, MAX_TRIES, "The number of values that it takes to test all the bounds")
        within(self.work, MAX_WORK, "The bounds leave out so many values that the work")
        return kind

    def filled(self, params: Object) -> Object:
        return params | {"fields": [{"name": name, **field.filled()} for name, field in self.fields.items()]}

    def draw(self, stream: Stream) -> Object:
        columns: dict[str, list[Any]] = {}
        for name, field in self.fields.items():
            if field.given is None:
                columns[name] = field.kinds[None].draw(self.n, stream)
                continue
            rows = defaultdict(list)
            for row, value in enumerate(columns[field.given]):
                rows[value].append(row)
            column = columns[name] = [None] * self.n
            for value in key_order(rows):
                for row, drawn in zip(rows[value], field.kinds[value].draw(len(rows[value]), stream), strict=True):
                    column[row] = drawn
        return {"records": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]}

    def worst_case(self, s: Measure) -> int:
        widths = (s(name) + max(kind.width(s) for kind in field.kinds.values()) for name, field in self.fields.items())
        return self.n * (2 + sum(widths))

    def cost(self) -> Cost:
        cells = self.n * len(self.fields)
        words = sum(max(kind.words for kind in field.kinds.values()) for field in self.fields.values())
        once = sum(kind.setup + kind.trial_words for field in self.fields.values() for kind in field.kinds.values())
        return Cost(cells, drawn=cells, words=self.n * words + once)

    def chances(self) -> Chances:
        kinds = [kind for field in self.fields.values() for kind in field.kinds.values()]
        categories = [kind for kind in kinds if isinstance(kind, Category)]
        return Chances([each.values for each in categories], [each.weights for each in categories], self._is_fixed())

    def _is_fixed(self) -> bool:
        only_value: dict[str | None, str | None] = {None: None}
        for name, field in self.fields.items():
            kind = field.kinds[only_value[field.given]]
            if not kind.is_fixed:
                return False
            if isinstance(kind, Category):
                only_value[name] = kind.values[kind.weights.index(max(kind.weights))]
        return True
