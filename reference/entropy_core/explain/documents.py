"""The English for a history, a ticket and a proof."""

from ..english import plural
from ..times import write_time
from ..verify.assurance import Assurance, Route, is_too_soon
from ..verify.history import HistoryVerification
from ..verify.proof import ProofVerification
from ..verify.series import Series, deal_in
from ..verify.ticket import Standing, TicketVerification
from .explanation import Explanation
from .receipts import FORCED, HEADLINES, IN_DOUBT, ONLY_PRIZES, SOME_PARTS, after_reveal, before_reveal, could_be_fair
from .sentences import WARNINGS

_FAIR_BY_TICKET = (
    "It can count as fair for someone who held both this ticket and the id in the public announcement "
    "at least 60 seconds before the round."
)
_MOST_CHANGES = 10
_NO_WITNESS = "No witness was checked. To check them, give the key, the topic and every witness that was agreed."
_WITNESSES_NEED_MORE = "The witnesses count only for someone who also gives the key and the topic that were agreed."


def of_history(verdict: HistoryVerification) -> Explanation:
    if verdict.series:
        return _of_series(verdict, verdict.series)
    warnings, headline = verdict.warnings, _history_headline(verdict)
    if FORCED.intersection(warnings):
        headline += " In at least one attempt, the settings had already decided who would be drawn."
    if "later_attempt" in warnings:
        headline += " If several were for one decision, their maker could choose among them."
    remarks = [WARNINGS[code] for code in warnings if code not in {"later_attempt", *FORCED}]
    if verdict.assurance is Assurance.CONSISTENT and {"unrevealed_attempts", "caller_seed"}.isdisjoint(warnings):
        remarks.insert(0, "It shows more to someone who already knew and trusted its issuer's key.")
    return Explanation(
        headline, f"A history of {plural(len(verdict.attempts), 'attempt')} under one topic.", remarks=remarks
    )


def _of_series(verdict: HistoryVerification, series: Series) -> Explanation:
    """It names no entry, since those are the committer's words. The verdict's `series` has them."""
    headline = _history_headline(verdict)
    if series.broken_at:
        headline += f" Deal {series.broken_at} is the first that does not go on from those before it."
    for attempt, joined, left in series.changes[:_MOST_CHANGES]:
        headline += f" At deal {attempt}, {len(joined):,} joined the list and {len(left):,} left it."
    if not verdict.doubts:
        headline += " Each deal goes on from the one before. A deal can be thrown away, so read what each was for."
    skipped = {"later_attempt", "list_not_compared", *FORCED}
    if (first := deal_in(verdict.document.attempts[0])) and first.mode == "trial":
        skipped.add("duplicate_entries")  # which are its ratio
    remarks = [WARNINGS[code] for code in verdict.warnings if code not in skipped]
    if "list_not_compared" in verdict.warnings:
        remarks.insert(0, "Check the list yourself, unless you gave the series that you expected.")
    return Explanation(
        headline, f"A series of {plural(len(verdict.attempts), 'deal')} under one topic.", remarks=remarks
    )


def _history_headline(verdict: HistoryVerification) -> str:
    if verdict.doubts:
        return IN_DOUBT
    if "unrevealed_attempts" in verdict.warnings:
        return "The records agree and are numbered with no gap, but not every result is shown."
    if verdict.assurance is Assurance.CONSISTENT:
        return (
            "The records agree and are numbered with no gap, "
            "but their maker could have dropped results and numbered the rest."
        )
    if "issuer_honest" in verdict.conditions:
        return (
            "If the issuer is honest, no result was known before it was asked for, and none up to the last was "
            "dropped. They may have been drawn long before they were used: see that each time and description fits."
        )
    if FORCED.intersection(verdict.warnings) and verdict.document.attempts[0].commitment.spec.chances.has_free_part:
        return SOME_PARTS
    return ONLY_PRIZES if "all_chosen" in verdict.warnings else HEADLINES[verdict.assurance]


def of_ticket(verdict: TicketVerification) -> Explanation:
    assert verdict.ticket
    commitment = verdict.document.commitment
    told = before_reveal(verdict, commitment) if verdict.outcome is None else after_reveal(verdict, commitment)
    is_in_time = verdict.beacon and not is_too_soon(commitment, verdict.beacon)
    if verdict.assurance is Assurance.CONSISTENT and is_in_time and could_be_fair(verdict):
        told = told._replace(remarks=[_FAIR_BY_TICKET, *told.remarks])
    return told._replace(drawn=f"{of_standing(verdict.ticket)} {told.drawn}")


def of_standing(standing: Standing) -> str:
    """It leaves out the entry and the prize, which are the committer's words."""
    chances = f"{standing.chances:,} of {plural(standing.total_chances, 'chance')}"
    results = {
        None: "The draw is not finished in this copy of it.",
        "winner": f"It won, in place {standing.place}.",
        "alternate": f"It did not win, but is alternate {standing.place}.",
        "not_drawn": "It did not win.",
    }
    return (
        f"This ticket is number {standing.number} of {standing.entrants:,}, with {chances}. {results[standing.result]}"
    )


def of_proof(verdict: ProofVerification) -> Explanation:
    assert verdict.beacon
    told, first = after_reveal(verdict, verdict.document.commitment), []
    if verdict.route is Route.WITNESS:
        first = [
            "The witnesses saw this as the first witnessed draw under its topic before the round, "
            f"at {write_time(verdict.beacon.time)}. "
            "A key, a topic or a set of witnesses that was settled after that may have been picked for its result."
        ]
    elif verdict.checks["cosigned_in_time"] is None:
        first = [_NO_WITNESS]
    elif could_be_fair(verdict):
        first = [_WITNESSES_NEED_MORE]
    return told._replace(remarks=[*first, *told.remarks])
