"""`save_to`: a result goes to a file, and the model gets a preview."""

from contextlib import ExitStack
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.document import Document
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import invalid, require
from entropy_core.explain.specs import describe

from ..common.answer import Answer
from ..lists.lists import EntryList
from ..lists.new_files import json_file, new_file
from ..lists.result_tables import table_of
from ..lists.writing import SUFFIXES, all_ascii, write_table
from ..tools import Result
from ..tools.results import answer_with, receipt_in
from ..views import view_of
from ..views.text import cut
from .folder import SharedFolder

_FIRST_ROWS, _COLUMNS, _CELL_CHARS = 5, 6, 40
_MOST_COUNTS = 20


class Saving:
    """A table of a draw with a receipt has that receipt saved beside it.

    Its files are created at once, so only one of two calls with one name draws. `claims` removes them on a failure.
    """

    def __init__(self, name: str, request: Object, folder: SharedFolder, claims: ExitStack) -> None:
        self._folder, self._path = folder, folder.to_write(name, "save_to")
        operation, suffix = request.get("operation"), self._path.suffix.lower()
        require(operation not in ("verify", "inspect", "list"), "save_to", f"{operation} takes no save_to.")
        allowed = [".json"] if operation in ("commit", "history", "prove") else [*SUFFIXES, ".json"]
        require(suffix in allowed, "save_to", f"save_to takes a name that ends in {', '.join(allowed)}.")
        self._is_table = suffix != ".json"
        self._json_path: Path | None = None if self._is_table else self._path
        if self._is_table and operation in ("draw", "reveal"):
            self._json_path = folder.to_write(str(self._path.with_suffix(".receipt.json")), "save_to")
        self._files = {path: self._claim(path, claims) for path in dict.fromkeys([self._path, self._json_path]) if path}

    def _claim(self, path: Path, claims: ExitStack) -> BinaryIO:
        try:
            return claims.enter_context(new_file(path))
        except FileExistsError:
            raise invalid("save_to", f"{path} exists, and is never overwritten. Choose another name.") from None

    def save(self, answer: Answer[Result], listed: EntryList | None) -> Answer[Result]:
        result, subject = answer.value
        reply = {"seed": result["seed"]} if "seed" in result else {}
        if self._json_path:
            self._files[self._json_path].write(
                json_file(subject.to_dict() if isinstance(subject, Document) else result)
            )
        drawn = _drawn(answer.value)
        if self._is_table and drawn:
            header, rows = table_of(*drawn, listed)
            file, is_ascii = self._files[self._path], all_ascii([header, *rows])
            answer = answer.telling(*write_table(file, self._path.suffix, header, rows, is_ascii))
            reply["rows"] = len(rows)
        self._files[self._path].flush()
        reply |= {"saved": self._folder.name_of(self._path), "sha256": sha256(self._path.read_bytes()).hexdigest()}
        if self._is_table and self._json_path:
            reply["receipt"] = self._folder.name_of(self._json_path)
        if isinstance(subject, Commitment | Receipt):
            topic = subject.commitment.topic
            reply |= {"commitment_id": subject.id} | ({"attempt": topic.attempt} if topic else {})
        if isinstance(subject, Receipt) and (doubts := result["verification"]["doubts"]):
            reply["doubts"] = doubts
        return answer_with(answer, Result(reply | (preview(*drawn) if drawn else {})))


def _drawn(result: Result) -> tuple[DrawSpec, Object] | None:
    if isinstance(result.subject, DrawSpec):
        return result.subject, result.json
    if isinstance(result.subject, Receipt | Ticket):
        return result.subject.commitment.spec, receipt_in(result.subject).outcome
    return None


def preview(spec: DrawSpec, outcome: Object) -> Object:
    """What was drawn, any counts, and the first few rows, in rank order."""
    header, rows = view_of(spec).ranked_table(outcome)
    first = [[cut(cell, _CELL_CHARS) for cell in row[:_COLUMNS]] for row in [header, *islice(rows, _FIRST_ROWS)]]
    has_counts = spec.name in ("split", "assign") and len(outcome["counts"]) <= _MOST_COUNTS
    return {"drawn": describe(spec), **({"counts": outcome["counts"]} if has_counts else {}), "first_rows": first}
