"""The English for one draw, before or after its reveal."""

from typing import Any

from ..documents.commitment import Commitment, Kind
from ..draws.operations import Lottery
from ..times import write_time
from ..verify.assurance import Assurance, is_too_soon
from ..verify.series import deal_in
from ..verify.verdicts import Inspection, Judgement, Report, Verification
from .explanation import Explanation
from .sentences import WARNINGS
from .specs import describe

IN_DOUBT = "The records agree, but do not rely on this as a fair draw."
_FORCED_DEAL = "The records agree. That is nobody's choice only if the history of its topic is one whole series."
ONLY_PRIZES = "Every entry that had a chance is a winner, so the draw decided only who got which prize."
SOME_PARTS = (
    "In some parts of this batch, the settings had already decided who or what would be drawn. "
    "Only the other parts were left to chance."
)
HEADLINES = {
    Assurance.CONSISTENT: "The records agree, but that does not show that the draw was fair: "
    "its maker could have drawn many times and shown the result that they liked.",
    Assurance.UNPREDICTABLE: "The caller could not know this result beforehand, "
    "but could have made many draws and shown the one that they liked.",
    Assurance.FAIR: "Whoever made this draw did not pick the result.",
}
# These warnings are said with the doubts, in the headline, or in what was drawn.
FORCED = {"one_outcome", "all_chosen", "no_chance"}
_IN_WHAT_WAS_DRAWN = {"unequal_weights", "duplicate_entries", "similar_entries"}

_HOW_TO_BE_FAIR = {
    Kind.PLAIN: "For proof, ask for a new draw that uses a phrase of yours, or a public draw at a set time.",
    Kind.CHALLENGE: "It can count as fair only for whoever chose the phrase, with their own copy of it and of the id.",
    Kind.BEACON: "It can count as fair for someone whose own records show its id at least 60 seconds before the round.",
}
_FAIR_BY_TOPIC = "It can count as fair for someone who knew its topic, and trusted its issuer, before it was made."
_TOO_SOON = "Its round is under 60 seconds after its commitment, so nobody can note it in time for it to count as fair."
_SEALED = (
    "The list is sealed, so this shows only how the numbers were drawn. "
    "Its maker could have put one person behind any or all of them."
)


def of_receipt(verdict: Verification) -> Explanation:
    commitment = verdict.document.commitment
    told = after_reveal(verdict, commitment)
    if verdict.assurance is not Assurance.CONSISTENT or not could_be_fair(verdict):
        return told
    if commitment.topic and commitment.kind is not Kind.CHALLENGE and "caller_seed" not in verdict.warnings:
        next_step = _FAIR_BY_TOPIC
    else:
        next_step = _TOO_SOON if is_too_soon(commitment, verdict.beacon) else _HOW_TO_BE_FAIR[commitment.kind]
    return told._replace(remarks=[next_step, *told.remarks])


def of_inspection(report: Inspection) -> Explanation:
    return before_reveal(report, report.document)


def could_be_fair(report: Report[Any]) -> bool:
    """Whether it is worth telling a reader what they would need for `fair`."""
    return not report.doubts and "later_attempt" not in report.warnings


def after_reveal(verdict: Judgement[Any], commitment: Commitment) -> Explanation:
    headline = HEADLINES[verdict.assurance]
    if verdict.doubts:
        is_deal = deal_in(commitment) and FORCED.issuperset(verdict.doubts)
        headline = _FORCED_DEAL if is_deal else IN_DOUBT
    elif commitment.spec.chances.has_free_part and FORCED.intersection(verdict.warnings):
        headline = SOME_PARTS if verdict.assurance is Assurance.FAIR else f"{SOME_PARTS} {headline}"
    elif "all_chosen" in verdict.warnings:
        headline = ONLY_PRIZES if verdict.assurance is Assurance.FAIR else f"{ONLY_PRIZES} {headline}"
    cautions = _cautions(verdict, commitment)
    if "later_attempt" in verdict.warnings:
        headline += " " + cautions.pop(0)
    if "topic_settled" in verdict.conditions:
        cautions.insert(0, f"By the issuer's clock, the commitment was made at {commitment.committed_at}.")
    return Explanation(headline, describe(commitment.spec), remarks=cautions)


def before_reveal(report: Report[Any], commitment: Commitment) -> Explanation:
    if anchored := report.beacon:
        who = "Anyone who holds this whole commitment" if commitment.public else "Only the holder of its seed"
        when = f"{who} can finish it once beacon round {anchored.number} is published, at {write_time(anchored.time)}."
    elif commitment.kind is Kind.CHALLENGE:
        when = "It waits for a phrase from the other party. Keep this id before you choose one."
    else:
        when = "The result is already fixed, and the holder of its seed can know it."
    cautions = _cautions(report, commitment)
    if commitment.spec.chances.has_free_part and FORCED.intersection(report.warnings):
        cautions.insert(0, SOME_PARTS)
    elif "all_chosen" in report.warnings and "all_chosen" not in report.doubts:
        cautions.insert(0, ONLY_PRIZES)
    return Explanation(f"The commitment is intact. {when}", describe(commitment.spec), remarks=cautions)


def _cautions(report: Report[Any], commitment: Commitment) -> list[str]:
    """The warnings in their order, each with its particulars."""
    sentences = dict(WARNINGS)
    if commitment.topic:
        attempt = commitment.topic.attempt
        sentences["later_attempt"] = f"This is attempt {attempt} under its topic, so it can never count as fair."
        if deal_in(commitment):
            sentences["later_attempt"] = f"This is deal {attempt}. The history of its topic shows the whole series."
    if report.beacon:
        chain, time = report.beacon.chain.hash, write_time(report.beacon.time)
        sentences["other_chain"] = f"The beacon is not drand's quicknet but the chain {chain}, which you supplied."
        sentences["held_too_late"] = f"The time that you gave is not 60 seconds before the round, {time}."
    cautions = [sentences[code] for code in report.warnings if code not in FORCED | _IN_WHAT_WAS_DRAWN]
    operation = commitment.spec.operation
    if isinstance(operation, Lottery) and operation.root and "others_unseen" not in report.warnings:
        cautions.append(_SEALED)
    return cautions
