"""The `ask_to_draw` tool. Its caller gets neither the seed nor the result until the person has given a phrase."""

from entropy_core.documents.commitment import Commitment
from entropy_core.encoding import Object, normalise, without
from entropy_core.errors import require
from entropy_core.schemas import check

from ..common.answer import Answer
from ..common.caller import Caller
from ..common.links import link_to
from .results import Result, answer_with, fits
from .toolbox import Toolbox

_NEXT = (
    "Ask the user to tap Draw. If they see no card, give them the {shared} and ask for their phrase. End your turn. "
    "Then call commitment: reveal with this id, and quiet after a tap, or brief with their challenge."
)
_NEXT_WITHOUT_CARD = (
    "Nothing was drawn. Give the user the {shared}, which shows the whole draw, and end your turn. "
    "If they send its phrase, call commitment: reveal with this id, brief and their challenge."
)


def commit(arguments: Object, caller: Caller, tools: Toolbox, request_id: str | None = None) -> Answer[Commitment]:
    """Only a remote client has a request id, for its own retries."""
    from ..issuer.orders import Order

    request = {name: value for name, value in normalise(arguments).items() if value is not None}
    check(request, "ask_to_draw.arguments")
    require(request["description"].strip(), "description", "Say in description what the draw is for.")
    tools.settings.verify_url()  # a bad setting is refused before anything is logged
    order = Order.asking(arguments["draw_spec"], without(request, "draw_spec") | {"request_id": request_id})
    return tools.backend.ask(order, caller)


def run(arguments: Object, caller: Caller, tools: Toolbox) -> Answer[Result]:
    return waiting(commit(arguments, caller, tools), caller, tools)


def waiting(asked: Answer[Commitment], caller: Caller, tools: Toolbox, may_have_card: bool = True) -> Answer[Result]:
    """The result while there is no phrase. A card needs only its `commitment_id`."""
    commitment, advice = asked.value, _NEXT if may_have_card else _NEXT_WITHOUT_CARD
    link = link_to(tools.settings.verify_url(), commitment.code)
    name = "link" if link else "code"
    result = {"commitment_id": commitment.id, "next": advice.format(shared=name), name: link or commitment.code}
    if fits(answer := answer_with(asked, Result(result, commitment)), caller.limits):
        return answer
    result = {"commitment_id": commitment.id, "next": advice.format(shared="id")}
    return answer_with(asked, Result(result, commitment)).telling("This list is too long for a link.")
