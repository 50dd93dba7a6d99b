"""An issuer that holds its own key, and reaches its own store."""

import os
import re
from dataclasses import replace
from typing import Any

from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import PUBLIC_SEED, Commitment
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.recovery import Request
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, sha256, without
from entropy_core.errors import EntropyError, invalid, require
from entropy_core.times import END_OF_TIME, START_OF_TIME, read_time, write_time

from ..common.caller import Caller
from ..common.pending import Pending
from ..intent import notices
from . import committing, histories, revealing, rivals
from .administration import Administration
from .clock import Clock
from .issuer import Issuer
from .orders import Challenge, Order, Public
from .revealing import Additions
from .services import Services, assemble
from .signer import Signer
from .stores.base import Query
from .stores.patience import one_call
from .witnessing import Witnessing


class LocalIssuer(Issuer):
    def _start(self, store: Any, token: str | None, signer: Signer | None, clock: Clock | None, witnesses: Any) -> None:
        require(token is None, "token", "A token is for an issuer at an https:// address.")
        self.services = assemble(self._settings, store, signer, clock, self.relay, witnesses)
        self._witnessing = Witnessing(self.services)
        self._guard = self.services.guard

    @property
    def key(self) -> str:
        return self._guard.public_key()

    @property
    def place(self) -> str:
        return str(self.services.store)

    def administration(self) -> Administration:
        return Administration(self.services)

    def may_have_logged(self, request_id: str) -> bool:
        return self._guard.requested(Request("", request_id)) is not None

    @one_call()
    def _draw(self, order: Order, caller: Caller) -> Receipt:
        pending = self.log(order, caller)
        receipt = self._finish(pending.commitment, bytes.fromhex(pending.seed), Additions(), caller)
        caller.advise(order.spec, notices.on_outcome(order.spec, receipt.outcome))
        return receipt

    @one_call()
    def log(self, order: Order, caller: Caller) -> Pending:
        order = replace(
            order,
            topic=order.topic or _own_topic(order, caller),
            must_be_first=order.must_be_first or caller.first_only,
        )
        caller.require_topic(order.topic)
        try:
            order.review(caller, has_link=self._page() is not None)
        except EntropyError:
            if order.request_id is None or not self._guard.requested(Request(caller.name, order.request_id)):
                raise  # a request that is already stored can always be repeated
        pending = committing.commit(self.services, self._witnessing, order, caller)
        if order.witnessed:
            self._witnessing.cosign(pending.commitment)
        anchor = pending.commitment.anchor
        anchored = known_round(anchor, self.services.relay.chain()) if anchor else None
        caller.advise(order.spec, notices.on_commitment(pending.commitment, anchored))
        return pending

    def _finish(self, commitment: Commitment, seed: bytes, additions: Additions, caller: Caller) -> Receipt:
        receipt = revealing.finish(self.services, commitment, seed, additions, caller)
        revealing.note(self.services, [receipt], caller)
        if caller.has_card and caller.first_challenge:
            caller.rivals = rivals.of(commitment, self.services.store, caller)
        return receipt

    @one_call()
    def _reveal(self, record: Commitment, given: Object, caller: Caller) -> Receipt:
        revealing.require_intact(self.services, record)
        additions = Additions(given.get("challenge"), given.get("beacon_signature"))
        revealing.require_additions(record.kind, additions)
        secret = seed_bytes(given["seed"]) if "seed" in given else self._recover(record, caller)
        if not record.has_seed(secret):
            raise EntropyError("wrong_seed", "That is not the seed of this commitment. Copy it exactly.", "seed")
        return self._finish(record, secret, additions, caller)

    def _find(self, commitment_id: str, caller: Caller) -> Commitment:
        found = revealing.find(self.services, commitment_id, caller)
        if found is None:
            message = "This issuer's log has no such commitment. If another made it, give its record or its code."
            raise EntropyError("not_found", message, "commitment_id")
        found[1].refuse_later_operation()
        return found[1]

    def _recover(self, record: Commitment, caller: Caller) -> bytes:
        """The seed that nobody gave. Only the id is taken from the caller's record (RCV-5)."""
        if record.public:
            return PUBLIC_SEED
        seed = bytes.fromhex(dict(self._undelivered.copy()).get(record.id, "")) or None
        found = revealing.find(self.services, record.id, caller) if seed or record.topic else None
        if found and (seed := seed or found[0].recover(found[1])):
            return seed
        advice = "If it was made with a request_id, repeat that call."
        raise invalid("seed", f"Give the seed that commit returned. The log keeps no copy of it. {advice}")

    def _logs_with(self, topic: str, caller: Caller) -> list[Services]:
        """The logs that have a topic: this one, and any that were set aside."""
        found = []
        for services in self.services.with_retired() if caller.may_use(topic) else []:
            with services.store.opened() as ledger:
                found += [services] if ledger.attempts(topic) else []
        if len(found) > 1:
            caller.notify(
                "This topic also has draws under an earlier key. For those, set ENTROPY_COMMITMENT_LOG to "
                f"{found[1].store} on the issuer's machine."
            )
        return found

    def _history(self, topic: str, caller: Caller) -> History:
        for services in self._logs_with(topic, caller):
            return History(tuple(histories.gather(services, topic, caller)))
        with self.services.store.opened() as ledger:
            if problem := self._guard.problem(ledger):
                caller.notify(f"This history may be incomplete. {problem}")
        raise EntropyError("not_found", "This issuer's log has no commitment under that topic.", "topic")

    @one_call()
    def _prove(self, given: Object, caller: Caller) -> Proof:
        for services in self._logs_with(given["topic"], caller):
            witnessing = self._witnessing if services is self.services else Witnessing(services)
            if commitment := witnessing.first_under(given["topic"]):
                checkpoint, leaves = witnessing.best_checkpoint(commitment, caller)
                return Proof(self.reveal(commitment, **without(given, "topic"), caller=caller), checkpoint, leaves)
        raise EntropyError("not_found", "This issuer's log has no witnessed commitment under that topic.", "topic")

    def _recent(self, given: Object, caller: Caller) -> Object:
        start = _start_time(given["since"]) if "since" in given else ""
        prefixes = caller.prefixes_within(given.get("topic_prefix"))
        query = Query(given["limit"] + 1, start, given.get("topic"), prefixes, given.get("before"))
        with self.services.store.opened() as ledger:
            rows, owner = ledger.recent(query), ledger.owner()
        if owner is None and (state := self.services.signer.read()):
            owner = state.key.public
        page = rows[: given["limit"]]
        more = {"next": page[-1]["sequence"]} if len(rows) > len(page) else {}
        return {"issuer": owner, "commitments": page, **more}


def _own_topic(order: Order, caller: Caller) -> str | None:
    """A fresh topic for a caller that must have one, where the draw is fair without a topic that was agreed."""
    if not caller.topics or not isinstance(order.kind, Challenge | Public):
        return None
    own = os.urandom(32) if order.request_id is None else sha256(f"{caller.name} {order.request_id}".encode())
    topic = f"{caller.topics[0]}draw-{own[:8].hex()}"
    return topic if len(topic) <= 128 else None


def _start_time(since: str) -> str:
    """A date or a time, as a record would write it."""
    time = read_time(f"{since}T00:00Z" if re.fullmatch(r"\d{4}-\d\d-\d\d", since) else since, "since")
    return write_time(min(max(time, START_OF_TIME), END_OF_TIME - 1))
