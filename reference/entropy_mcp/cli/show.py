"""Outcomes, lists and verdicts, for a person."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.prizes import prize_at, prizes_in
from entropy_core.documents.receipt import Attempt, Receipt
from entropy_core.draws.operations import Assign, Batch, Choose, Lottery
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.english import as_text, plural
from entropy_core.explain.documents import of_standing
from entropy_core.explain.sentences import PROVIDED
from entropy_core.explain.specs import describe
from entropy_core.likeness import visible
from entropy_core.verify.ticket import TicketVerification
from entropy_core.verify.verdicts import Judgement, Report

from ..views.escapes import marked
from ..views.text import lines_of
from .terminal import paragraph, say

PREVIEW = 50
_COLOURS = {"invalid": "red", "consistent": "yellow", "unpredictable": "cyan", "fair": "green"}
_OTHER_LISTS = "attributes", "fields", "groups", "apart", "forbid"
_MAX_TWINS = 100


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _marking_twins(spec: DrawSpec, lines: list[str]) -> list[str]:
    """Where two entries differ only by characters that cannot be seen, the lines that hold them show those."""
    if not spec.repeats.alike:
        return lines
    texts = {as_text(entry) for entries in spec.chances.entries for entry in entries}
    looks = Counter(map(visible, texts))
    twins = [text for text in texts if looks[visible(text)] > 1 and visible(text) != text]
    if len(twins) > _MAX_TWINS:
        return list(map(marked, lines))
    return [marked(line) if any(twin in line for twin in twins) else line for line in lines]


def outcome(drawn: DrawSpec | Commitment, result: Object, most: int | None = None) -> None:
    """A commitment may name prizes, which then stand beside the winners."""
    spec = drawn if isinstance(drawn, DrawSpec) else drawn.spec
    lines = lines_of(spec.operation, result)
    if isinstance(drawn, Commitment) and isinstance(spec.operation, Choose | Lottery):
        prizes = prizes_in(drawn.description, spec.operation.k)
        for place in range(spec.operation.k if prizes else 0):
            lines[place] += f"  (prize: {prize_at(prizes, place + 1)})"
    say(*_marking_twins(spec, lines[:most]))
    if most and len(lines) > most:
        say(f"... and {len(lines) - most:,} more lines")


def _entry(value: Any) -> str:
    """An entry in a row of entries. One that could be read as two, or as having a weight, is put in quotes."""
    text = _cut(as_text(value), 100)
    is_plain = text == text.strip() and text and not any(mark in text for mark in ("|", '"', "(weight", "..."))
    return text if is_plain or not isinstance(value, str) else json.dumps(text, ensure_ascii=False)


def strata(spec: DrawSpec) -> str | None:
    """Each stratum with its size. The smallest come first, since a slip in spelling makes a small one."""
    operation = spec.operation
    if not isinstance(operation, Assign) or operation.labels is None:
        return None
    smallest = sorted(operation.strata, key=len)
    shown = [f"{_entry(operation.labels[members[0]])} ({len(members):,})" for members in smallest[:PREVIEW]]
    if len(smallest) > PREVIEW:
        shown.append(f"... and {len(smallest) - PREVIEW:,} more")
    return f"Strata: {' | '.join(shown)}"


def entries(commitment: Commitment) -> None:
    """What a valid commitment draws from, and what its maker says that it is for.

    It goes above the verdict, so that a committer's text never has the last word.
    """
    spec = commitment.spec
    _settings(spec)
    if isinstance(spec.operation, Batch):
        for name, inner, repeat in spec.operation.parts[:PREVIEW]:
            say(f"Part {_entry(name)}{f', {repeat:,} times' if repeat > 1 else ''}: {describe(inner)}")
            _settings(inner)
        if len(spec.operation.parts) > PREVIEW:
            say(f"... and {len(spec.operation.parts) - PREVIEW:,} more parts")
    if commitment.description:
        lines = commitment.description.split("\n")
        say(f"Description (the committer's words, unchecked): {' / '.join(lines)}")


def _settings(spec: DrawSpec) -> None:
    params = spec.params
    if items := params.get("items"):
        names = _marking_twins(spec, [_entry(value) for value in items[:PREVIEW]])
        if "weights" in params:
            names = [f"{name} (weight {weight})" for name, weight in zip(names, params["weights"], strict=False)]
        if len(items) > PREVIEW:
            names.append(f"... and {len(items) - PREVIEW:,} more")
        say(f"Entries: {' | '.join(names)}")
    for name in _OTHER_LISTS:
        if name in params:
            say(*_marking_twins(spec, [f"{name.capitalize()}: {_cut(as_text(params[name]), 1000)}"]))
    if sizes := strata(spec):
        say(sizes)
    if isinstance(spec.operation, Lottery) and "weights" in params:
        runs = ", then ".join(f"{plural(length, 'number')} of weight {weight}" for length, weight in params["weights"])
        say(f"Weights, in order: {_cut(runs, 1000)}")


def ticket(report: TicketVerification) -> None:
    """Where a valid ticket stands."""
    assert report.ticket
    say(f"Entry: {_entry(report.ticket.entry)}", of_standing(report.ticket))
    if report.ticket.prize:
        say(f"Prize: {report.ticket.prize}")
    if report.outcome:
        say("", "The numbers drawn, to compare with the public result:")
        outcome(report.document.commitment, report.outcome, PREVIEW)
    say("")
    entries(report.document.commitment)


def attempts(history: Sequence[Attempt], most: int | None = None) -> None:
    """A line for each attempt."""
    for number, attempt in enumerate(history[:most], 1):
        commitment = attempt.commitment
        result = "not revealed"
        if isinstance(attempt, Receipt):
            lines = lines_of(commitment.spec.operation, attempt.outcome)
            result = _cut(", ".join(_marking_twins(commitment.spec, lines[:PREVIEW])), 200)
        about = f"At {commitment.committed_at}. {describe(commitment.spec)}"
        if commitment.description:
            about += f" For: {json.dumps(_cut(commitment.description, 200), ensure_ascii=False)}"
        say(f"Attempt {number}: {result}", f"    {about}")
    if most and len(history) > most:
        say(f"... and {len(history) - most:,} more attempts")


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
    for note in filter(None, [drawn, *explanation.notes]):
        paragraph(note, "- ")
