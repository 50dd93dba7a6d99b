"""The `commitment` tool. Each operation is one call on the issuer or on the verifier."""

import re
from collections.abc import Callable
from typing import Any

from entropy_core.documents import codes, reading
from entropy_core.documents.document import Document
from entropy_core.documents.ticket import Ticket
from entropy_core.encoding import Object, without
from entropy_core.errors import require
from entropy_core.verify import verify
from entropy_core.verify.expect import Expect, id_in

from ..common.arguments import read_arguments
from ..common.caller import Caller
from . import results
from .toolbox import Toolbox

_MOST_ROWS = 50  # of a verdict that is too long


def run(arguments: Object, caller: Caller, tools: Toolbox) -> Object:
    request = read_arguments(arguments.get("operation"), without(arguments, "operation"))
    caller.brief = request.pop("brief", False)
    caller.quiet = request.pop("quiet", False)
    return _OPERATIONS[arguments["operation"]](request, caller, tools)


def _commit(request: Object, caller: Caller, tools: Toolbox) -> Object:
    return results.of_draw(tools.issuer.commit(**request, caller=caller), caller, tools)


def _draw(request: Object, caller: Caller, tools: Toolbox) -> Object:
    if caller.quiet:
        problem = "quiet leaves out the receipt, so it needs a topic, whose history has it, and no seed of your own."
        require("topic" in request and "seed" not in request, "quiet", problem)
        caller.brief = False
    return results.of_draw(tools.issuer.draw(**request, caller=caller), caller, tools)


def _reveal(request: Object, caller: Caller, tools: Toolbox) -> Object:
    named, record = request.pop("commitment_id", None), request.pop("commitment_record", None)
    require(
        named is not None or record is not None, "commitment_id", "reveal needs commitment_id or commitment_record."
    )
    held = tools.issuer.held(named if record is None else record, caller)
    is_same = None in (named, record) or id_in(named) == held.id
    require(is_same, "commitment_id", "commitment_id is not the id of commitment_record. Give one of the two.")
    receipt = tools.issuer.reveal(held, **request, caller=caller)
    return results.of_draw(held.finished(receipt) if isinstance(held, Ticket) else receipt, caller, tools)


def _verify(request: Object, caller: Caller, tools: Toolbox) -> Object:
    given = request.keys() - {"expect"}
    message = "verify needs either receipt, or both commitment_record and reveal_record."
    require(given in ({"receipt"}, {"commitment_record", "reveal_record"}), "receipt", message)
    receipt = request.get("receipt")
    if receipt is None:
        commitment = request["commitment_record"]
        if isinstance(commitment, str) and codes.is_code(commitment):
            commitment = reading.read_for_inspect(commitment, caller).commitment.to_dict()
        receipt = {"commitment": commitment, "reveal": request["reveal_record"]}
    return _verdict(reading.read_for_verify(receipt, caller), request, caller)


def _inspect(request: Object, caller: Caller, tools: Toolbox) -> Object:
    record = request["commitment_record"]
    if isinstance(record, str) and re.fullmatch("[0-9a-f]{64}", record):
        return _verdict(tools.issuer.find(record, caller=caller), request, caller)
    return _verdict(reading.read_for_inspect(record, caller), request, caller)


def _verdict(document: Document[Any], request: Object, caller: Caller) -> Object:
    """A check is never refused for its length. What does not fit is left out, and the verdict says so."""
    caller.subject = report = verify(document, Expect.from_user(request.get("expect", {})), caller)
    verdict: Object = report.to_dict()
    if results.fits(verdict, caller):
        return verdict
    caller.notify("What was drawn is too long to show here. The `entropy` command line shows it all.")
    shorter = without(verdict, "draw_spec", "outcome") | {"failures": verdict["failures"][:_MOST_ROWS]}
    if "attempts" in verdict:
        shorter["attempts"] = [without(row, "outcome") for row in verdict["attempts"][:_MOST_ROWS]]
    if "draws" in verdict:
        shorter["draws"] = [without(row, "draw_spec", "outcome") for row in verdict["draws"][:_MOST_ROWS]]
        if not results.fits(shorter, caller):
            del shorter["draws"]
    return shorter | {"outcome": None} if "ticket" in verdict else shorter


def _list(request: Object, caller: Caller, tools: Toolbox) -> Object:
    page = tools.issuer.recent(**request, caller=caller)
    while not results.fits(page, caller) and (rows := page["commitments"][: len(page["commitments"]) * 3 // 4]):
        page |= {"commitments": rows, "next": rows[-1]["sequence"]}
    return page


def _history(request: Object, caller: Caller, tools: Toolbox) -> Object:
    caller.subject = history = tools.issuer.history(request["topic"], caller=caller)
    if not caller.brief:
        return results.limited(history.to_dict(), caller, "Ask with brief, or run `entropy history TOPIC -o FILE`.")
    result = results.in_brief(history, caller, tools.settings)
    if not results.fits(result, caller):
        result.pop("link", None)  # it repeats the code
    return results.limited(result, caller, "Run `entropy history TOPIC -o FILE`.")


def _prove(request: Object, caller: Caller, tools: Toolbox) -> Object:
    caller.subject = proof = tools.issuer.prove(**request, caller=caller)
    return results.limited(proof.to_dict(), caller, "Nothing is lost: run `entropy prove TOPIC`.")


_OPERATIONS: dict[str, Callable[[Object, Caller, Toolbox], Object]] = {
    "commit": _commit,
    "reveal": _reveal,
    "draw": _draw,
    "verify": _verify,
    "inspect": _inspect,
    "list": _list,
    "history": _history,
    "prove": _prove,
}
