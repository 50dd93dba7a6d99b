"""Outcomes, lists and verdicts, for a person."""

import json
import re
from collections import Counter
from itertools import islice
from typing import Any

import click

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.receipt import Receipt
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.english import as_text
from entropy_core.explain.documents import of_standing
from entropy_core.explain.sentences import PROVIDED
from entropy_core.explain.specs import describe
from entropy_core.likeness import visible
from entropy_core.verify.history import HistoryVerification
from entropy_core.verify.ticket import TicketVerification
from entropy_core.verify.verdicts import Judgement, Report

from ..views import view_of
from ..views.escapes import inert, marked
from ..views.histories import list_changes, what_is_left
from ..views.text import asked_lines, cut, result_line, result_lines, values_only
from ..views.words import named
from .terminal import paragraph, say

PREVIEW = 50
_COLOURS = {"invalid": "red", "consistent": "yellow", "unpredictable": "cyan", "fair": "green"}
_MOST_HIDDEN = 100


def _marking_hidden(spec: DrawSpec, lines: list[str]) -> list[str]:
    """Where two entries differ only by characters that cannot be seen, those are shown."""
    if not spec.repeats.alike:
        return lines
    texts = {as_text(entry) for entries in spec.chances.entries for entry in entries}
    looks = Counter(map(visible, texts))
    hidden = [text for text in texts if looks[visible(text)] > 1 and visible(text) != text]
    if len(hidden) > _MOST_HIDDEN:
        return list(map(marked, lines))
    pattern = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
    return [re.sub(pattern, lambda found: marked(found[0]), line) for line in lines]


def outcome(drawn: DrawSpec | Commitment, result: Object, most: int | None = None) -> None:
    """A commitment may name prizes, which then stand beside the winners."""
    spec, description = (drawn, "") if isinstance(drawn, DrawSpec) else (drawn.spec, drawn.description)
    lines = result_lines(view_of(spec, description), result)
    say(*_marking_hidden(spec, list(islice(lines, most))))
    if rest := sum(1 for _ in lines):
        say(f"... and {rest:,} more lines")


def deal(receipt: Receipt, most: int | None) -> None:
    """A deal that the issuer has just made. Its receipt alone says little, so this points to the series."""
    topic = receipt.commitment.topic
    assert topic
    outcome(receipt.commitment, receipt.outcome, most)
    say("", " ".join(filter(None, [f"This is deal {topic.attempt} of {topic.name}.", what_is_left(receipt)])))
    say(f"To show and check the whole series: entropy history {topic.name}")


def values(spec: DrawSpec, result: Object) -> None:
    """For a script. Where a line has several values, a tab separates them."""
    click.echo("\n".join("\t".join(map(inert, line)) for line in values_only(view_of(spec), result)))


def entries(commitment: Commitment) -> None:
    """What a valid commitment draws from, and what its maker says that it is for.

    It goes above the verdict, so that a committer's text never has the last word.
    """
    if lines := list(asked_lines(view_of(commitment.spec), PREVIEW)):
        say(*_marking_hidden(commitment.spec, lines))
    if commitment.description:
        say(f"Description (the committer's words, unchecked): {' / '.join(commitment.description.splitlines())}")


def ticket(report: TicketVerification) -> None:
    """Where a valid ticket stands."""
    assert report.ticket
    say(f"Entry: {named(cut(report.ticket.entry, 100))}", of_standing(report.ticket))
    if report.ticket.prize:
        say(f"Prize: {report.ticket.prize}")
    if report.outcome:
        say("", "The numbers drawn, to compare with the public result:")
        outcome(report.document.commitment, report.outcome, PREVIEW)
    say("")
    entries(report.document.commitment)


def history(report: HistoryVerification) -> None:
    """The attempts of a valid history. A series is one list of deals, with what is left."""
    attempts, series = report.document.attempts, report.series
    is_whole = series is not None and series.broken_at is None
    if is_whole:
        first = attempts[0].commitment.spec
        say(describe(first), *_marking_hidden(first, list(asked_lines(view_of(first), PREVIEW))), "")
    for number, attempt in enumerate(attempts, 1):
        commitment = attempt.commitment
        result = "not revealed"
        if isinstance(attempt, Receipt):
            line = result_line(view_of(commitment.spec, commitment.description), attempt.outcome, 200)
            (result,) = _marking_hidden(commitment.spec, [line])
        about = f"At {commitment.committed_at}." + ("" if is_whole else f" {describe(commitment.spec)}")
        if commitment.description:
            about += f" For: {json.dumps(cut(commitment.description, 200), ensure_ascii=False)}"
        say(f"{'Deal' if series else 'Attempt'} {number}: {result}", f"    {about}")
    ending = [*list_changes(series), what_is_left(attempts[-1]) if is_whole else None] if series else []
    say(*filter(None, ending), "")


def verdict(report: Report[Any]) -> None:
    """One sentence on how far to trust it, and then short lists."""
    explanation = report.explain()
    level = "intact" if report.valid else "invalid"
    if isinstance(report, Judgement):
        level = report.assurance.value
    if report.doubts:
        say(f"In doubt. {' '.join(explanation.doubts)}", colour="yellow")
        level += ", but in doubt"
    colour = "yellow" if report.doubts else _COLOURS.get(level)
    say(f"{'Valid' if report.valid else 'Not valid'}: {level}. {explanation.headline}", colour=colour)
    for failure in report.failures:
        paragraph(f"{failure.message} ({failure.check})", "- ")
    if explanation.conditions:
        paragraph(PROVIDED)
        for condition in explanation.conditions:
            paragraph(condition, "- ")
        say("Also:")
    drawn = explanation.drawn
    if isinstance(report, TicketVerification) and report.ticket:
        drawn = drawn.removeprefix(f"{of_standing(report.ticket)} ")  # `ticket` has shown it
    for remark in filter(None, [drawn, *explanation.remarks]):
        paragraph(remark, "- ")
