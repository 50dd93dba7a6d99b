"""Finishing a commitment. It takes no key, so it works on any machine."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import uuid4

from entropy_core.documents.beacon import Chain, known_round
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
from .relay import Relay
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


def _known_chain(commitment: Commitment, relay: Relay) -> Chain | None:
    return relay.chain() if commitment.anchor else None


def require_intact(commitment: Commitment, relay: Relay) -> None:
    if failures := verify(commitment, Expect(beacon_chain=_known_chain(commitment, relay))).failures:
        message = f"This commitment cannot be finished: {failures[0].message}"
        raise EntropyError("invalid_commitment", message, "commitment_record")


def require_additions(kind: Kind, given: Additions) -> None:
    for name, value in given._asdict().items():
        require(value is None or name in kind.reveal_adds, name, f"This is a {kind} draw, so it takes no {name}.")
    has_phrase = kind is not Kind.CHALLENGE or given.challenge is not None
    require(has_phrase, "challenge", "This draw needs the other party's challenge.")


def finish(services: Services, commitment: Commitment, seed: bytes, given: Additions, caller: Caller) -> Receipt:
    """The receipt of an intact commitment. Nothing is logged."""
    anchored = known_round(commitment.anchor, _known_chain(commitment, services.relay))
    if commitment.anchor and not anchored:
        require_intact(commitment, services.relay)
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


def finish_asked(commitment: Commitment, seed: bytes, first: Note, caller: Caller) -> Receipt:
    """The receipt of an asked draw, which is dated by its first phrase however often it is asked for."""
    secrets = {"seed": seed.hex(), "challenge": first.challenge}
    return Opening(secrets, first.revealed_at, str(uuid4()), None).finish(commitment, caller)
