"""The English of a verdict, made from its codes (VER-9, VRD-4).

It quotes nothing that a committer wrote, so a receipt cannot speak through it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .assurance import Assurance, is_too_soon
from .beacon import Round
from .draws import DrawSpec
from .errors import plural
from .operations import Assign, Lottery
from .records import Commitment, Kind
from .times import write_time


class Explanation(NamedTuple):
    drawn: str  # what was drawn
    headline: str  # how far to trust it
    conditions: Sequence[str]  # what that rests on
    notes: Sequence[str]
    doubts: Sequence[str] = ()  # the reasons not to rely on it, which come first

    def paragraph(self) -> str:
        lead = [PROVIDED] if self.conditions else []
        return " ".join(filter(None, [*self.doubts, self.drawn, self.headline, *lead, *self.conditions, *self.notes]))


INVALID = Explanation(
    drawn="",
    headline="A check failed, so do not rely on this.",
    conditions=[],
    notes=[
        "A copying slip looks the same as tampering: "
        "check what you expected, and ask for the original file, before you accuse anyone."
    ],
)
PROVIDED = "That holds only if what you expected came from your own records, not from the receipt, and if:"
CONDITIONS = {
    "witnesses_settled": "This one key, this one topic and exactly these witnesses, with none left out, were settled "
    "for this draw before the commitment was made, and a missing proof is forfeit.",
    "witness_honest": "At least one of these witnesses is honest, and has a right clock.",
    "phrase_after_id": "You chose the phrase yourself, after receiving this id and no other for this draw, "
    "and the committer could not have guessed it.",
    "id_held_early": "You saw this id, and no other for this draw, by the time that you stated.",
    "topic_settled": "This one key and this one topic were settled for this draw, and known to you, "
    "before the commitment was made.",
    "issuer_honest": "The issuer follows the rules, and the caller cannot reach its key or its log.",
    "list_agreed": "The list and settings are the agreed ones, "
    "and what each entry or number stands for was fixed before the commitment.",
    "only_draw": "No other draw for this decision was agreed or started; one that was dropped or restarted counts.",
    "beacon_honest": "The beacon's operators did not leak or sign the round early.",
    "chain_trusted": "You got this chain's info from a source that the committer does not control.",
    "id_from_announcement": "You took the id from the public announcement that every entrant saw, "
    "and not from this ticket.",
    "ticket_held_early": "You held this ticket, and no other for this draw, by the time that you stated.",
    "entry_unique": "The entry stands for you alone, as your own address does.",
}
WARNINGS = {
    "later_attempt": "This is not the first attempt under its topic, so it can never count as fair.",
    "one_outcome": "This draw had only one possible outcome, so whoever set it up decided the result.",
    "all_chosen": "Every entry that had a chance is a winner, so whoever set it up decided who won.",
    "unequal_weights": "The weights are unequal.",
    "duplicate_entries": "Some entries are listed more than once.",
    "similar_entries": "Some entries look alike.",
    "caller_seed": "The caller chose the seed, and so could know the result beforehand.",
    "other_chain": "The beacon is not drand's quicknet, but a chain that you supplied.",
    "held_before_commitment": "The time that you gave is well before the commitment was made, by its own date. "
    "Check your time and its offset: nobody can hold an id before it exists.",
    "held_too_late": "The time that you gave is not 60 seconds before the round.",
    "list_not_compared": "The list and settings were not compared with agreed ones: check them yourself.",
    "unrevealed_attempts": "Some attempts are not revealed, so their results may have been seen and dropped.",
    "cut_tail_unseen": "Later attempts may have been left off the end. A history cannot show that.",
    "ticket_held_before_commitment": "The time that you gave for the ticket is well before the commitment was made, "
    "by its own date. Check your time and its offset.",
    "ticket_held_too_late": "The time that you gave for the ticket is not 60 seconds before the round.",
    "no_chance": "This ticket had no chance of being drawn, so whoever made the list decided its result.",
    "others_unseen": "The list is sealed, so this does not show that the other entries are real people.",
    "similar_topics": "This issuer has witnessed draws under topics that are nearly the same as this one.",
}
DOUBTS = {
    "one_outcome": WARNINGS["one_outcome"],
    "all_chosen": WARNINGS["all_chosen"],
    "order_matters": "In this kind of draw the order of the list changes who is likely to be with whom, "
    "so whoever sorted the list could steer it.",
    "short_phrase": "The phrase has under six characters, so whoever made the draw could have guessed it, "
    "and prepared the result.",
    "no_chance": WARNINGS["no_chance"],
}
_IN_DOUBT = "The records agree, but do not rely on this as a fair draw."
_ONLY_PRIZES = "Every entry that had a chance is a winner, so the draw decided only who got which prize."
_HEADLINES = {
    Assurance.CONSISTENT: "The records agree, but that does not show that the draw was fair: "
    "its maker could have drawn many times and shown the result that they liked.",
    Assurance.UNPREDICTABLE: "The caller could not know this result beforehand, "
    "but could have made many draws and shown the one that they liked.",
    Assurance.FAIR: "Whoever made this draw did not pick the result.",
}
_NEXT_STEP_BY_KIND = {
    Kind.PLAIN: "For proof, ask for a new draw that uses a phrase of yours, or a public draw at a set time.",
    Kind.CHALLENGE: "It can count as fair only for whoever chose the phrase, with their own copy of it and of the id.",
    Kind.BEACON: "It can count as fair for someone whose own records show its id at least 60 seconds before the round.",
}
_NEXT_STEP_BY_TOPIC = "It can count as fair for someone who knew its topic, and trusted its issuer, before it was made."
TOO_SOON = "Its round is under 60 seconds after its commitment, so nobody can note it in time for it to count as fair."
NO_WITNESS_CHECKED = "No witness was checked. To check them, give the key, the topic and every witness that was agreed."
WITNESSES_NEED_MORE = "The witnesses count only for someone who also gives the key and the topic that were agreed."
_NEXT_STEP_BY_TICKET = (
    "It can count as fair for someone who held both this ticket and the id in the public announcement "
    "at least 60 seconds before the round."
)
NEXT_STEPS = {*_NEXT_STEP_BY_KIND.values(), _NEXT_STEP_BY_TOPIC}
_IN_DESCRIPTION = "unequal_weights", "duplicate_entries", "similar_entries"
_SETTLED_BEFOREHAND = "one_outcome", "all_chosen", "no_chance"
_SEALED = (
    "The list is sealed, so this shows only how the numbers were drawn. "
    "Its maker could have put one person behind any or all of them."
)


def describe(spec: DrawSpec) -> str:
    """What a spec draws, with whatever gives some entries a better chance than others."""
    said = [spec.operation.describe()]
    if len(spec.uneven_weights) == 1:
        least, greatest = spec.uneven_weights[0]
        what = "groups' ratios" if isinstance(spec.operation, Assign) else "weights"
        said.append(f"The {what} are unequal, from {least} to {greatest}.")
    elif spec.uneven_weights:
        said.append(WARNINGS["unequal_weights"])
    if repeats := spec.repeats.equal + spec.repeats.alike:
        said.append(f"It has {plural(repeats, 'duplicate')} (the same as an earlier entry, or nearly).")
    return " ".join(said)


def _cautions(commitment: Commitment, anchored: Round | None, warnings: Sequence[str]) -> list[str]:
    """The warnings, each with its particulars."""
    sentences = dict(WARNINGS)
    if commitment.topic:
        attempt = commitment.topic.attempt
        sentences["later_attempt"] = f"This is attempt {attempt} under its topic, so it can never count as fair."
    if anchored:
        chain, time = anchored.chain.hash, write_time(anchored.time)
        sentences["other_chain"] = f"The beacon is not drand's quicknet but the chain {chain}, which you supplied."
        sentences["held_too_late"] = f"The time that you gave is not 60 seconds before the round, {time}."
    return [sentences[code] for code in warnings if code not in _IN_DESCRIPTION]


def _sealing(commitment: Commitment, warnings: Sequence[str]) -> list[str]:
    """A ticket's verdict has a warning of its own for this."""
    operation = commitment.spec.operation
    return [_SEALED] if isinstance(operation, Lottery) and operation.root and "others_unseen" not in warnings else []


