"""The results of the tools, as their callers get them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from entropy_core.documents.commitment import Kind
from entropy_core.documents.document import Document
from entropy_core.documents.history import History
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.operations import Deal
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object, compact, without
from entropy_core.errors import EntropyError
from entropy_core.verify.ticket import TicketVerification
from entropy_core.verify.verdicts import Report, Verification

from ..common.answer import Answer
from ..common.arguments import ResultForm
from ..common.caller import Limits
from ..common.links import link_to
from ..common.pending import Pending
from ..common.settings import Settings
from .toolbox import Toolbox

Made = Receipt | Ticket | Pending

_TOO_LONG = "The whole receipt is too long for a reply, so this has its code, which holds the same records."


class Result(NamedTuple):
    """`subject` is what the JSON is about: the spec of a bare draw, a document that was made, or a report on one."""

    json: Object
    subject: DrawSpec | Document[Any] | Report[Any] | None = None


def answer_with(answer: Answer[Any], result: Result) -> Answer[Result]:
    """The same answer, with a tool's result as its value."""
    return cast(Answer[Result], replace(answer, value=result))


def as_json(answer: Answer[Result]) -> Object:
    return with_notices(answer.value.json, answer.all_notices())


def with_notices(result: Object, notices: Sequence[str]) -> Object:
    """Clients show a model only the result, and cut the end of a long one. So the seed and the notices come first."""
    first = {"seed": result["seed"]} if "seed" in result else {}
    told = {"notices": list(notices)} if notices else {}
    if "verification" in result:  # a receipt can gain no member
        return result | {"verification": told | result["verification"]}
    return first | told | result


def fits(answer: Answer[Result], limits: Limits) -> bool:
    return limits.result_chars is None or limits.fits(len(compact(as_json(answer))))


def limited(answer: Answer[Result], limits: Limits, advice: str) -> Answer[Result]:
    """A result that can be had again in another way is refused, if it would not reach the caller whole."""
    if limits.result_chars is not None:
        limits.allow_result(len(compact(as_json(answer))), advice)
    return answer


def of_draw(answer: Answer[Made], form: ResultForm, limits: Limits, tools: Toolbox) -> Answer[Result]:
    """A draw that is logged is never refused for its length. If only its brief form fits, the caller gets that."""
    made = answer.value
    if form == "quiet" and isinstance(made, Receipt):
        return answer_with(answer, Result(_in_quiet(made), made))
    if form == "brief":
        return in_brief(answer, tools.settings)
    result = (
        Result(made.to_dict(), made.commitment) if isinstance(made, Pending) else Result(_in_full(made, tools), made)
    )
    if "verification" in result.json and made.commitment.kind is Kind.CHALLENGE:
        result.json["verification"]["first_challenge"] = answer.first_challenge
    full = answer_with(answer, result)
    if not fits(full, limits):
        with suppress(EntropyError):  # it may be too long for a code too
            if fits(shorter := in_brief(answer, tools.settings).telling(_TOO_LONG), limits):
                return shorter
    return full


def _in_quiet(receipt: Receipt) -> Object:
    topic = receipt.commitment.topic
    attempt = {"attempt": topic.attempt} if topic else {}
    result = {"outcome": _shortened(receipt.outcome), "commitment_id": receipt.id, **attempt}
    if isinstance(deal := receipt.commitment.spec.operation, Deal) and deal.mode == "deck":
        result["left"] = len(deal.left) - deal.k
    return result


def _shortened(outcome: Object) -> Object:
    """Each die is only its face, and a deal has no state."""
    if "parts" in outcome:
        return {"parts": [part | {"outcomes": list(map(_shortened, part["outcomes"]))} for part in outcome["parts"]]}
    if "rolls" in outcome:
        return without(outcome, "rolls") | {"faces": [[die["face"] for die in dice] for dice in outcome["rolls"]]}
    return without(outcome, "state")


def own_verdict(made: Receipt | Ticket, tools: Toolbox) -> Verification | TicketVerification:
    """The verdict that anyone would get who expects nothing."""
    return made.verify(**tools.with_configured_chain({}) if made.commitment.anchor else {})


def receipt_in(made: Receipt | Ticket) -> Receipt:
    """The receipt of a draw that has just been finished."""
    receipt = made.draw if isinstance(made, Ticket) else made
    assert isinstance(receipt, Receipt)
    return receipt


def _in_full(made: Receipt | Ticket, tools: Toolbox) -> Object:
    """The reveal comes first, since it has the seed."""
    verdict = own_verdict(made, tools).to_dict()
    records = made.to_dict()
    return {"reveal": records["reveal"], "verification": verdict, "outcome": receipt_in(made).outcome, **records}


def in_brief(answer: Answer[Made | History], settings: Settings) -> Answer[Result]:
    """What a caller needs to pass a draw on (COD-8)."""
    made = answer.value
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
        answer = answer.telling("This is too long for a link. Save the code in a file, and pass the file on.")
    if not isinstance(made, History) and made.commitment.topic:
        result["attempt"] = made.commitment.topic.attempt
    if isinstance(made, Pending):
        result["seed"] = made.seed
    return answer_with(answer, Result(result, made.commitment if isinstance(made, Pending) else made))
