"""Cells of a CSV or TSV file that a spreadsheet would run. An apostrophe tells it that one is text."""

import re
from typing import Any

from .numbers import is_number

_SIGNS = r"=+\-@\uff1d\uff0b\uff0d\uff20"
_MAY_RUN = re.compile(rf"[\s\x00]*[{_SIGNS}]")
# These start as a formula does, and have nothing to compute: dashes, a handle, a phone number, and plain words.
_INERT = re.compile(r"-+|@[\w.]+|\+[0-9 ]+|([-+] [^\W\d]|[-+@]\w+ [^\W\d])[\w .,?'\u2019]*")
# A spreadsheet that expects another separator ignores our quotes, and starts a cell after any of these.
_BREAKS = ",;\t\r\n"


def _could_run(text: str) -> bool:
    bare = text.strip()
    return bool(_MAY_RUN.match(text)) and not (_INERT.fullmatch(bare) or is_number(bare))


def _could_start_a_formula(piece: str, breaks: str) -> bool:
    """For a part of a cell. Split off, it would run on into the next cell, so even a handle counts."""
    bare = piece.rstrip(breaks).lstrip(' "')
    return bare.startswith("@") or _could_run(bare)


def guarded(cell: str, delimiter: str) -> str:
    breaks = _BREAKS.replace(delimiter, "")
    if re.search(rf'[{breaks}][\s\x00"]*[{_SIGNS}]', cell):
        first, *pieces = re.split(f"(?<=[{breaks}])", cell)
        cell = first + "".join(f"'{piece}" if _could_start_a_formula(piece, breaks) else piece for piece in pieces)
    return f"'{cell}" if _could_run(cell) else cell


def unguarded(cell: Any) -> Any:
    """An entry in a table that we wrote, as it was before."""
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _MAY_RUN.match(cell[1:]) else cell
