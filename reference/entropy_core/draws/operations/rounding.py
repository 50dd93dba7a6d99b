"""Exact shares as whole counts, without bias, and dealing them out (ASG-2 to ASG-4)."""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import chain, repeat

from ..stream import Stream

Cell = tuple[int, int]  # a row and a column


def apportion(sizes: Sequence[int], ratios: Sequence[int], stream: Stream) -> list[list[int]]:
    """A count for each size and ratio. Each count, and each column's total, is its share rounded up or down."""
    whole = sum(ratios)
    table = [[size * ratio for ratio in ratios] for size in sizes]
    table.append([-sum(column) % whole for column in zip(*table, strict=True)])
    cells = _OpenCells(table, whole)
    while cycle := cells.cycle():
        rising, falling = cycle[0::2], cycle[1::2]
        rests = [table[row][column] % whole for row, column in cycle]
        up = min(whole - max(rests[0::2]), *rests[1::2])
        down = min(whole - max(rests[1::2]), *rests[0::2])
        shift = up if stream.below(up + down) < down else -down
        for row, column in rising:
            table[row][column] += shift
        for row, column in falling:
            table[row][column] -= shift
        for row, column in cycle:
            if table[row][column] % whole == 0:
                cells.close(row, column)
    return [[cell // whole for cell in row] for row in table[:-1]]


class _OpenCells:
    """The cells that are not yet whole, in order, by row and by column."""

    def __init__(self, table: list[list[int]], whole: int) -> None:
        # A plain dict is slow to find its first key once many have been deleted.
        self._rows = [OrderedDict.fromkeys(place for place, cell in enumerate(row) if cell % whole) for row in table]
        self._columns: list[OrderedDict[int, None]] = [OrderedDict() for _ in table[0]]
        for row, columns in enumerate(self._rows):
            for column in columns:
                self._columns[column][row] = None
        self._first_row = 0

    def close(self, row: int, column: int) -> None:
        del self._rows[row][column], self._columns[column][row]

    def cycle(self) -> list[Cell]:
        """The cycle that the walk of ASG-3 finds, or nothing if no cell is open."""
        while self._first_row < len(self._rows) and not self._rows[self._first_row]:
            self._first_row += 1
        if self._first_row == len(self._rows):
            return []
        taken: list[Cell] = []
        left_row: dict[int, int] = {}  # for each, how many cells had been taken when the walk left it
        left_column: dict[int, int] = {}
        row, column = self._first_row, -1
        while row not in left_row:
            left_row[row] = len(taken)
            column = _first_other(self._rows[row], column)
            taken.append((row, column))
            if column in left_column:
                return taken[left_column[column] :]
            left_column[column] = len(taken)
            row = _first_other(self._columns[column], row)
            taken.append((row, column))
        return taken[left_row[row] :]


def _first_other(places: OrderedDict[int, None], came_by: int) -> int:
    """A line's cells add up to a whole number, so one that has an open cell has two."""
    in_order = iter(places)
    first = next(in_order)
    return next(in_order) if first == came_by else first


def deal(counts: Sequence[int], length: int, stream: Stream) -> list[int]:
    """The first places of a shuffled list that has each position as many times as its count."""
    listed = list(chain.from_iterable(repeat(position, count) for position, count in enumerate(counts)))
    return [listed[place] for place in stream.permutation(len(listed), length)]


def deal_shares(sizes: Sequence[int], ratios: Sequence[int], stream: Stream) -> list[list[int]]:
    """For each size, that many positions of ratios: each as often as its rounded share, in a random order."""
    return [deal(row, size, stream) for row, size in zip(apportion(sizes, ratios, stream), sizes, strict=True)]
