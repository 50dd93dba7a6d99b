"""Tables for a spreadsheet, in which each cell keeps its type, and a user's text stays text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import chain
from typing import Any, BinaryIO

from entropy_core.english import plural
from entropy_core.errors import require

from ..views.model import original
from .formulas import guarded
from .sheets.sheet import LEAST_ROUNDED

SUFFIXES = ".csv", ".tsv", ".xlsx"
WINNERS_HEADER = ["result", "entry", "number"]
_SHEET_CELL_CHARS = 32_767
_NEEDS_QUOTES_IN_TSV = re.compile(r'[\t\r\n]|\A *"')
_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}

Rows = Iterable[Sequence[str]]


def check_suffix(suffix: str, option: str) -> None:
    require(suffix.lower() in SUFFIXES, option, f"--{option} takes a file that ends in {', '.join(SUFFIXES)}.")


def with_columns(header: Sequence[str], added: Sequence[str]) -> list[str]:
    """A header with more columns. One of the user's own that has the same name keeps its place, under another."""
    taken = {name.casefold() for name in added}
    return [*(f"{name} (original)" if name.casefold() in taken else name for name in header), *added]


def write_table(file: BinaryIO, suffix: str, header: Sequence[str], rows: Rows, is_ascii: bool = False) -> list[str]:
    """Rows are written as they come. Gives a remark on any cells that had to be changed.

    Text other than ASCII gets a byte-order mark, without which Excel misreads it.
    """
    if suffix.lower() == ".xlsx":
        _write_sheet(file, chain([header], rows))
        return []
    delimiter = "\t" if suffix.lower() == ".tsv" else ","
    text_file = codecs.getwriter("utf-8" if is_ascii else "utf-8-sig")(file)
    writer = csv.writer(text_file, delimiter=delimiter)
    changed = 0
    for cells in chain([header], rows):
        texts = [value if isinstance(value := original(cell)[0], str) else cell for cell in cells]
        safe = [guarded(text, delimiter) for text in texts]
        if safe != texts:
            changed += sum(before != after for before, after in zip(texts, safe, strict=True))
        if delimiter == "\t" and len(safe) > 1 and not any(map(_NEEDS_QUOTES_IN_TSV.search, safe)):
            text_file.write("\t".join(safe) + "\r\n")  # many readers of TSV take every quotation mark as text
        else:
            writer.writerow(safe)
    remark = f"{plural(changed, 'cell')} could run as a formula, and got an apostrophe. An .xlsx file needs none."
    return [remark] if changed else []


def all_ascii(rows: Rows) -> bool:
    return all(str(original(cell)[0]).isascii() for cell in chain.from_iterable(rows))


@contextmanager
def _as_os_error() -> Iterator[None]:
    """The library wraps a failure to write its temporary files."""
    from xlsxwriter.exceptions import FileCreateError

    try:
        yield
    except FileCreateError as error:
        raise error.args[0] from None


def _write_sheet(file: BinaryIO, rows: Rows) -> None:
    import xlsxwriter

    zipped = io.BytesIO()  # the library leaves its archive open if a write to the file fails
    options = {"constant_memory": True, "remove_timezone": True}
    with _as_os_error(), xlsxwriter.Workbook(zipped, options) as book:
        sheet = book.add_worksheet()
        style = cache(lambda number_format: book.add_format({"num_format": number_format or "General"}))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                value, number_format = original(cell)
                if isinstance(value, int) and abs(value) >= LEAST_ROUNDED and number_format is None:
                    value = str(cell)
                if not isinstance(value, str):
                    sheet.write(row, column, value, style(number_format or _format_of(value)))
                elif value:
                    fits = sheet.write_string(row, column, value) == 0
                    require(fits, "table", f"An .xlsx file takes {_SHEET_CELL_CHARS:,} characters a cell. Use .csv.")
    file.write(zipped.getvalue())


def _format_of(value: Any) -> str | None:
    is_midnight = isinstance(value, datetime) and value.time() == time()
    return _FORMATS.get(date if is_midnight else type(value))
