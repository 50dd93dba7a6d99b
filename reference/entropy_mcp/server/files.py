"""`items_from`, `receipt_from` and `save_to`: lists and results that do not pass through a model's context."""

import os
from contextlib import ExitStack
from dataclasses import replace

from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError, require
from entropy_core.schemas import check
from entropy_core.verify.verdicts import Verification

from ..common.answer import Answer
from ..common.caller import Caller
from ..intent import refusals
from ..lists import parts, questions
from ..lists.decoding import decode, read_bytes
from ..lists.lists import EntryList
from ..lists.options import read_with_options, strata_of, with_rules
from ..lists.records import find_record
from ..tools import Result, Toolbox, call
from ..tools.results import answer_with
from .calls import without_flags
from .folder import SharedFolder
from .limits import file_limits
from .saving import Saving, preview

NAMES = {
    "random": ("items_from", "save_to"),
    "ask_to_draw": ("items_from",),
    "commitment": ("items_from", "save_to", "receipt_from"),
}
_SEVERAL = "column", "strata", "apart", "forbid", "exclude", "exclude_from", "tier_order"


def call_with_files(
    tools: Toolbox, tool: str, arguments: Object, folder: SharedFolder, caller: Caller
) -> Answer[Result]:
    """Every path is checked, and every new file is claimed, before anything is drawn."""
    check(arguments, "files.arguments")
    request, listed = without(arguments, *NAMES[tool]), None
    named = {name: arguments[name] for name in NAMES[tool] if name in arguments}
    if tool != "ask_to_draw":  # whose whole list a card must show
        caller = replace(caller, limits=file_limits(tools.settings.max_result_chars(), "save_to" in named))
    with ExitStack() as claims:
        saving = Saving(named["save_to"], request, folder, claims) if "save_to" in named else None
        if "receipt_from" in named:
            request = _with_record(request, folder.to_read(named["receipt_from"], "receipt_from"))
        if "items_from" in named:
            listed, asked = _add_list(request.get("draw_spec", request), named["items_from"], folder)
            listed.remarks += refusals.settle(asked, bool(asked) and _is_replay(request, tools, caller))
        answer = call(tools, tool, without(request, "brief", "quiet") if saving else request, caller)
        if saving:
            answer = saving.save(answer, listed)
    subject = answer.value.subject
    if isinstance(subject, Verification) and subject.valid:  # the caller has not seen the receipt
        receipt = subject.document
        answer = answer_with(answer, Result(answer.value.json | preview(receipt.commitment.spec, receipt.outcome)))
    remarks = [without_flags(text.replace(f"{folder.root}{os.sep}", "")) for text in listed.remarks] if listed else []
    return replace(answer, notices=(*remarks, *answer.notices))


def _is_replay(request: Object, tools: Toolbox, caller: Caller) -> bool:
    request_id = request.get("request_id")
    return "seed" in request or (isinstance(request_id, str) and tools.backend.has_request(request_id, caller))


def _with_record(request: Object, path: str) -> Object:
    name = {"verify": "receipt", "inspect": "commitment_record"}.get(str(request.get("operation")), "")
    require(
        name and name not in request, "receipt_from", "receipt_from is for verify and inspect, in place of a record."
    )
    return request | {name: find_record(decode(read_bytes(path)))}


def _add_list(spec: Object, options: Object, folder: SharedFolder) -> tuple[EntryList, list[EntropyError]]:
    """Put a file's entries into a spec, with whatever its other columns give. Also gives any questions about them."""
    require(isinstance(spec, dict), "draw_spec", "draw_spec must be an object.")
    given = {name: value for name, value in options.items() if value is not False and value != []}
    given |= {name: [given[name]] for name in _SEVERAL if isinstance(given.get(name), str)}
    given["exclude_files"] = [folder.to_read(name, "items_from") for name in given.get("exclude_from", ())]
    if excluded := [*given.pop("exclude", ()), *given["exclude_files"]]:
        given["exclude"] = excluded
    given["file_format"] = given.get("format")
    operation = spec.get("operation")
    parts.check_options(operation, given)
    problem = "strata is for split. To pick within each value of a column, give it as per."
    require("strata" not in given or operation != "choose", "items_from", problem)
    listed = read_with_options(folder.to_read(given["path"], "items_from"), given)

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
    if given.keys() & {"per", "tiers"}:
        divided = parts.divided(listed, params, given)
        inner = [{"name": name, "draw_spec": {"operation": operation, "params": own}} for name, own in divided]
        spec |= {"operation": "batch", "params": {"parts": inner}}
    return listed, questions.about(listed, str(operation), given)
