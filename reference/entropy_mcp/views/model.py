"""What a view of a draw is made of."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self, TypeVar

from entropy_core.draws.operations import Operation
from entropy_core.encoding import Object, identity
from entropy_core.english import as_text

O = TypeVar("O", bound=Operation)  # noqa: E741


class Cell(str):
    """The text of a table's cell, with the value that a file should hold for it, and its format in a workbook."""

    __slots__ = ("number_format", "value")
    value: Any
    number_format: str | None

    def __new__(cls, text: str, value: Any, number_format: str | None = None) -> Self:
        cell = super().__new__(cls, text)
        cell.value, cell.number_format = value, number_format
        return cell


def original(text: str) -> tuple[Any, str | None]:
    """What a file should hold for any cell, and its format."""
    return (text.value, text.number_format) if isinstance(text, Cell) else (text, None)


class Table(NamedTuple):
    """For a draw from a list, there is one row for each entry, in list order."""

    header: list[str]
    rows: list[list[str]]


class Entry(NamedTuple):
    """Something that can be drawn. It has a `chance` only if chances differ, and that is its chance in one pick."""

    text: str
    chance: Fraction | None = None
    stratum: str | None = None


class Layout(StrEnum):
    """How to read a row."""

    LIST = "list"  # a rank or nothing, and one value
    GROUPS = "groups"  # a group's name, and its members
    GIFTS = "gifts"  # a giver and a receiver
    PAIRS = "pairs"  # two partners, or one who is left over
    RECORDS = "records"  # a value for each of the section's `fields`


class Row(NamedTuple):
    label: str
    values: Sequence[str]
    detail: str = ""  # the dice of a roll, or a winner's prize


class Section(NamedTuple):
    """One outcome, with its rows in rank order. They are made as they are read, since there may be a million."""

    layout: Layout
    rows: Iterator[Row]
    heading: str = ""  # its part of a batch
    fields: Sequence[str] = ()
    is_repetition: bool = False


class View(ABC, Generic[O]):
    """What one operation asked for, and what came out."""

    layout = Layout.LIST
    items: Sequence[Any] | None = None  # the list that it draws from, if it has one

    def __init__(self, draw: O, description: str) -> None:
        self.draw, self.description = draw, description
        self.items = getattr(draw, "items", None)

    def entries(self) -> list[Entry]:
        """What it draws from. Where chances differ, the likeliest come first, so that none hides in a long list."""
        return [Entry(as_text(item)) for item in self.items or []]

    def rules(self) -> Iterator[str]:
        """Whatever else bears on the result, a sentence at a time."""
        return iter(())

    def parts(self) -> list["Part"]:
        return []

    @abstractmethod
    def rows(self, outcome: Object) -> Iterator[Row]:
        """What came out, in rank order."""

    def sections(self, outcome: Object) -> Iterator[Section]:
        yield Section(self.layout, self.rows(outcome))

    @abstractmethod
    def table(self, outcome: Object) -> Table:
        """The same as columns."""

    def rank_order(self, outcome: Object) -> Iterable[int]:
        """The positions in the list of the entries that have a result, best first."""
        return range(len(self.items or []))

    def ranked_table(self, outcome: Object) -> Table:
        """The table in rank order, with each entry beside its result."""
        header, rows = self.table(outcome)
        if self.items is None:
            return Table(header, rows)
        return Table(["entry", *header], [[as_text(self.items[at]), *rows[at]] for at in self.rank_order(outcome)])


class Part(NamedTuple):
    name: str
    summary: str
    repeat: int
    view: View[Any]


def with_chances(items: Sequence[Any], weights: Sequence[float] | None) -> list[Entry]:
    """An entry that is listed twice has both of its chances."""
    totals: defaultdict[str | bytes, Fraction | int] = defaultdict(int)
    for place, item in enumerate(items):
        totals[identity(item)] += 1 if weights is None else Fraction(weights[place])
    if len(set(totals.values())) == 1:
        return [Entry(as_text(item)) for item in items]
    whole = sum(totals.values())
    likeliest = sorted(items, key=lambda item: totals[identity(item)], reverse=True)
    return [Entry(as_text(item), Fraction(totals[identity(item)], whole)) for item in likeliest]


def percent(chance: Fraction) -> str:
    """Never rounded to 0% or 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "under 0.01%"
    if Fraction(9999, 10_000) < chance < 1:
        return "over 99.99%"
    return f"{float(100 * chance):.4g}%"


def cell(value: Any, decimals: int | None = None) -> str:
    """A value that we drew. A number stays a number."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return as_text(value)
    if decimals is None:
        return Cell(repr(value), value)
    return Cell(f"{value:.{decimals}f}", value, f"{0:.{decimals}f}")


def column(name: str, values: Iterable[Any]) -> Table:
    return Table([name], [[cell(value)] for value in values])
