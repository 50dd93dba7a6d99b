"""Histories: every attempt under one topic, and the verdict on them together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from . import wording
from .assurance import Assurance
from .checks import Findings
from .encoding import Object
from .expect import Expect
from .limits import UNLIMITED, Budget
from .records import Commitment
from .verdicts import Judgement, Report
from .verify import Revealed, allow, inspect, verify

HISTORY = "entropy/v1/history"
MAX_ATTEMPTS = 10_000
_CHECKS = "records_valid", "one_issuer", "one_topic", "sequence_rises", "attempts_complete", "expectations_met"

Attempt = Revealed | Commitment


def commitment_of(attempt: Attempt) -> Commitment:
    return attempt.commitment if isinstance(attempt, Revealed) else attempt


def history_json(attempts: Iterable[Attempt]) -> Object:
    listed = [each.records() if isinstance(each, Revealed) else {"commitment": each.json} for each in attempts]
    return {"schema": HISTORY, "attempts": listed}


def _assurance_of(report: Report) -> Assurance:
    if isinstance(report, Judgement):
        return report.assurance
    return Assurance.CONSISTENT if report.valid else Assurance.INVALID


@dataclass(frozen=True)
class HistoryVerification(Judgement):
    """The verdict on a history (HIS-4). `attempts` has the verdict or the inspection of each."""

    attempts: Sequence[Report]

    def explain(self) -> wording.Explanation:
        if not self.valid:
            return wording.INVALID
        return wording.of_history(len(self.attempts), self.assurance, self.conditions, self.warnings, self.doubts)

    def to_dict(self) -> Object:
        rows = [
            {"revealed": isinstance(report, Judgement), "assurance": _assurance_of(report).value}
            for report in self.attempts
        ]
        return super().to_dict() | {"attempts": rows}


def verify_history(attempts: Sequence[Attempt], expect: Expect, budget: Budget = UNLIMITED) -> HistoryVerification:
    """Judge each attempt by itself, and then all of them as one topic's (HIS-2 to HIS-5)."""
    allow(budget, *(attempt.commitment for attempt in attempts if isinstance(attempt, Revealed)))
    reports = [_judge(attempt, expect, budget) for attempt in attempts]
    commitments = list(map(commitment_of, attempts))
    found = Findings(_CHECKS)
    for place, report in enumerate(reports):
        found.carry(report.checks, report.failures, f"In attempt {place + 1}, ", f"attempts.{place}.")
    _check_order(found, commitments)
    if expect.commitment_id:
        holds = any(commitment.id == expect.commitment_id for commitment in commitments)
        found.note("expectations_met", holds, "attempts", "do not include the id that you expected")
    elif expect.challenge:
        found.note("expectations_met", False, "expect.challenge", "needs commitment_id, to say which attempt it is for")
    if found.failures:
        return HistoryVerification(found.checks, found.failures, [], Assurance.INVALID, [], reports)

    assurance = min(map(_assurance_of, reports), key=lambda level: level.rank)
    conditions: set[str] = set()
    warnings = {"cut_tail_unseen"}
    for report in reports:
        warnings.update(report.warnings)
        if not isinstance(report, Judgement):
            warnings.add("unrevealed_attempts")
        elif assurance is not Assurance.CONSISTENT:
            conditions.update(report.conditions)
    if assurance is Assurance.UNPREDICTABLE:
        conditions.discard("only_draw")
        if expect.topic:
            conditions.add("topic_settled")
    return HistoryVerification(
        found.checks,
        found.failures,
        warnings=[code for code in wording.WARNINGS if code in warnings],
        doubts=_doubts(reports),
        assurance=assurance,
        conditions=[code for code in wording.CONDITIONS if code in conditions],
        attempts=reports,
    )


def _doubts(reports: Sequence[Report]) -> list[str]:
    """A forced attempt casts doubt on a history only if every attempt is forced (DBT-3)."""
    forced = {"one_outcome", "all_chosen"}
    doubts = {code for report in reports for code in report.doubts}
    if not all(forced.intersection(report.doubts) for report in reports):
        doubts -= forced
    return [code for code in wording.DOUBTS if code in doubts]


def _judge(attempt: Attempt, expect: Expect, budget: Budget) -> Report:
    if commitment_of(attempt).id != expect.commitment_id:
        expect = replace(expect, commitment_id=None, challenge=None, held_since=None)
    return verify(attempt, expect, budget) if isinstance(attempt, Revealed) else inspect(attempt, expect)


def _check_order(found: Findings, commitments: Sequence[Commitment]) -> None:
    holds = len({commitment.issuer for commitment in commitments}) == 1
    found.note("one_issuer", holds, "attempts", "are signed by more than one key")
    names = {commitment.topic_name for commitment in commitments}
    found.note("one_topic", len(names) == 1 and None not in names, "attempts", "are not all under one topic")
    holds = all(before.sequence < after.sequence for before, after in pairwise(commitments))
    found.note("sequence_rises", holds, "attempts", "are not in the order of the issuer's log")
    holds = all(each.topic and each.topic.attempt == number for number, each in enumerate(commitments, 1))
    found.note("attempts_complete", holds, "attempts", "do not count up from 1, so one is missing or repeated")
