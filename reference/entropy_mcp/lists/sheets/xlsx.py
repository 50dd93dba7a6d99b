"""An .xlsx file. openpyxl gives the values, and the sheet's own XML gives what its quick mode leaves out."""

import io
import re
import warnings
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from ..grids import UncomputedCell
from .sheet import Merged, Sheet, cell_of

_TRUE = "1", "true"


def read(data: bytes) -> dict[str, Sheet]:
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which do not concern a list
        reader.read()
        sheets = {found.title: _values(found) for found in reader.wb.worksheets}
    # A program that cannot compute formulas stores 0 for each, and asks for them to be computed on opening.
    is_uncomputed = bool(
        re.search(rb'fullCalcOnLoad="(1|true)"', reader.archive.read(reader.parser.workbook_part_name))
    )
    for found, relation in reader.parser.find_sheets():
        if found.name in sheets:
            with reader.archive.open(relation.target) as xml:
                _add_unseen(sheets[found.name], xml, is_uncomputed)
    return sheets


def _values(found: Any) -> Sheet:
    sheet = Sheet()
    found.reset_dimensions()  # or every row is padded to the stated width, which may also be wrong
    for line, cells in enumerate(found.iter_rows(), 1):
        for column, cell in enumerate(cells, 1):
            if isinstance(cell.value, str):
                sheet.put(line, column, cell_of(unescape(cell.value)))
            elif cell.value is not None:
                sheet.put(line, column, cell_of(cell.value, cell.number_format))
    return sheet


def _add_unseen(sheet: Sheet, xml: IO[bytes], is_uncomputed: bool) -> None:
    """Hidden rows, merged cells, and formulas with no stored value."""
    line = 0
    for _, element in iterparse(xml):
        if element.tag.endswith("}row"):
            line = int(element.get("r", line + 1))
            if element.get("hidden") in _TRUE or element.get("ht") == "0":
                sheet.hidden.add(line)
            for place, cell in enumerate(element, 1):
                if any(child.tag.endswith("}f") for child in cell) and _has_no_value(cell, is_uncomputed):
                    column = coordinate_to_tuple(cell.attrib["r"])[1] if cell.get("r") else place
                    sheet.put(line, column, UncomputedCell("(formula)"))
            element.clear()
        elif element.tag.endswith("}mergeCell"):
            cells = CellRange(element.attrib["ref"])
            sheet.merged.append(Merged(cells.min_col, cells.min_row, cells.max_row))


def _has_no_value(cell: Any, is_uncomputed: bool) -> bool:
    stored = cell.findtext("{*}v")
    if stored:
        return stored == "0" and is_uncomputed
    return cell.get("t") not in ("str", "inlineStr")  # a formula may give the empty text
