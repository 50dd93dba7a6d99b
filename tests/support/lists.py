"""Files of entries, as spreadsheet programs write them. `hidden` has lines, and `merged` (column, first, last line)."""

import json
from pathlib import Path

import openpyxl
import xlwt
from odf import opendocument, table, text

from .clients import cli


def write_xlsx(name, sheets, hidden=(), merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for line in hidden:
            sheet.row_dimensions[line].hidden = True
        for column, first, last in merged:
            sheet.merge_cells(start_row=first, end_row=last, start_column=column, end_column=column)
    book.save(name)


def write_xls(name, sheets, hidden=(), merged=()):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title, cell_overwrite_ok=True)
        for line, row in enumerate(rows):
            for place, value in enumerate(row):
                if value == "#N/A":
                    sheet.row(line).set_cell_error(place, "#N/A!")
                else:
                    sheet.write(line, place, value)
        for line in hidden:
            sheet.row(line - 1).hidden = True
        for column, first, last in merged:
            sheet.merge(first - 1, last - 1, column - 1, column - 1)
    book.save(name)


def write_ods(name, sheets, hidden=(), merged=()):
    book = opendocument.OpenDocumentSpreadsheet()
    spans = {(first, column): {"numberrowsspanned": last - first + 1} for column, first, last in merged}
    for title, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=title))
        for number, row in enumerate(rows, 1):
            sheet.addElement(line := table.TableRow(visibility="filter" if number in hidden else "visible"))
            for column, value in enumerate(row, 1):
                typed = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := table.TableCell(**typed, **spans.get((number, column), {})))
                cell.addElement(text.P(text=str(value)))
            line.addElement(table.TableCell(numbercolumnsrepeated=16_000))
        sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_048_000))
        rest.addElement(table.TableCell(numbercolumnsrepeated=16_384))
    book.save(name)


def read(content, *options, name="a.csv", code=0):
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = cli("spec", "choose", "--from", name, *options, code=code)
    return (json.loads(result.stdout)["params"], result.stderr) if code == 0 else result.stderr
