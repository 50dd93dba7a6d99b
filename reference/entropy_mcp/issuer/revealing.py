"""Finishing a commitment. It takes no key, so it works on any machine."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from uuid import uuid4

from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import Commitment, Kind
from entropy_core.documents.log import Note
from entropy_core.documents.receipt import Opening, Receipt
from entropy_core.encoding import Object
from entropy_core.errors import EntropyError, require
from entropy_core.times import write_time
from entropy_core.verify import verify
from entropy_core.verify.expect import Expect

from ..common.caller import Caller
from .guard import KeyGuard
from .rounds import signature_of
from .services import Services


class Additions(NamedTuple):
    """What a caller may add to a seed. Without a signature, a beacon draw asks the relay for it."""

    challenge: str | None = None
    beacon_signature: str | None = None


def guards(services: Services) -> Iterator[KeyGuard]:
    """The issuer's log, and then those that it set aside."""
    return (each.guard for each in services.with_retired())


def find(services: Services, commitment_id: str, caller: Caller) -> tuple[KeyGuard, Commitment] | None:
    """Another caller's commitment is not found: its id leaks through `previous`."""
    for guard in guards(services):
        with guard.store.opened() as ledger:
            if (stored := ledger.find(commitment_id)) and caller.may_use(stored.topic_name):
                return guard, stored
    return None


def expectations(services: Services, commitment: Commitment) -> Expect:
    """An issuer expects nothing of its own draws, but knows the chain that it is set to use."""
    return Expect(beacon_chain=services.relay.chain() if commitment.anchor else None)


def require_intact(services: Services, commitment: Commitment) -> None:
    if failures := verify(commitment, expectations(services, commitment)).failures:
        message = f"This commitment cannot be finished: {failures[0].message}"
        raise EntropyError("invalid_commitment", message, "commitment_record")


def require_additions(kind: Kind, given: Additions) -> None:
    for name, value in given._asdict().items():
        require(value is None or name in kind.reveal_adds, name, f"This is a {kind} draw, so it takes no {name}.")
    has_phrase = kind is not Kind.CHALLENGE or given.challenge is not None
    require(has_phrase, "challenge", "This draw needs the other party's challenge.")


def finish(services: Services, commitment: Commitment, seed: bytes, given: Additions, caller: Caller) -> Receipt:
    """The receipt of an intact commitment. Nothing is noted."""
    anchored = known_round(commitment.anchor, expectations(services, commitment).beacon_chain)
    if commitment.anchor and not anchored:
        require_intact(services, commitment)
    source = services.clock.source()
    secrets: Object = {"seed": seed.hex()}
    if given.challenge is not None:
        secrets["challenge"] = given.challenge
    if anchored and given.beacon_signature:
        problem = f"That is not the signature of round {anchored.number} of this draw's chain."
        require(anchored.holds(given.beacon_signature), "beacon_signature", problem)
        secrets["beacon_signature"] = given.beacon_signature
    elif anchored:
        secrets["beacon_signature"] = signature_of(anchored, services.relay, services.clock.now(source), caller)
    time = max(write_time(services.clock.now(source)), commitment.committed_at)
    return Opening(secrets, time, str(uuid4()), source).finish(commitment, caller)


def note(services: Services, receipts: list[Receipt], caller: Caller) -> None:
    """Note reveals in whichever log holds their commitments, unless the caller has gone and will not get them."""
    caller.proceed()
    notes = [Note.of(receipt.reveal) for receipt in receipts if caller.may_use(receipt.commitment.topic_name)]
    try:
        for guard in guards(services) if notes else []:
            notes = _note_in(guard, notes, caller)
            if not notes:
                return
    except EntropyError as error:  # a receipt stands without its note, and must not be lost for it
        with suppress(OSError):
            caller.notify(f"This reveal was not noted in the log. {error}")


def _note_in(guard: KeyGuard, notes: list[Note], caller: Caller) -> list[Note]:
    """Gives back the notes whose commitments this log does not hold."""
    others, second_phrase, first_phrase = [], False, None
    # Of two phrases that come at once, exactly one must be told that it was first. That takes the signer's lock.
    needs_lock = any(note.challenge and guard.holds(note.commitment_id) for note in notes)
    with guard.store.opened(to_sign=needs_lock) as ledger:
        for new in notes:
            if not ledger.holds(new.commitment_id):
                others.append(new)
                continue
            phrases = [old.challenge for old in ledger.notes(new.commitment_id)]
            second_phrase = second_phrase or bool(set(phrases) - {new.challenge, None})
            if new.challenge not in phrases:
                ledger.append(new)
            first_phrase = next(filter(None, phrases), new.challenge)
    caller.first_challenge = first_phrase or caller.first_challenge
    if second_phrase:
        caller.notify(
            "This commitment was also revealed with another phrase, which gives another result. Only the phrase that "
            "the other party chose counts, and an audit of the log shows both."
        )
    return others
