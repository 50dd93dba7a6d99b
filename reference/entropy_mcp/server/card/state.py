"""What a card gets when it asks about its draw: text in which nothing is invisible. See `schemas/card.json`.

Nothing here says who decided the draw. Only the card can, since only it knows which phrase came from its own tap.
"""

from typing import Any

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.receipt import Receipt
from entropy_core.encoding import Object, compact, without
from entropy_core.errors import EntropyError, require, within
from entropy_core.explain.specs import headline

from ...common.arguments import read_arguments
from ...common.caller import Caller
from ...common.links import link_to
from ...tools import Toolbox
from ...views import Entry, Section, View, view_of
from ...views.cautions import alike_in, cautions
from ...views.escapes import inert, marked
from ...views.model import percent

_MOST_BYTES = 500_000  # of what was asked, and again of the result, so that no result can make a reply too large
_TOO_LONG = {"label": "", "values": ["This result is too long to show here. Its receipt has it."], "detail": ""}


def state(arguments: Object, caller: Caller, tools: Toolbox) -> Object:
    """The arguments are those of `reveal`, with no seed. With no `challenge`, it changes nothing."""
    request = read_arguments("reveal", without(arguments, "operation"))
    is_reveal = arguments.get("operation") == "reveal" and "commitment_id" in request
    require(is_reveal and request.keys() <= {"commitment_id", "challenge"}, "card", "card is only for the card itself.")
    commitment = tools.backend.find(request["commitment_id"], caller)
    asked = _asked(commitment)
    within(
        len(compact(asked).encode()) + len(commitment.code), _MOST_BYTES, "This list is too long for a card. Its size"
    )
    try:
        revealed = tools.backend.reveal(commitment, without(request, "commitment_id"), caller)
    except EntropyError as error:
        if error.code != "too_early" or commitment.anchor:
            raise
        return asked | {"result": None}
    require(revealed.first_challenge, "commitment_id", "This draw was not made by ask_to_draw.")
    return asked | {"result": _result(revealed.value, tools)}


def _asked(commitment: Commitment) -> Object:
    spec = commitment.spec
    view, alike = view_of(spec, commitment.description), alike_in(spec)
    doubled = {text for texts in alike for text in texts}
    parts = [_list(view, "", "", doubled)]
    for name, summary, repeat, inner in view.parts():
        parts.append(_list(inner, f"{name}, {repeat:,} times" if repeat > 1 else name, summary, doubled))
    return {
        "commitment_id": commitment.id,
        "description": inert(commitment.description),
        "summary": headline(spec),
        "cautions": list(cautions(spec, alike)),
        "lists": [part for part in parts if part["heading"] or part["entries"] or part["rules"]],
    }


def _list(view: View[Any], heading: str, summary: str, doubled: set[str]) -> Object:
    """Entries that look alike come first among those of equal chance, so that none hides in a long list."""
    entries = sorted(view.entries(), key=lambda entry: (-(entry.chance or 0), entry.text not in doubled))
    return {
        "heading": inert(heading),
        "summary": summary,
        "entries": [_entry(entry, entry.text in doubled) for entry in entries],
        "rules": list(map(inert, dict.fromkeys(view.rules()))),
    }


def _entry(entry: Entry, looks_alike: bool) -> Object:
    shown: Object = {"text": marked(entry.text), "looks_alike": True} if looks_alike else {"text": inert(entry.text)}
    if entry.chance is not None:
        shown["chance"] = percent(entry.chance)
    if entry.stratum is not None:
        shown["stratum"] = inert(entry.stratum)
    return shown


def _result(receipt: Receipt, tools: Toolbox) -> Object:
    commitment = receipt.commitment
    link = link_to(tools.settings.verify_url(), receipt.code)
    sections = list(map(_section, view_of(commitment.spec, commitment.description).sections(receipt.outcome)))
    if len(compact(sections).encode()) > _MOST_BYTES:
        sections = [{"heading": "", "layout": "list", "fields": [], "rows": [_TOO_LONG]}]
    return {
        "challenge": receipt.reveal["challenge"],
        "revealed_at": receipt.reveal["revealed_at"],
        "sections": sections,
        **({"link": link} if link else {"code": receipt.code}),
    }


def _section(section: Section) -> Object:
    rows = [
        {"label": inert(label), "values": list(map(inert, values)), "detail": inert(detail)}
        for label, values, detail in section.rows
    ]
    fields = list(map(inert, section.fields))
    return {"heading": inert(section.heading), "layout": section.layout.value, "fields": fields, "rows": rows}