def could_be_fair(warnings: Sequence[str], doubts: Sequence[str]) -> bool:
    """Whether it is worth telling a reader what they would need for `fair`."""
    return not doubts and "later_attempt" not in warnings


def of_receipt(
    commitment: Commitment,
    anchored: Round | None,
    assurance: Assurance,
    conditions: Sequence[str],
    warnings: Sequence[str],
    doubts: Sequence[str],
) -> Explanation:
    headline = _HEADLINES[assurance]
    if doubts:
        headline = _IN_DOUBT
    elif "all_chosen" in warnings and assurance is Assurance.FAIR:
        headline = _ONLY_PRIZES
    elif "all_chosen" in warnings:
        headline = f"{_ONLY_PRIZES} {headline}"
    if "later_attempt" in warnings:
        headline += " " + _cautions(commitment, anchored, ["later_attempt"])[0]

    notes = []
    if "topic_settled" in conditions:
        notes.append(f"By the issuer's clock, the commitment was made at {commitment.committed_at}.")
    if assurance is Assurance.CONSISTENT and could_be_fair(warnings, doubts):
        by_topic = commitment.topic and commitment.kind is not Kind.CHALLENGE and "caller_seed" not in warnings
        if by_topic:
            notes.append(_NEXT_STEP_BY_TOPIC)
        else:
            notes.append(TOO_SOON if is_too_soon(commitment, anchored) else _NEXT_STEP_BY_KIND[commitment.kind])
    others = [code for code in warnings if code not in ("later_attempt", *_SETTLED_BEFOREHAND)]
    notes += _cautions(commitment, anchored, others) + _sealing(commitment, warnings)
    return Explanation(
        describe(commitment.spec), headline, [CONDITIONS[code] for code in conditions], notes, _in_words(doubts)
    )


