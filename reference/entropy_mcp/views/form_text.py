"""A draw as the message of a form. Claude Code shows three lines, so those also say what they leave out."""

from itertools import accumulate, takewhile
from typing import Any
from unicodedata import east_asian_width

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.receipt import Receipt
from entropy_core.english import plural
from entropy_core.explain.specs import headline

from .cautions import alike_in, barely_varies
from .escapes import inert
from .model import View
from .operations import view_of
from .text import entry_text, result_line
from .words import named

_WIDTH = 72  # in a terminal of 80 columns, the end of a longer line is hidden
_WHOLE_RESULT = 2000


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _start_of(text: str, columns: int) -> str:
    return text[: sum(1 for _ in takewhile(lambda used: used <= columns, accumulate(map(_columns, text))))]


def question(commitment: Commitment) -> str:
    """Each line starts with our own words or with the list, so that the agent's description cannot pass for either."""
    spec = commitment.spec
    view = view_of(spec, commitment.description)
    first = f"{headline(spec)[:-1]}, for: "
    description = inert(" ".join(commitment.description.split()))
    purpose = named(description)
    is_cut = _columns(first + purpose) > _WIDTH
    if is_cut:
        purpose = named(_start_of(description, _WIDTH - len(first) - 5) + "...")

    applies = {
        "Unequal chances. ": spec.chances.uneven_weights,
        "Look-alikes. ": alike_in(spec),
        "Hardly random. ": barely_varies(spec),
    }
    warnings = "".join(text for text, holds in applies.items() if holds)
    entries, unseen = _entries_that_fit(view, _WIDTH - len(warnings))
    rules = len(set(view.rules())) + len(view.parts())
    counts = {plural(unseen, "entry", "entries"): unseen, plural(rules, "rule"): rules, "some text": is_cut}
    hidden = [text for text, count in counts.items() if count]
    last = f"Unseen: {', '.join(hidden)}. Decline for a link." if hidden else ""
    return "\n".join(filter(None, [first + purpose, warnings + entries, last]))


def _entries_that_fit(view: View[Any], columns: int) -> tuple[str, int]:
    """One line of entries, and how many it leaves out."""
    entries = view.entries()
    shown: list[str] = []
    for entry in entries:
        text = inert(entry_text(entry) if entry.stratum is None else f"{entry_text(entry)} [{named(entry.stratum)}]")
        if _columns(" | ".join([*shown, text])) > columns:
            break
        shown.append(text)
    in_parts = sum(len(part.view.entries()) for part in view.parts())
    return " | ".join(shown), len(entries) - len(shown) + in_parts


def result(receipt: Receipt, is_decided: bool) -> str:
    """It has no prizes, since those are the agent's text. A long result comes last, where it may run on."""
    drawn = inert(result_line(view_of(receipt.commitment.spec), receipt.outcome, _WHOLE_RESULT))
    if not is_decided:
        return f"Your answer did NOT decide this draw. It had been drawn before.\nEarlier result: {drawn}"
    stands = "Your answer decided this draw. It stands, whichever button you press."
    if _columns(f"Result: {drawn}") > _WIDTH:
        # By now the agent can make a receipt for any other phrase.
        return f"{stands}\nCut off? Get the receipt. Its phrase must be {receipt.reveal['challenge']}\nResult: {drawn}"
    return f"{stands}\nResult: {drawn}\nAnother draw for the same thing is a second try."
