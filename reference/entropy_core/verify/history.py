"""The verdict on every attempt under one topic (HIS-2 to HIS-5)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ..documents.commitment import Commitment, allow_draws
from ..documents.history import History
from ..documents.receipt import Attempt, Receipt
from ..draws.limits import Budget
from ..encoding import Object, without
from ..schemas import schema
from .assurance import Assurance
from .expect import Expect
from .receipt import verify_draw
from .series import Series, deal_in, same_series, series_of
from .verdicts import Findings, Inspection, Judgement, Report, Verification


@dataclass(frozen=True, kw_only=True)
class HistoryVerification(Judgement[History]):
    """`attempts` has the verdict or the inspection of each."""

    attempts: Sequence[Verification | Inspection]
    series: Series | None = None

    def to_dict(self) -> Object:
        rows = []
        for report in self.attempts:
            row = {"revealed": isinstance(report, Verification), "assurance": _assurance_of(report).value}
            rows.append(row | without(self._inside_code(report.document), "draw_spec"))
        draws = {"draws": list(map(_draw_of, self.document.attempts))} if self.valid else {}
        series = {"series": self.series.to_dict()} if self.series else {}
        return super().to_dict() | {"attempts": rows, **series, **draws}


def _draw_of(attempt: Attempt) -> Object:
    """What a reader compares with what they were told: the purpose, the time and the result."""
    commitment = attempt.commitment
    row = {"description": commitment.description, "committed_at": commitment.committed_at}
    outcome = {"outcome": attempt.outcome} if isinstance(attempt, Receipt) else {}
    return row | {"draw_spec": commitment.spec.to_dict(), **outcome}


def _assurance_of(report: Verification | Inspection) -> Assurance:
    if isinstance(report, Verification):
        return report.assurance
    return Assurance.CONSISTENT if report.valid else Assurance.INVALID


def verify_history(history: History, expect: Expect, budget: Budget) -> HistoryVerification:
    """Judge each attempt by itself, and then all of them as one topic's."""
    allow_draws(budget, [attempt.commitment for attempt in history.attempts if isinstance(attempt, Receipt)])
    for_one = replace(expect, series=None)
    for_others = replace(for_one, commitment_id=None, challenge=None, held_since=None)
    reports = [
        verify_draw(attempt, for_one if attempt.id == expect.commitment_id else for_others, budget)
        for attempt in history.attempts
    ]
    found = Findings("history-verdict")
    for place, report in enumerate(reports):
        found.carry(report, f"In attempt {place + 1}, ", f"attempts.{place}.")
    _check_order(found, [attempt.commitment for attempt in history.attempts])
    if expect.commitment_id:
        holds = any(attempt.id == expect.commitment_id for attempt in history.attempts)
        found.check("expectations_met", holds, "attempts", "do not include the id that you expected")
    elif expect.challenge:
        found.check(
            "expectations_met", False, "expect.challenge", "needs commitment_id, to say which attempt it is for"
        )
    if expect.series:
        first = deal_in(history.attempts[0])
        holds = first is not None and same_series(first, expect.series)
        found.check("expectations_met", holds, "attempts.0", "does not start the series that you expected")
    verdict = HistoryVerification(history, found.checks, found.failures, attempts=reports)
    if found.failures:
        return verdict

    assurance = min(map(_assurance_of, reports), key=lambda level: level.rank)
    conditions: set[str] = set()
    warnings = {"cut_tail_unseen"}
    for report in reports:
        warnings.update(report.warnings)
        if not isinstance(report, Verification):
            warnings.add("unrevealed_attempts")
        elif assurance is not Assurance.CONSISTENT:
            conditions.update(report.conditions)
    if assurance is Assurance.UNPREDICTABLE:
        conditions.discard("only_draw")
        if expect.topic:
            conditions.add("topic_settled")
    series = series_of(history.attempts)
    return replace(
        verdict,
        series=series,
        assurance=assurance,
        conditions=_in_order(conditions, "conditions"),
        warnings=_in_order(warnings, "warnings"),
        doubts=_in_order(_doubts(reports), "doubts") + (series.doubts() if series else []),
    )


def _in_order(codes: set[str], member: str) -> list[str]:
    return [code for code in schema("history-verdict")["properties"][member]["items"]["enum"] if code in codes]


def _doubts(reports: Sequence[Report[Any]]) -> set[str]:
    """A forced attempt casts doubt on a history only if every attempt is forced (DBT-3)."""
    forced = {"one_outcome", "all_chosen"}
    doubts = {code for report in reports for code in report.doubts}
    return doubts if all(forced.intersection(report.doubts) for report in reports) else doubts - forced


def _check_order(found: Findings, commitments: Sequence[Commitment]) -> None:
    holds = len({commitment.issuer for commitment in commitments}) == 1
    found.check("one_issuer", holds, "attempts", "are signed by more than one key")
    names = {commitment.topic_name for commitment in commitments}
    found.check("one_topic", len(names) == 1 and None not in names, "attempts", "are not all under one topic")
    holds = all(before.sequence < after.sequence for before, after in pairwise(commitments))
    found.check("sequence_rises", holds, "attempts", "are not in the order of the issuer's log")
    holds = all(each.topic and each.topic.attempt == number for number, each in enumerate(commitments, 1))
    found.check("attempts_complete", holds, "attempts", "do not count up from 1, so one is missing or repeated")
