"""Making a commitment: choosing its seed, signing it, and storing it before anyone sees it."""

import os
from contextlib import suppress
from typing import NamedTuple
from uuid import uuid4

from entropy_core.documents import uuids
from entropy_core.documents.attestation import TimeSource, attest
from entropy_core.documents.beacon import QUICKNET
from entropy_core.documents.commitment import (
    COMMITMENT,
    Commitment,
    commitment_id,
    params_hash,
    seed_hash,
    signed_message,
)
from entropy_core.documents.recovery import Request
from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid
from entropy_core.stopping import check_for_stop
from entropy_core.times import write_time
from entropy_core.verify.chain import next_place

from ..common.answer import Answer
from ..common.caller import Caller
from ..common.pending import Pending
from ..intent.reading import NextDeal
from . import series
from .orders import Beacon, Challenge, Order, Public
from .rounds import BeaconClock
from .services import Services
from .signer import Key
from .witnessing import LEAD, Witnessing


class _Stamp(NamedTuple):
    """What goes into an attestation."""

    time: int
    source: TimeSource | None
    uuid: str


def commit(services: Services, witnessing: Witnessing, order: Order, caller: Caller, has_link: bool) -> Answer[Pending]:
    """Log a commitment, or find the one that its request id made.

    However this ends, `caller.on_logged` has been called if and only if the commitment is known to be stored.
    """
    guard = services.guard
    request = None if order.request_id is None else Request(caller.name, order.request_id)
    anchored = isinstance(order.kind, Beacon | Public)
    if request and anchored and (found := guard.requested(request)):  # a repeated call needs no relay
        return _repeat(*found, order, request, caller)
    beacon = _beacon_clock(services) if anchored else None
    services.store.prepare()
    source = services.clock.source()
    if beacon and order.witnessed:
        _anchor(beacon, services.clock.now(source), order)  # a bad time is refused before any witness is asked
        witnessing.check_before_logging()

    signed: Pending | None = None
    try:
        with services.store.opened(to_sign=True) as ledger:
            state = guard.signing_key(ledger)
            last = ledger.last_under(order.topic) if order.topic else None
            uuid = state.key.secret.request_uuid(request) if request else None
            if series.is_trial(order, last):
                uuid = state.key.secret.participant_uuid(str(order.topic), order.description)
            if uuid and (earlier := ledger.requested(uuid)):
                if earlier.sequence > state.sequence:
                    with services.signer.recording(state, earlier):
                        pass  # whoever signed it may have died before updating the key file
                return _repeat(state.key, earlier, order, request, caller)
            if (order.witnessed or caller.limits.first_attempt_only) and last:
                problem = "This topic already has a draw, and a later attempt can never be fair or have a fair proof."
                raise invalid("topic", f"{problem} Nothing was committed. Finish that draw, or agree on a new topic.")
            whole = Answer(order)
            if isinstance(order.wanted, NextDeal):
                whole = series.completed(order, last, services, caller, has_link)
            else:
                series.require_no_series(order, last)
            check_for_stop()
            # The time is read under the lock, so that no wait for it can let the chosen round come first.
            now = services.clock.now(source)
            place = next_place(ledger.head(), order.topic, last.topic.attempt if last and last.topic else 0)
            signed = _sign(state.key, whole.value, request, place, _Stamp(now, source, uuid or str(uuid4())), beacon)
            with services.signer.recording(state._replace(phrases=ledger.phrases_digest()), signed.commitment):
                ledger.append(signed.commitment)
            caller.on_logged(signed)
            return Answer(signed, whole.notices)
    except BaseException:
        # A seed is handed over only with a stored commitment, or its attempt could be made again (LOG-1).
        with suppress(EntropyError):
            if signed and guard.holds(signed.id):
                caller.on_logged(signed)
        raise


def _beacon_clock(services: Services) -> BeaconClock:
    chain = services.relay.chain() or QUICKNET
    try:
        return BeaconClock(services.relay, chain)
    except EntropyError as error:
        advice = "Nothing was committed. Check the network and ENTROPY_BEACON_URL, or use a challenge draw."
        raise EntropyError(error.code, f"{error.message} {advice}") from None


def _seed(key: Key, order: Order, nonce: str, request: Request | None) -> bytes:
    """The seed that the caller gave, or a derived one, or a fresh one (LOG-3, RCV-2)."""
    return order.given_seed or key.secret.seed(order.operation, nonce, order.topic, request) or os.urandom(32)


def _repeat(key: Key, stored: Commitment, order: Order, request: Request | None, caller: Caller) -> Answer[Pending]:
    """The commitment that this request made before, with its seed (RCV-4)."""
    seed = _seed(key, order, stored.header()["nonce"], request)
    differences = series.as_stored(order, stored).differences(stored)
    if not differences and not stored.has_seed(seed):
        differences = ["operation or seed"]
    if differences and series.is_trial(order, stored):
        message = f"This topic already has the participant {quote(stored.description)}."
        raise EntropyError(
            "conflict", f"{message} To see their arm, give only the topic and exactly that code.", "description"
        )
    if differences:
        message = f"This request_id was used for a call with another {' and '.join(differences)}."
        raise EntropyError("conflict", f"{message} Repeat that call exactly, or use a new request_id.", "request_id")
    earlier = Pending(stored, seed.hex())
    caller.on_logged(earlier)
    return Answer(earlier, first_made_at=stored.committed_at)


def _sign(
    key: Key, order: Order, request: Request | None, place: Object, stamp: _Stamp, beacon: BeaconClock | None
) -> Pending:
    nonce = os.urandom(16).hex()
    seed = _seed(key, order, nonce, request)
    record: Object = {
        "schema": COMMITMENT,
        "commitment_id": "",
        "draw_spec": order.spec.to_dict(),
        "params_hash": params_hash(order.spec.canonical),
        "description": order.description,
        "seed_hash": seed_hash(seed),
        "seed_source": order.seed_source,
        "nonce": nonce,
        "committed_at": write_time(stamp.time),
        "issuer": key.public,
        **place,
    }
    if isinstance(order.kind, Challenge):
        record["await_challenge"] = True
    if beacon:
        record["beacon_anchor"] = _anchor(beacon, stamp.time, order)
    record["commitment_id"] = commitment_id(record)
    uuid = uuids.as_witnessed(stamp.uuid) if order.witnessed else stamp.uuid
    record["attestation"] = attest(record["commitment_id"], record["committed_at"], uuid, stamp.source)
    record["signature"] = key.sign(signed_message(record)).hex()
    return Pending(Commitment(record), seed.hex())


def _anchor(beacon: BeaconClock, now: int, order: Order) -> Object:
    assert isinstance(order.kind, Beacon | Public)
    reveal_at = order.kind.reveal_at
    chosen = beacon.future_round(now, reveal_at)
    if order.witnessed and chosen.time < now + LEAD:
        message = (
            "Witnesses must cosign a minute before the round, so nothing was committed. Use reveal_at +2m or later."
        )
        raise invalid("reveal_at", message)
    if order.operation == "draw" and not beacon.within_reach(chosen):
        if reveal_at:
            message = "draw waits at most 30 seconds, so nothing was committed. Use commit now, and reveal later."
            raise invalid("reveal_at", message)
        message = "Nothing was committed: the relay is far behind this machine's clock. Check both."
        raise EntropyError("beacon_unavailable", message)
    return {"chain_hash": chosen.chain.hash, "round": chosen.number}
