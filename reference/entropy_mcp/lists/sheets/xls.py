"""An .xls file, of Excel before 2007."""

import io
from typing import Any

import xlrd

from .sheet import Merged, Sheet, cell_of


def read(data: bytes) -> dict[str, Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    return {found.name: _sheet(found, book) for found in book.sheets()}


def _sheet(found: Any, book: Any) -> Sheet:
    sheet = Sheet(
        hidden={row + 1 for row, info in found.rowinfo_map.items() if info.hidden},
        merged=[Merged(column + 1, first + 1, end) for first, end, column, _ in found.merged_cells],
    )
    for line, cells in enumerate(found.get_rows(), 1):
        for column, cell in enumerate(cells, 1):
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            sheet.put(line, column, cell_of(_value(cell, book.datemode), style and style.format_str))
    return sheet


def _value(cell: Any, date_mode: int) -> Any:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, date_mode)
            return moment.time() if cell.value < 1 else moment
    return cell.value
