"""What a card is given in a result's `_meta`, which a host does not show to the model.

Nothing here calls a draw fair. Only the card can, since only it knows that a phrase came from its own tap.
"""

from collections.abc import Sequence
from typing import Any

from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import Commitment, Kind
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.encoding import Object, compact
from entropy_core.english import plural
from entropy_core.explain.receipts import SOME_PARTS
from entropy_core.explain.sentences import DOUBTS
from entropy_core.explain.specs import describe
from entropy_core.verify.assurance import doubts_of
from entropy_core.verify.verdicts import Report

from ...common.caller import Caller
from ...common.links import link_to
from ...tools import Toolbox
from ...tools.results import receipt_in
from ...views.escapes import inert
from ..limits import MAX_VALUES, MAX_WORDS
from . import tables

KEY = "entropy/card"
_TOO_LARGE = "This draw is too large to show here, or to draw with a tap."
_SOME_FIELDS = "A field has only one value, or depends on another. So the settings can decide part of the result."
_NOT_PROOF = "This does not show that the draw was fair: the agent could have drawn more than once."
_AGENTS_CHECK = "The agent chose what to expect of it, so this does not show that the draw was fair."


def meta(result: Object, caller: Caller, tools: Toolbox, room: int) -> Object:
    """`room` is how many bytes the reply has left."""
    card = _content(result, caller, tools)
    if len(compact(card).encode()) > room:
        card = {"title": card["title"], "cautions": [_TOO_LARGE]}
    return {KEY: card}


def _content(result: Object, caller: Caller, tools: Toolbox) -> Object:
    subject = caller.subject
    if "error" in result:
        return {"title": "The call did not succeed", "cautions": [inert(result["error"]["message"])]}
    if isinstance(subject, Report):
        return _checked(subject)
    if isinstance(subject, Commitment):
        return _committed(subject, result["seed"], caller, tools)
    if isinstance(subject, Receipt | Ticket):
        card = _about(receipt_in(subject), caller.notices) | {"title": "Drawn", "status": _NOT_PROOF}
        return card | {"first_challenge": caller.first_challenge, "rivals": _rivals(caller.rivals)}
    if isinstance(subject, History):
        return {
            "title": f"A history of {plural(len(subject.attempts), 'attempt')}",
            "status": "It has not been checked.",
        }
    if isinstance(subject, Proof):
        return {"title": "The proof of a witnessed draw", "status": "It has not been checked."}
    return {"title": f"{plural(len(result['commitments']), 'commitment')} from the log"}


def _is_small(commitment: Commitment) -> bool:
    return commitment.spec.cost.values <= MAX_VALUES and commitment.spec.cost.words <= MAX_WORDS


def _about(draw: Commitment | Receipt, notices: Sequence[str] = ()) -> Object:
    """The description is the agent's own text. The card shows it as that, and passes it to nobody."""
    commitment, phrase = draw.commitment, draw.reveal.get("challenge") if isinstance(draw, Receipt) else None
    spec, topic = commitment.spec, commitment.topic
    cautions = [DOUBTS[code] for code in doubts_of(commitment, phrase)]
    if spec.chances.has_free_part and (spec.chances.one_outcome or spec.chances.all_chosen):
        cautions.append(SOME_PARTS)
    if has_set_field := tables.has_set_field(spec):
        cautions.append(_SOME_FIELDS)
    if topic and topic.attempt > 1:
        cautions.append(f"This is attempt {topic.attempt} under the topic {topic.name}.")
    card: Object = {"drawn": describe(spec), "description": inert(commitment.description)}
    card["forced"] = has_set_field or spec.chances.one_outcome or spec.chances.all_chosen  # even in part
    if topic and topic.attempt == 1:
        card["drawn"] += f" It is attempt 1 under the topic {topic.name}."
    if not _is_small(commitment):
        return card | {"cautions": [*cautions, _TOO_LARGE]}
    card["cautions"] = [*cautions, *tables.cautions(spec), *map(inert, notices)]
    card["asked"] = list(tables.asked(spec))
    return card | {"result": list(tables.drawn(spec, draw.outcome))} if isinstance(draw, Receipt) else card


def _committed(commitment: Commitment, seed: str, caller: Caller, tools: Toolbox) -> Object:
    card = _about(commitment)
    if caller.is_repeat:
        repeated = f"This is not a new draw. It repeats a request that was made at {commitment.committed_at}."
        card["cautions"].insert(0, repeated)
    if commitment.kind is Kind.CHALLENGE and _is_small(commitment) and not caller.is_repeat:
        return card | {"title": "Check the list, then draw", "tap": {"commitment_id": commitment.id, "seed": seed}}
    anchored = known_round(commitment.anchor, tools.settings.beacon_chain()) if commitment.public else None
    if anchored and _is_small(commitment):
        link = link_to(tools.settings.verify_url(), commitment.code)
        public = {"commitment_id": commitment.id, "time": anchored.time, "link": link, "code": commitment.code}
        status = (
            "The card cannot show that a public draw is fair. Each person must note it a minute or more beforehand."
        )
        return card | {"title": "A public draw", "status": status, "public": public}
    return card | {"title": "A draw was fixed", "status": "This card cannot draw it."}


def _checked(report: Report[Any]) -> Object:
    if not report.valid:
        return {"title": "The records are not valid", "cautions": [inert(each.message) for each in report.failures[:5]]}
    card = {"title": "The records agree", "status": _AGENTS_CHECK}
    document = report.document.receipt if isinstance(report.document, Proof) else report.document
    if isinstance(document, Commitment | Receipt):
        return _about(document) | card
    return card | {"drawn": report.explain().drawn, "cautions": list(report.explain().doubts)}


def _rivals(rivals: Object | None) -> Object | None:
    if rivals is None:
        return None
    rows = [
        [
            row["committed_at"][:19].replace("T", " "),
            inert(" | ".join(row["entries"])),
            inert(row["description"]),
            "drawn" if row["revealed"] else "not drawn",
        ]
        for row in rivals["draws"]
    ]
    table = {
        "caption": "Other draws on a like list",
        "header": ["Made (UTC)", "First entries", "The agent's words", "State"],
        "rows": rows,
    }
    return {"table": table, "complete": rivals["complete"]}
