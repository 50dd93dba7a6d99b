"""The view of each operation. This is the one file that puts a spec's parameters, or an outcome, into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, cycle
from typing import Any, NamedTuple, TypeVar

from entropy_core.documents.prizes import prize_at, prizes_in
from entropy_core.draws import operations as core
from entropy_core.draws.operations.attributes import AttributesOperation
from entropy_core.draws.operations.deal import less
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, identity
from entropy_core.english import as_text
from entropy_core.explain.specs import describe

from ..intent.notices import in_several_parts
from .model import Entry, Layout, Part, Row, Section, Table, View, cell, column, percent, with_chances
from .text import in_one_line
from .words import field_rules, first_of, label_text, listed, named

_FATES = {"kept": "{}", "dropped": "({})", "rerolled": "({} rerolled)", "success": "{}*", "failure": "{}"}
_MOST_LISTED = 50

Picking = TypeVar("Picking", core.Choose, core.Lottery)
Recording = TypeVar("Recording", core.Records, AttributesOperation)


class ValuesView(View[core.RawBytes | core.Integers | core.Sample]):
    def _values(self, outcome: Object) -> list[Any]:
        return [outcome["bytes"]] if "bytes" in outcome else outcome.get("values") or outcome["samples"]

    def rows(self, outcome: Object) -> Iterator[Row]:
        return (Row("", [as_text(value)]) for value in self._values(outcome))

    def table(self, outcome: Object) -> Table:
        return column("bytes" if "bytes" in outcome else "value", self._values(outcome))


class DiceView(View[core.Dice]):
    def rows(self, outcome: Object) -> Iterator[Row]:
        for total, dice in zip(outcome["totals"], outcome["rolls"], strict=True):
            faces = (
                _FATES[die["fate"]].format(f"{die['face']}!" if "exploded" in die else die["face"]) for die in dice
            )
            yield Row("", [str(total)], f"[{' '.join(faces)}]")

    def table(self, outcome: Object) -> Table:
        return column("total", outcome["totals"])


class ShuffleView(View[core.Shuffle]):
    first_position = 1

    def rows(self, outcome: Object) -> Iterator[Row]:
        ranked = enumerate(outcome["shuffled"], self.first_position)
        return (Row(str(position), [as_text(item)]) for position, item in ranked)

    def table(self, outcome: Object) -> Table:
        positions = {index: position for position, index in enumerate(outcome["permutation"], self.first_position)}
        return column("position", map(positions.get, range(len(positions))))

    def rank_order(self, outcome: Object) -> Iterable[int]:
        return list(outcome["permutation"])


class Pick(NamedTuple):
    """`key` is a position in the list, or a lottery's number."""

    is_winner: bool
    place: int
    key: int
    prize: str | None

    @property
    def result(self) -> str:
        return f"{'winner' if self.is_winner else 'alternate'} {self.place}"


class PicksView(View[Picking]):
    """Winners, and then alternates. The description may name the winners' prizes."""

    members: tuple[str, str]  # of the outcome

    def picks(self, outcome: Object) -> Iterator[Pick]:
        winners, alternates = (outcome.get(name, []) for name in self.members)
        prizes = prizes_in(self.description, len(winners))
        yield from (Pick(True, place, key, prize_at(prizes, place)) for place, key in enumerate(winners, 1))
        yield from (Pick(False, place, key, None) for place, key in enumerate(alternates, 1))

    def rows(self, outcome: Object) -> Iterator[Row]:
        for pick in self.picks(outcome):
            rank = str(pick.place) if self.items else ""  # a rank beside a number would read as a second number
            text = as_text(self.items[pick.key] if self.items else pick.key)
            yield Row(
                rank if pick.is_winner else pick.result, [text], f"(prize: {named(pick.prize)})" if pick.prize else ""
            )


