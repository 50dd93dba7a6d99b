"""The `commitment` tool. Each operation is one call on the issuer. `checking` has the two that need none."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from entropy_core.documents.ticket import Ticket
from entropy_core.encoding import Object, without
from entropy_core.errors import require
from entropy_core.verify.expect import id_in

from ..common.answer import Answer
from ..common.arguments import ResultForm, read_arguments
from ..common.caller import Caller
from . import checking, results
from .results import Made, Result, answer_with
from .toolbox import Toolbox

_SAVE_IT = "The `entropy` command line can save it in a file."


def run(arguments: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    request = read_arguments(arguments.get("operation"), without(arguments, "operation"))
    if request.get("brief"):
        tools.settings.verify_url()  # a bad setting is refused before anything is logged
    return _OPERATIONS[arguments["operation"]](request, caller, tools)


def _form(request: Object) -> ResultForm:
    if request.get("quiet"):
        return "quiet"
    return "brief" if request.get("brief") else "full"


def _commit(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    from ..issuer.orders import Order

    order = Order.read("commit", request["draw_spec"], without(request, "draw_spec", "brief"), _form(request))
    return results.of_draw(tools.backend.commit(order, caller), order.form, caller.limits, tools)


def _draw(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    from ..issuer.orders import Order

    order = Order.read("draw", request["draw_spec"], without(request, "draw_spec", "brief", "quiet"), _form(request))
    return results.of_draw(tools.backend.draw(order, caller), order.form, caller.limits, tools)


def _reveal(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    named: Any = request.get("commitment_id")
    record = request.get("commitment_record")
    require((named, record) != (None, None), "commitment_id", "reveal needs commitment_id or commitment_record.")
    problem = "quiet leaves out the receipt, so it is only for a draw that needs no seed."
    require(not (request.get("quiet") and "seed" in request), "quiet", problem)
    held = tools.backend.held(named if record is None else record, caller)
    is_same = named is None or record is None or id_in(named) == held.id
    require(is_same, "commitment_id", "commitment_id is not the id of commitment_record. Give one of the two.")
    secrets = without(request, "commitment_id", "commitment_record", "brief", "quiet")
    revealed = tools.backend.reveal(held.commitment, secrets, caller)
    answer: Answer[Made] = revealed
    if isinstance(held, Ticket):
        answer = replace(answer, value=held.finished(revealed.value))
    return results.of_draw(answer, _form(request), caller.limits, tools)


def _list(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    page = tools.backend.recent({"limit": 20} | request, caller)
    while not results.fits(Answer(Result(page)), caller.limits) and len(page["commitments"]) > 1:
        rows = page["commitments"][: len(page["commitments"]) * 3 // 4]
        page |= {"commitments": rows, "next": rows[-1]["sequence"]}
    return Answer(Result(page))


def _history(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    found = tools.backend.history(request["topic"], caller)
    if not request.get("brief"):
        answer = answer_with(found, Result(found.value.to_dict(), found.value))
        return results.limited(answer, caller.limits, f"Ask with brief. {_SAVE_IT}")
    answer = results.in_brief(found, tools.settings)
    if caller.limits.result_chars is not None and "link" in answer.value.json:
        del answer.value.json["code"]  # a model pays for each character, and the link holds the code
    return results.limited(answer, caller.limits, _SAVE_IT)


def _prove(request: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    proved = tools.backend.prove(request, caller)
    answer = answer_with(proved, Result(proved.value.to_dict(), proved.value))
    return results.limited(answer, caller.limits, "Nothing is lost: run `entropy prove TOPIC`.")


_OPERATIONS: dict[str, Callable[[Object, Caller, Toolbox], Answer[Result]]] = {
    "commit": _commit,
    "reveal": _reveal,
    "draw": _draw,
    "verify": checking.verify_receipt,
    "inspect": checking.inspect_commitment,
    "list": _list,
    "history": _history,
    "prove": _prove,
}
