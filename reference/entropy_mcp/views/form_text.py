"""A draw as the message of a form. Claude Code shows only three lines, so those have all that a person must check."""

from typing import Any

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.receipt import Receipt
from entropy_core.english import plural
from entropy_core.explain.specs import headline

from .cautions import alike_in
from .escapes import inert
from .model import View
from .operations import view_of
from .text import cut, entry_text, result_line
from .words import named

_WIDTH = 72  # a longer line would wrap in a terminal of 80 columns, and push the last one out
_WHOLE_RESULT = 2000


def question(commitment: Commitment) -> str:
    """The first line is ours alone, so that the agent's description cannot pass for it."""
    spec = commitment.spec
    view = view_of(spec, commitment.description)
    entries, unseen = _entries_that_fit(view)
    rules = len(set(view.rules())) + len(view.parts())
    alike = alike_in(spec)
    warnings = ["Unequal chances"] if spec.chances.uneven_weights else []
    warnings += ["Look-alikes"] if alike else []
    hidden = [plural(unseen, "entry", "entries")] if unseen else []
    hidden += [plural(rules, "rule")] if rules else []
    if hidden:
        warnings.append(f"{', '.join(hidden)} unseen: decline for a link")
    first = f"{headline(spec)[:-1]}, for: "
    purpose = cut(inert(" ".join(commitment.description.split())), max(_WIDTH - len(first) - 5, 10))
    lines = [first + named(purpose), entries, ". ".join(warnings)]
    return "\n".join(filter(None, lines))


def _entries_that_fit(view: View[Any]) -> tuple[str, int]:
    """One line of entries, and how many it leaves out."""
    entries = view.entries()
    shown: list[str] = []
    for entry in entries:
        text = inert(entry_text(entry) if entry.stratum is None else f"{entry_text(entry)} [{named(entry.stratum)}]")
        if len(" | ".join([*shown, text])) > _WIDTH:
            break
        shown.append(text)
    in_parts = sum(len(part.view.entries()) for part in view.parts())
    return " | ".join(shown), len(entries) - len(shown) + in_parts


def result(receipt: Receipt, is_decided: bool) -> str:
    """A long result comes last, where it may run on."""
    commitment = receipt.commitment
    drawn = inert(result_line(view_of(commitment.spec, commitment.description), receipt.outcome, _WHOLE_RESULT))
    if not is_decided:
        return f"Your answer did NOT decide this draw. It had been drawn before.\nEarlier result: {drawn}"
    stands = "Your answer decided this draw. It stands, whichever button you press."
    if len(f"Result: {drawn}") > _WIDTH:
        return f"{stands}\nIf the result is cut off, ask the agent for its receipt.\nResult: {drawn}"
    return f"{stands}\nResult: {drawn}\nAnother draw for the same thing is a second try."