class ChooseView(PicksView[core.Choose]):
    members = "indices", "alternate_indices"

    def entries(self) -> list[Entry]:
        return with_chances(self.draw.items, self.draw.weights)

    def table(self, outcome: Object) -> Table:
        results: list[list[str]] = [[] for _ in self.draw.items]
        for pick in self.picks(outcome):
            results[pick.key].append(pick.result)
        return column("result", map(", ".join, results))

    def rank_order(self, outcome: Object) -> Iterable[int]:
        return dict.fromkeys(pick.key for pick in self.picks(outcome))


class LotteryView(PicksView[core.Lottery]):
    members = "numbers", "alternates"

    def entries(self) -> list[Entry]:
        """Each run of numbers, with the chance of each number in it."""
        if len(set(self.draw.weights)) == 1:
            return []
        runs = list(zip(self.draw.lengths, map(Fraction, self.draw.weights), strict=True))
        first, whole, entries = self.draw.low, sum(length * weight for length, weight in runs), []
        for length, weight in runs:
            numbers = f"each of {first} to {first + length - 1}" if length > 1 else str(first)
            entries.append(Entry(numbers, weight / whole))
            first += length
        return sorted(entries, key=lambda entry: entry.chance or 0, reverse=True)

    def table(self, outcome: Object) -> Table:
        return Table(["number", "result"], [[cell(pick.key), pick.result] for pick in self.picks(outcome)])


class DealView(View[core.Deal]):
    def entries(self) -> list[Entry]:
        return with_chances(self.draw.left, None) if self.draw.mode == "deck" else super().entries()

    def rules(self) -> Iterator[str]:
        if out := self.draw.state["out"]:
            yield f"Already out: {' | '.join(first_of(map(named, out), len(out), _MOST_LISTED))}"

    def rows(self, outcome: Object) -> Iterator[Row]:
        return (Row("", [as_text(value)]) for value in outcome["items"])

    def left(self, outcome: Object) -> list[Any] | None:
        """What can still be dealt before anything comes back. None for a trial, where it may be the next arm."""
        if self.draw.mode == "trial":
            return None
        return less(self.draw.all, outcome["state"]["out"])

    def what_is_left(self, outcome: Object) -> str | None:
        if (left := self.left(outcome)) is None:
            return None
        if self.draw.mode == "deck":
            return f"{len(left):,} left in the deck."
        if not outcome["state"]["out"]:
            return "Everyone has now had a turn."
        return f"Still to have a turn in this round: {', '.join(first_of(map(named, left), len(left), _MOST_LISTED))}."

    def _places(self, values: Iterable[Any]) -> Iterator[int | None]:
        """Where each value stands in the list. Entries that are equal take turns."""
        places = defaultdict(list)
        for place, item in enumerate(self.draw.items):
            places[identity(item)].append(place)
        turns = {key: cycle(own) for key, own in places.items()}
        return (next(turns[identity(value)]) if identity(value) in turns else None for value in values)

    def table(self, outcome: Object) -> Table:
        out = self.draw.state["out"]
        labels = ["dealt earlier"] * len(out) + [f"dealt {number}" for number in range(1, self.draw.k + 1)]
        results: list[list[str]] = [[] for _ in self.draw.items]
        for place, label in zip(self._places(out + outcome["items"]), labels, strict=True):
            if place is not None:
                results[place].append(label)
        return column("result", map(", ".join, results))

    def ranked_table(self, outcome: Object) -> Table:
        dealt = enumerate(outcome["items"], 1)
        return Table(["entry", "result"], [[as_text(value), f"dealt {number}"] for number, value in dealt])


