"""The `commitment` tool. The issuer is imported only by the operations that need it."""

from collections.abc import Callable
from typing import Any

from ..caller import Caller
from ..core import codes, reading
from ..core.encoding import Object, normalise, without
from ..core.errors import require
from ..core.reading import Document
from ..core.shapes import check
from ..documents import Ticket, id_in
from . import checking, results
from .toolbox import Toolbox

_MOST_ROWS = 50
# These are read once, by whatever takes them, which reports their faults under its own codes.
_STAND_INS: Object = {
    "draw_spec": {"operation": "bytes"},
    "receipt": {},
    "commitment_record": {},
    "reveal_record": {},
    "expect": {},
}


def run(arguments: Object, caller: Caller, tools: Toolbox) -> Object:
    request = normalise({name: _STAND_INS.get(name, value) for name, value in arguments.items()})
    check(request, "commitment.arguments")
    request |= {name: arguments[name] for name in _STAND_INS if name in arguments}
    caller.brief = request.get("brief", False)
    tools.settings.verify_url()  # a bad setting must not be found only after a draw is logged
    return _OPERATIONS[request["operation"]](request, caller, tools)


def _options(request: Object) -> Any:
    return without(request, "operation", "draw_spec", "brief")


def _commit(request: Object, caller: Caller, tools: Toolbox) -> Object:
    return results.of_draw(tools.issuer.commit(request["draw_spec"], caller=caller, **_options(request)), caller, tools)


def _draw(request: Object, caller: Caller, tools: Toolbox) -> Object:
    return results.of_draw(tools.issuer.draw(request["draw_spec"], caller=caller, **_options(request)), caller, tools)


def _named(request: Object, caller: Caller) -> Document | str:
    """The document that holds the commitment to reveal, or else its id."""
    if "commitment_record" not in request:
        require("commitment_id" in request, "commitment_id", "reveal needs commitment_id or commitment_record.")
        named = str(request["commitment_id"])
        if codes.is_code(named):
            return reading.read_any(named, caller.budget)
        require(len(named) == 64, "commitment_id", "commitment_id must be 64 hex digits, a code or a link.")
        return named
    document = reading.read_any(request["commitment_record"], caller.budget)
    same = id_in(request.get("commitment_id", document.commitment.id)) == document.commitment.id
    require(same, "commitment_id", "commitment_id is not the id of commitment_record. Give one of the two.")
    return document


def _reveal(request: Object, caller: Caller, tools: Toolbox) -> Object:
    named = _named(request, caller)
    receipt = tools.issuer.reveal(
        named if isinstance(named, str) else named.commitment,
        seed=request.get("seed"),
        challenge=request.get("challenge"),
        beacon_signature=request.get("beacon_signature"),
        caller=caller,
    )
    if isinstance(named, Document) and named.stub:
        return results.of_draw(Ticket(receipt, named.stub), caller, tools)
    return results.of_draw(receipt, caller, tools)


def _verify(request: Object, caller: Caller, tools: Toolbox) -> Object:
    given = request.keys() - {"operation", "expect"}
    message = "verify needs either receipt, or both commitment_record and reveal_record."
    require(given in ({"receipt"}, {"commitment_record", "reveal_record"}), "receipt", message)
    receipt: Any = request.get("receipt")
    if "receipt" not in given:
        receipt = as_receipt(request["commitment_record"], request["reveal_record"])
    return _verdict(checking.verify_input(receipt, request.get("expect", {}), caller.budget), caller)


def as_receipt(commitment: Any, reveal: Any) -> Object:
    """Two records as one receipt. The commitment may be given as its code."""
    if isinstance(commitment, str) and codes.is_code(commitment):
        commitment = reading.read_for_inspect(commitment).commitment.json
    return {"commitment": commitment, "reveal": reveal}


def _inspect(request: Object, caller: Caller, tools: Toolbox) -> Object:
    checked = checking.inspect_input(request["commitment_record"], request.get("expect", {}), caller.budget)
    return _verdict(checked, caller)


def _verdict(checked: checking.Checked, caller: Caller) -> Object:
    """A check is never refused for its length. What does not fit is left out, and the verdict says so."""
    verdict = checked.to_dict()
    if results.fits(verdict, caller):
        return verdict
    caller.notify("What was drawn is too long to show here. The `entropy` command line shows it all.")
    verdict = checked.report.to_dict()
    if verdict.get("outcome"):
        verdict["outcome"] = None
    for name in verdict.keys() & {"attempts", "failures"}:
        verdict[name] = verdict[name][:_MOST_ROWS]
    return verdict


def _list(request: Object, caller: Caller, tools: Toolbox) -> Object:
    page = tools.issuer.recent(**without(request, "operation"), caller=caller)
    while not results.fits(page, caller) and (rows := page["commitments"][: len(page["commitments"]) * 3 // 4]):
        page |= {"commitments": rows, "next": rows[-1]["sequence"]}
    return page


def _history(request: Object, caller: Caller, tools: Toolbox) -> Object:
    history = tools.issuer.history(request["topic"], caller=caller)
    if not caller.brief:
        return results.limited(history.to_dict(), caller, "Ask with brief, or run `entropy history TOPIC -o FILE`.")
    result = results.in_brief(history, caller, tools.settings)
    if not results.fits(result, caller):
        result.pop("link", None)  # it repeats the code
    return results.limited(result, caller, "Run `entropy history TOPIC -o FILE`.")


def _prove(request: Object, caller: Caller, tools: Toolbox) -> Object:
    proof = tools.issuer.prove(**without(request, "operation"), caller=caller)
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
