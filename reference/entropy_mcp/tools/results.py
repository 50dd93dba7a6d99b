"""The results of the tools, as their callers get them."""

from contextlib import suppress

from entropy_core.documents.commitment import Kind
from entropy_core.documents.history import History
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.encoding import Object, compact, without
from entropy_core.errors import EntropyError
from entropy_core.verify.ticket import TicketVerification
from entropy_core.verify.verdicts import Verification

from ..common.caller import Caller
from ..common.links import link_to
from ..common.pending import Pending
from ..common.settings import Settings
from .toolbox import Toolbox

_TOO_LONG = "The whole receipt is too long for a reply, so this has its code, which holds the same records."


def with_notices(result: Object, caller: Caller) -> Object:
    """Clients show a model only the result, and cut the end of a long one. So the seed and the notices come first."""
    first = {"seed": result["seed"]} if "seed" in result else {}
    told = {"notices": caller.notices.copy()} if caller.notices else {}
    if "verification" in result:  # a receipt can gain no member
        return result | {"verification": told | result["verification"]}
    return first | told | result


def fits(result: Object, caller: Caller) -> bool:
    return caller.max_result_chars is None or caller.takes(len(compact(with_notices(result, caller))))


def limited(result: Object, caller: Caller, advice: str) -> Object:
    """A result that can be had again in another way is refused, if it would not reach the caller whole."""
    if caller.max_result_chars is not None:
        caller.allow_result(len(compact(with_notices(result, caller))), advice)
    return result


def of_draw(made: Receipt | Ticket | Pending, caller: Caller, tools: Toolbox) -> Object:
    """A draw that is logged is never refused for its length. If only its brief form fits, the caller gets that."""
    caller.subject = made.commitment if isinstance(made, Pending) else made
    if caller.quiet and isinstance(made, Receipt):
        return _in_quiet(made)
    if caller.brief:
        return in_brief(made, caller, tools.settings)
    result = made.to_dict() if isinstance(made, Pending) else in_full(made, tools)
    if "verification" in result and made.commitment.kind is Kind.CHALLENGE:
        result["verification"]["first_challenge"] = caller.first_challenge
    if not fits(result, caller):
        with suppress(EntropyError):  # it may be too long for a code too
            if fits(shorter := in_brief(made, caller, tools.settings), caller):
                caller.notify(_TOO_LONG)
                return shorter
    return result


def _in_quiet(receipt: Receipt) -> Object:
    assert receipt.commitment.topic
    outcome = _without_rolls(receipt.outcome)
    return {"outcome": outcome, "commitment_id": receipt.id, "attempt": receipt.commitment.topic.attempt}


def _without_rolls(outcome: Object) -> Object:
    if "parts" in outcome:
        return {
            "parts": [part | {"outcomes": list(map(_without_rolls, part["outcomes"]))} for part in outcome["parts"]]
        }
    return without(outcome, "rolls")


def own_verdict(made: Receipt | Ticket, tools: Toolbox) -> Verification | TicketVerification:
    """The verdict that anyone would get who expects nothing."""
    return made.verify(**tools.with_configured_chain({}) if made.commitment.anchor else {})


def receipt_in(made: Receipt | Ticket) -> Receipt:
    """The receipt of a draw that has just been finished."""
    receipt = made.draw if isinstance(made, Ticket) else made
    assert isinstance(receipt, Receipt)
    return receipt


def in_full(made: Receipt | Ticket, tools: Toolbox) -> Object:
    """The reveal comes first, since it has the seed."""
    verdict = own_verdict(made, tools).to_dict()
    records = made.to_dict()
    return {"reveal": records["reveal"], "verification": verdict, "outcome": receipt_in(made).outcome, **records}


def in_brief(made: Receipt | Ticket | Pending | History, caller: Caller, settings: Settings) -> Object:
    """What a caller needs to pass a draw on (COD-8)."""
    result: Object = {}
    if isinstance(made, Receipt | Ticket):
        result["outcome"] = receipt_in(made).outcome
    if isinstance(made, History):
        result["attempts"] = len(made.attempts)
    else:
        result["commitment_id"] = made.id
    result["code"] = made.code
    page = settings.verify_url()
    if link := link_to(page, made.code):
        result["link"] = link
    elif page:
        caller.notify("This is too long for a link. Save the code in a file, and pass the file on.")
    if not isinstance(made, History) and made.commitment.topic:
        result["attempt"] = made.commitment.topic.attempt
    if isinstance(made, Pending):
        result["seed"] = made.seed
    return result