class GroupsView(View[core.Assign]):
    layout = Layout.GROUPS

    def _members(self) -> Sequence[Any]:
        return self.items or range(1, self.draw.n + 1)

    def entries(self) -> list[Entry]:
        if self.draw.labels is None:
            return super().entries()
        labelled = zip(self._members(), self.draw.labels, strict=True)
        return [Entry(as_text(item), stratum=label_text(label)) for item, label in labelled]

    def rules(self) -> Iterator[str]:
        draw = self.draw
        if len(set(draw.ratios)) == 1:
            yield f"The groups are {listed(draw.names)}."
        else:
            shares = (percent(Fraction(ratio, sum(draw.ratios))) for ratio in draw.ratios)
            groups = (f"{named(name)} ({share})" for name, share in zip(draw.names, shares, strict=True))
            yield f"The groups are {', '.join(groups)}."
        if sizes := self.strata():
            yield sizes
        for together in getattr(draw, "apart", []):
            if len(together) > 1:
                yield f"{listed(together)} are in different groups."

    def strata(self) -> str | None:
        """Each stratum with its size. The smallest come first, since a slip in spelling makes a small one."""
        labels, strata = self.draw.labels, self.draw.strata
        if labels is None:
            return None
        sizes = (f"{named(label_text(labels[each[0]]))} ({len(each):,})" for each in sorted(strata, key=len))
        return f"Strata: {' | '.join(first_of(sizes, len(strata), _MOST_LISTED))}"

    def rows(self, outcome: Object) -> Iterator[Row]:
        members: dict[str, list[str]] = {name: [] for name in self.draw.names}
        for item, name in zip(self._members(), outcome["assignments"], strict=True):
            members[name].append(as_text(item))
        return (Row(name, own) for name, own in members.items())

    def table(self, outcome: Object) -> Table:
        return column("group", outcome["assignments"])


class MatchView(View[core.Match | core.Exchange]):
    def __init__(self, draw: core.Match | core.Exchange, description: str) -> None:
        super().__init__(draw, description)
        self.layout = Layout.PAIRS if isinstance(draw, core.Match) and draw.mode == "pairs" else Layout.GIFTS

    def rules(self) -> Iterator[str]:
        is_pairs = self.layout is Layout.PAIRS
        for together in self.draw.apart:
            if len(together) > 1:
                yield f"{listed(together)} {'are not paired with' if is_pairs else 'do not give to'} one another."
        for first, second in self.draw.forbid:
            yield f"{named(first)} {'is not paired with' if is_pairs else 'does not give to'} {named(second)}."

    def rows(self, outcome: Object) -> Iterator[Row]:
        yield from (Row("", list(map(as_text, pair))) for pair in outcome["pairs"])
        if "unpaired" in outcome:
            yield Row("left over", [as_text(outcome["unpaired"])])

    def table(self, outcome: Object) -> Table:
        others = {identity(giver): as_text(receiver) for giver, receiver in outcome["pairs"]}
        if self.layout is Layout.PAIRS:
            others |= {identity(second): as_text(first) for first, second in outcome["pairs"]}
        name = "partner" if self.layout is Layout.PAIRS else "gives_to"
        return column(name, (others.get(identity(item), "") for item in self.draw.items))


class RecordsView(View[Recording]):
    layout = Layout.RECORDS

    def _fields(self) -> dict[str, Object]:
        draw: object = self.draw
        if isinstance(draw, AttributesOperation):
            is_exact = isinstance(draw, core.Quota)
            return {name: {"one_of": draw.attributes[name], "exact": is_exact} for name in draw.names}
        assert isinstance(draw, core.Records)
        return {name: field.filled() for name, field in draw.fields.items()}

    def rules(self) -> Iterator[str]:
        return chain.from_iterable(field_rules(name, field) for name, field in self._fields().items())

    def rows(self, outcome: Object) -> Iterator[Row]:
        fields = self._fields()
        for record in outcome["records"]:
            kinds = (field["cases"][record[field["given"]]] if "given" in field else field for field in fields.values())
            yield Row("", [cell(record[name], kind.get("decimals")) for name, kind in zip(fields, kinds, strict=True)])

    def sections(self, outcome: Object) -> Iterator[Section]:
        yield Section(self.layout, self.rows(outcome), fields=list(self._fields()))

    def table(self, outcome: Object) -> Table:
        return Table(list(self._fields()), [list(row.values) for row in self.rows(outcome)])


