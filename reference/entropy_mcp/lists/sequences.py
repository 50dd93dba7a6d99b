"""The sequence for `entropy test`, from a file."""

import re
from typing import Any

from entropy_core.draws.limits import MAX_COUNT
from entropy_core.english import quote
from entropy_core.errors import invalid, require

from .decoding import read_bytes
from .lists import Wanted, read_list
from .numbers import NUMBER, column_of_numbers, is_number
from .rows import check_cells
from .sources import LONE, Source, lines_of
from .tables import Column, Table, is_labelled_total

_STRINGS = ("bits", "hex", "base64")


def read_sequence(source: Source, input_type: str | None = None, column: str | None = None) -> Any:
    if input_type == "bytes":
        return list(read_bytes(source.name)[: MAX_COUNT + 1])  # one past the limit is enough to be refused
    if source.form == "json":
        return read_list(source, Wanted([column])).items if column else source.json_list()
    if column:
        table = _of_values(source, source.table([column]))
        return _values(table.filled_column(column), table.delimiter, input_type)
    if source.form == "sheet":
        return _values(_of_values(source, source.lone_column()).filled_column(LONE), "", input_type)
    text = source.text
    if input_type in _STRINGS or (input_type != "floats" and re.fullmatch(r"\s*([\w+/=]{40,}\s+)*[\w+/=]+\s*", text)):
        return text
    lines = lines_of(text)
    if (
        len(lines) > 1
        and not source.no_header
        and not re.match(r"[-+.\d]", lines[0][1])
        and NUMBER.fullmatch(lines[1][1])
    ):
        lines = lines[1:]  # a word above numbers is their heading
    if all(NUMBER.fullmatch(entry) for _, entry in lines):
        paired = input_type != "floats" and any(re.match(r"[+-]?[1-9]\d*,", entry) for _, entry in lines)
        require(
            not paired,
            "file",
            "A comma here could separate two values or mark decimals. If decimals, pass --input-type floats.",
        )
        return _values(lines, "", input_type)
    words = [(line, word) for line, entry in lines for word in re.split(r"[\s,;]+", entry) if word]
    if len(lines) == 1 or (
        source.form == "text" and 2 * sum(bool(NUMBER.fullmatch(word)) for _, word in words) > len(words)
    ):
        return _values(words, "", input_type)
    return _values(_of_values(source, source.lone_column()).column(LONE), "", input_type)


def _of_values(source: Source, table: Table) -> Table:
    """The table, unless it has a row that may not be one of the values."""
    for line, cells in table.rows[-1:]:
        require(not is_labelled_total(cells), "file", f"Line {line} looks like a total and not a value. Remove it.")
    if source.form == "sheet" and (hidden := [line for line, _ in table.rows if line in source.grid.hidden_lines]):
        raise invalid(
            "file", f"Line {hidden[0]} is hidden. Clear the filter, or copy what shows to a sheet of its own."
        )
    check_cells(table, [])
    return table


def _values(cells: Column, delimiter: str, input_type: str | None) -> list[Any]:
    """A stray word among numbers must not turn them all into labels."""
    others = [(line, cell) for line, cell in cells if not NUMBER.fullmatch(cell) and not is_number(cell)]
    if input_type == "labels" or 2 * len(others) > len(cells):
        return [cell for _, cell in cells]
    if others:
        line, cell = others[0]
        raise invalid("file", f"Line {line}: {quote(cell)} is not a number. Remove it, or pass --input-type labels.")
    return column_of_numbers(cells, delimiter)
