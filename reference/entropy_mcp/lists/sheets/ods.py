"""An OpenDocument spreadsheet. Its empty rows and cells are written as runs, which are never expanded."""

import io
import zipfile
from datetime import datetime
from xml.etree.ElementTree import Element, iterparse

from ..grids import UncomputedCell
from .sheet import Merged, Sheet, cell_of

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_MOST_SPACES = 1000


def is_ods(data: bytes) -> bool:
    """The format requires its media type to stand, uncompressed, at the start of the file."""
    return b"application/vnd.oasis.opendocument" in data[:200]


def read(data: bytes) -> dict[str, Sheet]:
    sheets, sheet, line = {}, Sheet(), 1
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("content.xml") as xml:
        for _, element in iterparse(xml):
            if element.tag == f"{_TABLE}table-row":
                lines = range(line, line + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                _add_rows(sheet, element, lines)
                line = lines.stop
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheets[element.get(f"{_TABLE}name", "")] = sheet
                sheet, line = Sheet(), 1
    return sheets


def _add_rows(sheet: Sheet, row: Element, lines: range) -> None:
    column = 1
    for cell in row:
        columns = range(column, column + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        if cell.tag == f"{_TABLE}table-cell" and (text := _text_of(cell)):
            for line in lines:
                for each in columns:
                    sheet.put(line, each, text)
            if spanned := cell.get(f"{_TABLE}number-rows-spanned"):
                sheet.merged.append(Merged(column, lines.start, lines.start + int(spanned) - 1))
        column = columns.stop
    if row.get(f"{_TABLE}visibility") in ("collapse", "filter") and lines.start in sheet.rows:
        sheet.hidden.update(lines)


def _text_of(cell: Element) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency") and (number := cell.get(f"{_OFFICE}value")):
        return cell_of(float(number), "0.00%" if kind == "percentage" else None)
    if kind == "date":
        return cell_of(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value", "")))
    if kind == "boolean":
        return cell_of(cell.get(f"{_OFFICE}boolean-value") == "true")
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " " * min(int(space.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    text = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind(f"{_TEXT}p"))
    if not text and kind is None and cell.get(f"{_TABLE}formula"):
        return UncomputedCell("(formula)")
    return cell_of(text)
