"""Finishing a commitment. It takes no key, so it works on any machine."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from uuid import uuid4

from ..caller import Caller
from ..core import records
from ..core.beacon import known_round
from ..core.encoding import Object, canonical
from ..core.errors import EntropyError, require
from ..core.expect import Expect
from ..core.records import Commitment, Kind, Note
from ..core.times import write_time
from ..core.verify import Revealed, inspect
from .custody import Custody
from .parts import Parts
from .rounds import signature_of


class Additions(NamedTuple):
    """What a caller may add to a seed. Without a signature, a beacon draw asks the relay for it."""

    challenge: str | None = None
    beacon_signature: str | None = None


def custodies(parts: Parts) -> Iterator[Custody]:
    """The issuer's log, and then those that it set aside."""
    yield parts.custody
    yield from (Custody(*retired) for retired in parts.store.retired())


def find(parts: Parts, commitment_id: str, caller: Caller) -> tuple[Custody, Commitment] | None:
    """Another caller's commitment is not found: its id leaks through `previous`."""
    for custody in custodies(parts):
        with custody.store.opened() as ledger:
            if (stored := ledger.find(commitment_id)) and caller.may_use(stored.topic_name):
                return custody, stored
    return None


def expectations(parts: Parts, commitment: Commitment) -> Expect:
    """An issuer expects nothing of its own draws, but knows the chain that it is set to use."""
    return Expect(beacon_chain=parts.relay.chain() if commitment.anchor else None)


def require_intact(parts: Parts, commitment: Commitment) -> None:
    if failures := inspect(commitment, expectations(parts, commitment)).failures:
        message = f"This commitment cannot be finished: {failures[0].message}"
        raise EntropyError("invalid_commitment", message, "commitment_record")


def require_additions(kind: Kind, given: Additions) -> None:
    for name, value in given._asdict().items():
        require(value is None or name in kind.reveal_adds, name, f"This is a {kind} draw, so it takes no {name}.")
    has_phrase = kind is not Kind.CHALLENGE or given.challenge is not None
    require(has_phrase, "challenge", "This draw needs the other party's challenge.")


def finish(parts: Parts, commitment: Commitment, seed: bytes, given: Additions, caller: Caller) -> Revealed:
    """The receipt of an intact commitment. Nothing is noted."""
    anchored = known_round(commitment.anchor, expectations(parts, commitment).beacon_chain)
    if commitment.anchor and not anchored:
        require_intact(parts, commitment)
    source = parts.clock.source()
    secrets: Object = {"seed": seed.hex()}
    if given.challenge is not None:
        secrets["challenge"] = given.challenge
    if anchored and given.beacon_signature:
        problem = f"That is not the signature of round {anchored.number} of this draw's chain."
        require(anchored.holds(given.beacon_signature), "beacon_signature", problem)
        secrets["beacon_signature"] = given.beacon_signature
    elif anchored:
        secrets["beacon_signature"] = signature_of(anchored, parts.relay, parts.clock.now(source), caller)
    outcome = commitment.spec.draw(commitment.draw_seed(secrets), caller.budget)
    time = max(write_time(parts.clock.now(source)), commitment.committed_at)
    reveal = records.make_reveal(commitment, secrets, outcome, time, str(uuid4()), source)
    return Revealed(commitment, reveal, drawn=canonical(outcome))


def note(parts: Parts, receipts: list[Revealed], caller: Caller, are_first: bool = False) -> None:
    """Note reveals in whichever log holds their commitments, unless the caller has gone and will not get them.

    With `are_first`, the commitments are new, so no earlier note is looked for.
    """
    caller.proceed()
    notes = [Note.of(receipt.reveal) for receipt in receipts if caller.may_use(receipt.commitment.topic_name)]
    try:
        for custody in custodies(parts) if notes else []:
            notes = _note_in(custody, notes, caller, are_first)
            if not notes:
                return
    except EntropyError as error:  # a receipt stands without its note, and must not be lost for it
        with suppress(OSError):
            caller.notify(f"This reveal was not noted in the log. {error}")


def _note_in(custody: Custody, notes: list[Note], caller: Caller, are_first: bool) -> list[Note]:
    """Gives back the notes whose commitments this log does not hold."""
    others, second_phrase = [], False
    with custody.store.opened() as ledger:
        for new in notes:
            if not ledger.holds(new.commitment_id):
                others.append(new)
                continue
            phrases = set() if are_first else {old.challenge for old in ledger.notes(new.commitment_id)}
            second_phrase = second_phrase or bool(phrases - {new.challenge, None})
            if new.challenge not in phrases:
                ledger.append(new)
    if second_phrase:
        caller.notify(
            "This commitment was also revealed with another phrase, which gives another result. Only the phrase that "
            "the other party chose counts, and an audit of the log shows both."
        )
    return others
