"""The attempts under a topic, as one table, and the deals of a series in words."""

from collections.abc import Iterator, Sequence

from entropy_core.documents.receipt import Attempt, Receipt
from entropy_core.verify.series import Series

from .model import Table, cell
from .operations import DealView, view_of
from .text import in_one_line
from .words import first_of, named

_MOST_NAMES = 50


def history_table(attempts: Sequence[Attempt]) -> Table:
    """One row for each value that was dealt, and for each result of any other draw."""
    is_series = all(attempt.commitment.operation_name == "deal" for attempt in attempts)
    rows = [
        [cell(number), attempt.commitment.committed_at, attempt.commitment.description, result, attempt.id]
        for number, attempt in enumerate(attempts, 1)
        for result in _results(attempt)
    ]
    return Table(["deal" if is_series else "attempt", "time", "description", "result", "commitment_id"], rows)


def _results(attempt: Attempt) -> list[str]:
    if not isinstance(attempt, Receipt):
        return ["not revealed"]
    view = view_of(attempt.commitment.spec, attempt.commitment.description)
    if isinstance(view, DealView):
        return [row.values[0] for row in view.rows(attempt.outcome)]
    sections = view.sections(attempt.outcome)
    return [f"{named(each.heading)}: {in_one_line(each)}" if each.heading else in_one_line(each) for each in sections]


def what_is_left(attempt: Attempt) -> str | None:
    """After a deal of a deck or a rota."""
    view = view_of(attempt.commitment.spec)
    return view.what_is_left(attempt.outcome) if isinstance(view, DealView) and isinstance(attempt, Receipt) else None


def list_changes(series: Series) -> Iterator[str]:
    for attempt, joined, left in series.changes:
        for verb, values in ("Joined", joined), ("Left", left):
            if values:
                yield f"{verb} at deal {attempt}: {' | '.join(first_of(map(named, values), len(values), _MOST_NAMES))}"
