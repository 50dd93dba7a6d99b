"""Spreadsheets. Each format gives the same `Sheet`, at a cost that follows its filled cells."""

from collections.abc import Iterator

from entropy_core.english import quote
from entropy_core.errors import EntropyError, require, within

from ..grids import NO_DELIMITER, Grid, Row
from .sheet import MAX_CELLS, Sheet

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def _read_sheets(data: bytes) -> dict[str, Sheet]:
    from . import ods, xls, xlsx

    try:
        if data.startswith(_OLD_EXCEL):
            return xls.read(data)
        return ods.read(data) if ods.is_ods(data) else xlsx.read(data)
    except EntropyError:
        raise
    except Exception as error:  # the libraries let through whatever a damaged file causes
        message = f"This spreadsheet cannot be read ({str(error)[:100]}). Save it as .xlsx or CSV, with no password."
        raise EntropyError("unreadable", message) from None


def _choose(sheets: dict[str, Sheet], wanted: str | None) -> Sheet:
    names = list(sheets)
    if wanted is None:
        filled = [name for name in names if sheets[name].rows]
        require(filled, "file", "The spreadsheet is empty.")
        require(len(filled) == 1, "sheet", f"Say which sheet with --sheet: {', '.join(map(quote, filled))}.")
        return sheets[filled[0]]
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return sheets[name]
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    require(wanted in numbered, "sheet", f"There is no sheet {quote(wanted)}. It has {', '.join(map(quote, names))}.")
    return sheets[numbered[wanted]]


class SheetGrid(Grid):
    """One sheet of an .xlsx, .xls or .ods file. It gives each cell's value, and not its display format."""

    def __init__(self, data: bytes, name: str | None) -> None:
        sheet = _choose(_read_sheets(data), name)
        sheet.fill_merged_cells()
        self.hidden_lines = sheet.hidden
        columns = sorted({column for cells in sheet.rows.values() for column in cells})
        within(len(sheet.rows) * len(columns), MAX_CELLS, "The number of rows times that of columns", "file")
        self._rows = sorted(sheet.rows.items())
        self._places = {column: place for place, column in enumerate(columns)}  # wholly empty columns are left out

    def rows(self, delimiter: str) -> Iterator[Row]:
        for line, filled in self._rows:
            cells = [""] * len(self._places)
            for column, text in filled.items():
                cells[self._places[column]] = text
            yield line, cells

    def delimiters(self) -> str:
        return NO_DELIMITER

    def lone_delimiter(self) -> str:
        return NO_DELIMITER