class BatchView(View[core.Batch]):
    def __init__(self, draw: core.Batch, description: str) -> None:
        super().__init__(draw, description)
        self._parts = [Part(name, describe(spec), repeat, view_of(spec)) for name, spec, repeat in draw.parts]
        shuffles = [part.view for part in self._parts if isinstance(part.view, ShuffleView) and part.repeat == 1]
        lists = [set(map(identity, view.draw.items)) for view in shuffles]
        # Shuffles of lists that share no entry are the tiers of one wait list, whose positions run on.
        self.is_wait_list = len(shuffles) == len(self._parts) and sum(map(len, lists)) == len(set().union(*lists))
        position = 1
        for view in shuffles if self.is_wait_list else []:
            view.first_position = position
            position += len(view.draw.items)

    def rules(self) -> Iterator[str]:
        if self.is_wait_list and len(self._parts) > 1:
            yield "Everyone in a part comes before everyone in the next. Chance decides only the order within a part."
        if shared := in_several_parts(self.draw):
            yield f"In more than one part: {' | '.join(first_of(map(named, shared), len(shared), _MOST_LISTED))}"

    def parts(self) -> list[Part]:
        return self._parts

    def _outcomes(self, outcome: Object) -> Iterator[tuple[Part, int, Object]]:
        for part, own in zip(self._parts, outcome["parts"], strict=True):
            yield from ((part, number, each) for number, each in enumerate(own["outcomes"], 1))

    def rows(self, outcome: Object) -> Iterator[Row]:
        return chain.from_iterable(section.rows for section in self.sections(outcome))

    def sections(self, outcome: Object) -> Iterator[Section]:
        for part, number, each in self._outcomes(outcome):
            heading = f"{part.name} {number}" if part.repeat > 1 else part.name
            for section in part.view.sections(each):
                yield section._replace(heading=heading, is_repetition=part.repeat > 1)

    def table(self, outcome: Object) -> Table:
        """The rows of every outcome, one below another."""
        renamed = {"part": "part (drawn)", "repetition": "repetition (drawn)"}
        header = {"part": None}
        rows: list[dict[str, str]] = []
        for part, number, each in self._outcomes(outcome):
            lead = {"part": part.name} | ({"repetition": cell(number)} if part.repeat > 1 else {})
            own = self._table_of_part(part, each)
            columns = [*lead, *(renamed.get(name, name) for name in own.header)]
            header |= dict.fromkeys(columns)
            rows += [dict(zip(columns, [*lead.values(), *row], strict=True)) for row in own.rows]
        return Table(list(header), [[row.get(name, "") for name in header] for row in rows])

    def _table_of_part(self, part: Part, outcome: Object) -> Table:
        """A shuffle that is repeated has one row for each order."""
        if isinstance(part.view, ShuffleView) and part.repeat > 1:
            order = list(part.view.rows(outcome))
            return Table([row.label for row in order], [[row.values[0] for row in order]])
        header, rows = part.view.table(outcome)
        if isinstance(part.view, ShuffleView) and not self.is_wait_list:
            header = ["position in part"]
        if part.view.items is None:
            return Table(header, rows)
        beside = zip(part.view.items, rows, strict=True)
        return Table(["entry", *header], [[as_text(item), *row] for item, row in beside])

    def ranked_table(self, outcome: Object) -> Table:
        """Its rows are long, and mostly empty, so each part's result is given in words."""
        rows = [[section.heading, in_one_line(section)] for section in self.sections(outcome)]
        return Table(["part", "result"], rows)


_VIEWS: dict[str, type[View[Any]]] = {
    "bytes": ValuesView,
    "int": ValuesView,
    "sample": ValuesView,
    "dice": DiceView,
    "shuffle": ShuffleView,
    "choose": ChooseView,
    "lottery": LotteryView,
    "deal": DealView,
    "split": GroupsView,
    "assign": GroupsView,
    "match": MatchView,
    "exchange": MatchView,
    "records": RecordsView,
    "constrained": RecordsView,
    "quota": RecordsView,
    "batch": BatchView,
}


def view_of(spec: DrawSpec, description: str = "") -> View[Any]:
    return _VIEWS[spec.name](spec.operation, description)
