"""The operations `verify` and `inspect`. They read no setting, and no file but to look up an id."""

import re
from typing import Any

from entropy_core.documents import codes, reading
from entropy_core.documents.document import Document
from entropy_core.encoding import Object, without
from entropy_core.errors import require
from entropy_core.verify import verify
from entropy_core.verify.expect import Expect

from ..common.answer import Answer
from ..common.caller import Caller
from .results import Result, fits
from .toolbox import Toolbox

_MOST_ROWS = 50  # of a verdict that is too long
_TOO_LONG = "What was drawn is too long to show here. The `entropy` command line shows it all."


def verify_receipt(request: Object, caller: Caller, tools: Toolbox | None = None) -> Answer[Result]:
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


def inspect_commitment(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    record = request["commitment_record"]
    if isinstance(record, str) and re.fullmatch("[0-9a-f]{64}", record):
        return _verdict(tools.backend.find(record, caller), request, caller)
    return _verdict(reading.read_for_inspect(record, caller), request, caller)


def _verdict(document: Document[Any], request: Object, caller: Caller) -> Answer[Result]:
    """A check is never refused for its length. What does not fit is left out, and the verdict says so."""
    report = verify(document, Expect.from_user(request.get("expect", {})), caller)
    verdict: Object = report.to_dict()
    if fits(whole := Answer(Result(verdict, report)), caller.limits):
        return whole
    shorter = without(verdict, "draw_spec", "outcome") | {"failures": verdict["failures"][:_MOST_ROWS]}
    if "ticket" in verdict:
        shorter["outcome"] = None
    if "attempts" in verdict:
        shorter["attempts"] = [without(row, "outcome") for row in verdict["attempts"][:_MOST_ROWS]]
    if "draws" in verdict:
        shorter["draws"] = [without(row, "draw_spec", "outcome") for row in verdict["draws"][:_MOST_ROWS]]
        if not fits(Answer(Result(shorter), (_TOO_LONG,)), caller.limits):
            del shorter["draws"]
    return Answer(Result(shorter, report), (_TOO_LONG,))