def _in_words(doubts: Sequence[str]) -> list[str]:
    return [DOUBTS[code] for code in doubts]


def of_commitment(
    commitment: Commitment, anchored: Round | None, warnings: Sequence[str], doubts: Sequence[str]
) -> Explanation:
    if anchored:
        who = "Anyone who holds this whole commitment" if commitment.public else "Only the holder of its seed"
        when = f"{who} can finish it once beacon round {anchored.number} is published, at {write_time(anchored.time)}."
    elif commitment.kind is Kind.CHALLENGE:
        when = "It waits for a phrase from the other party. Keep this id before you choose one."
    else:
        when = "The result is already fixed, and the holder of its seed can know it."
    notes = _cautions(commitment, anchored, [code for code in warnings if code not in _SETTLED_BEFOREHAND])
    if "all_chosen" in warnings and "all_chosen" not in doubts:
        notes.insert(0, _ONLY_PRIZES)
    notes += _sealing(commitment, warnings)
    return Explanation(describe(commitment.spec), f"The commitment is intact. {when}", [], notes, _in_words(doubts))


def of_history(
    attempts: int, assurance: Assurance, conditions: Sequence[str], warnings: Sequence[str], doubts: Sequence[str]
) -> Explanation:
    if doubts:
        headline = _IN_DOUBT
    elif assurance is Assurance.CONSISTENT and "unrevealed_attempts" in warnings:
        headline = "The records agree and are numbered with no gap, but not every result is shown."
    elif assurance is Assurance.CONSISTENT:
        headline = (
            "The records agree and are numbered with no gap, "
            "but their maker could have dropped results and numbered the rest."
        )
    elif "issuer_honest" in conditions:
        headline = (
            "If the issuer is honest, no result was known before it was asked for, and none up to the last was "
            "dropped. They may have been drawn long before they were used: see that each time and description fits."
        )
    elif "all_chosen" in warnings:
        headline = _ONLY_PRIZES
    else:
        headline = _HEADLINES[assurance]
    settled = [code for code in _SETTLED_BEFOREHAND if code in warnings]
    if settled:
        headline += " In at least one attempt, the settings left no doubt of who would be drawn."
    if "later_attempt" in warnings:
        headline += " If several were for one decision, their maker could choose among them."
    notes = [WARNINGS[code] for code in warnings if code not in ("later_attempt", *settled)]
    if assurance is Assurance.CONSISTENT and not {"unrevealed_attempts", "caller_seed"} & set(warnings):
        notes.insert(0, "It shows more to someone who already knew and trusted its issuer's key.")
    drawn = f"A history of {plural(attempts, 'attempt')} under one topic."
    return Explanation(drawn, headline, [CONDITIONS[code] for code in conditions], notes, _in_words(doubts))


def of_ticket(
    commitment: Commitment,
    anchored: Round | None,
    assurance: Assurance,
    conditions: Sequence[str],
    warnings: Sequence[str],
    doubts: Sequence[str],
    revealed: bool,
) -> Explanation:
    if revealed:
        told = of_receipt(commitment, anchored, assurance, conditions, warnings, doubts)
    else:
        told = of_commitment(commitment, anchored, warnings, doubts)
    notes = [note for note in told.notes if note not in NEXT_STEPS]
    if (
        assurance is Assurance.CONSISTENT
        and anchored
        and could_be_fair(warnings, doubts)
        and not is_too_soon(commitment, anchored)
    ):
        notes.insert(0, _NEXT_STEP_BY_TICKET)
    return told._replace(notes=notes)


def witnessed(anchored: Round) -> str:
    return (
        "The witnesses saw this as the first witnessed draw under its topic before the round, "
        f"at {write_time(anchored.time)}. "
        "A key, a topic or a set of witnesses that was settled after that may have been picked for its result."
    )
