"""`items_from`, `receipt_from` and `save_to`: lists and results that do not pass through a model's context."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, without
from entropy_core.english import as_text
from entropy_core.errors import require
from entropy_core.explain.specs import describe
from entropy_core.schemas import check
from entropy_core.verify.verdicts import Verification

from ..common.caller import Caller
from ..intent.reading import read_spec
from ..lists.decoding import decode, read_bytes
from ..lists.lists import EntryList
from ..lists.new_files import json_file, new_file, write_new
from ..lists.options import read_with_options, strata_of, with_rules
from ..lists.records import find_record
from ..lists.results import table_of
from ..lists.writing import SUFFIXES, all_ascii, write_table
from ..tools.results import receipt_in, with_notices
from ..views.operations import result_of
from .folder import SharedFolder

NAMES = {"random": ("items_from", "save_to"), "commitment": ("items_from", "save_to", "receipt_from")}
_SEVERAL = "column", "strata", "apart", "forbid", "exclude", "exclude_from"
_FIRST_ROWS = 5
_CELL_CHARS = 40
_COLUMNS = 6
_MOST_COUNTS = 20


def call_with_files(run: Callable[[Object], Object], arguments: Object, folder: SharedFolder, caller: Caller) -> Object:
    """`run` is the tool. Every path is checked before anything is drawn."""
    check(arguments, "files.arguments")
    request, listed = without(arguments, *NAMES["commitment"]), None
    caller.max_values = caller.max_words = None
    saving = _Saving(arguments["save_to"], request, folder) if "save_to" in arguments else None
    if "receipt_from" in arguments:
        request = _with_record(request, folder.to_read(arguments["receipt_from"], "receipt_from"))
    if "items_from" in arguments:
        listed = _add_list(request.get("draw_spec", request), arguments["items_from"], folder)
        for note in listed.notes:
            caller.notify(note.replace(f"{folder.root}{os.sep}", ""))
    if saving:
        caller.max_result_chars = None
        return saving.save(run(without(request, "brief", "quiet")), request, listed, caller)
    result = run(request)
    if isinstance(caller.subject, Verification) and caller.subject.valid:  # the caller has not seen the receipt
        receipt = caller.subject.document
        return result | _preview(receipt.commitment.spec, receipt.outcome)
    return result


def _with_record(request: Object, path: str) -> Object:
    name = {"verify": "receipt", "inspect": "commitment_record"}.get(str(request.get("operation")), "")
    require(
        name and name not in request, "receipt_from", "receipt_from is for verify and inspect, in place of a record."
    )
    return request | {name: find_record(decode(read_bytes(path)))}


def _add_list(spec: Object, options: Object, folder: SharedFolder) -> EntryList:
    """Put a file's entries into a spec, with whatever its other columns give."""
    require(isinstance(spec, dict), "draw_spec", "draw_spec must be an object.")
    given = {name: value for name, value in options.items() if value is not False}
    given |= {name: [given[name]] for name in _SEVERAL if isinstance(given.get(name), str)}
    given["exclude_files"] = [folder.to_read(name, "items_from") for name in given.get("exclude_from", ())]
    if excluded := [*given.pop("exclude", ()), *given["exclude_files"]]:
        given["exclude"] = excluded
    given["file_format"] = given.get("format")
    rules = [text for text in (*given.get("apart", ()), *given.get("forbid", ())) if "," not in text]
    listed = read_with_options(folder.to_read(given["path"], "items_from"), given, [*given.get("strata", ()), *rules])

    added = with_rules(listed, given)
    if listed.weights is not None:
        added["weights"] = listed.weights
    if given.get("strata"):
        added["strata"] = strata_of(listed, given["strata"])
    params = spec.setdefault("params", {})
    require(isinstance(params, dict), "params", "params must be an object.")
    for name in added:
        require(name not in params, "items_from", f"items_from gives {name}, so leave that out of params.")
    params |= added
    return listed


class _Saving:
    """A table of a draw with a receipt has that receipt saved beside it."""

    def __init__(self, name: str, request: Object, folder: SharedFolder) -> None:
        self._folder, self._path = folder, folder.to_write(name, "save_to")
        operation, suffix = request.get("operation"), self._path.suffix.lower()
        require(operation not in ("verify", "inspect", "list"), "save_to", f"{operation} takes no save_to.")
        allowed = [".json"] if operation in ("commit", "history", "prove") else [*SUFFIXES, ".json"]
        require(suffix in allowed, "save_to", f"save_to takes a name that ends in {', '.join(allowed)}.")
        self._is_table = suffix != ".json"
        self._json_path: Path | None = None if self._is_table else self._path
        if self._is_table and operation in ("draw", "reveal"):
            self._json_path = folder.to_write(str(self._path.with_suffix(".receipt.json")), "save_to")

    def save(self, result: Object, request: Object, listed: EntryList | None, caller: Caller) -> Object:
        subject = caller.subject
        reply = {"seed": result["seed"]} if "seed" in result else {}
        if self._json_path:
            write_new(self._json_path, json_file(subject.to_dict() if subject else result))
        drawn = _drawn(subject, request, result)
        if self._is_table and drawn:
            header, rows = table_of(*drawn, listed)
            with new_file(self._path) as file:
                write_table(file, self._path.suffix, header, rows, all_ascii([header, *rows]))
            reply["rows"] = len(rows)
        reply |= {"saved": self._folder.name_of(self._path), "sha256": sha256(self._path.read_bytes()).hexdigest()}
        if self._is_table and self._json_path:
            reply["receipt"] = self._folder.name_of(self._json_path)
        if isinstance(subject, Commitment | Receipt):
            topic = subject.commitment.topic
            reply |= {"commitment_id": subject.id} | ({"attempt": topic.attempt} if topic else {})
        if isinstance(subject, Receipt) and (doubts := result["verification"]["doubts"]):
            reply["doubts"] = doubts
        return with_notices(reply | (_preview(*drawn) if drawn else {}), caller)


def _drawn(subject: object, request: Object, result: Object) -> tuple[DrawSpec, Object] | None:
    if subject is None:
        return read_spec(without(request, "seed")), result
    if isinstance(subject, Receipt | Ticket):
        return subject.commitment.spec, receipt_in(subject).outcome
    return None


def _preview(spec: DrawSpec, outcome: Object) -> Object:
    """What was drawn, any counts, and the first few rows that have a result."""
    header, rows = result_of(spec, outcome)
    if items := spec.params.get("items"):
        header, rows = (
            ["entry", *header],
            [[as_text(item), *row] for item, row in zip(items, rows, strict=True) if row[0]],
        )
    first = [[cell[:_CELL_CHARS] for cell in row[:_COLUMNS]] for row in [header, *rows[:_FIRST_ROWS]]]
    has_counts = spec.name in ("split", "assign") and len(outcome["counts"]) <= _MOST_COUNTS
    return {"drawn": describe(spec), **({"counts": outcome["counts"]} if has_counts else {}), "first_rows": first}
