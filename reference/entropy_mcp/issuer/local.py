"""An issuer that holds its own key, and reaches its own store."""

import os
import re
from dataclasses import replace

from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import PUBLIC_SEED, Commitment
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.recovery import Request
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, sha256, without
from entropy_core.errors import EntropyError, invalid
from entropy_core.times import END_OF_TIME, START_OF_TIME, read_time, write_time

from ..common.answer import Answer
from ..common.caller import Caller, ignore
from ..common.pending import Pending
from ..intent import notices
from ..intent.reading import NextDeal
from . import committing, histories, notes, revealing
from .administration import Administration
from .backend import Backend
from .guard import KeyGuard
from .orders import Challenge, Order, Public
from .revealing import Additions
from .services import Services
from .stores.base import Query
from .stores.timeouts import shared_timeout
from .witnessing import Witnessing


class LocalBackend(Backend):
    def __init__(self, services: Services, has_link: bool) -> None:
        super().__init__(services.relay, has_link)
        self.services = services
        self._witnessing = Witnessing(services)
        self._guard = services.guard

    @property
    def key(self) -> str:
        return self._guard.key().public

    @property
    def place(self) -> str:
        return str(self.services.store)

    def form_key(self) -> bytes:
        return self._guard.key().secret.form_key()

    def administration(self) -> Administration:
        return Administration(self.services)

    def has_request(self, request_id: str, caller: Caller) -> bool:
        return self._guard.requested(Request(caller.name, request_id)) is not None

    @shared_timeout()
    def commit(self, order: Order, caller: Caller) -> Answer[Pending]:
        order = replace(order, topic=order.topic or _own_topic(order, caller))
        caller.require_topic(order.topic)
        reviewed = self._review(order, caller)
        answer = committing.commit(self.services, self._witnessing, order, caller, self._has_link)
        answer = answer.telling(*reviewed)
        commitment = answer.value.commitment
        if order.witnessed:
            self._witnessing.cosign(commitment)
        if order.operation == "ask" or not caller.limits.wants_advice(commitment.spec):
            return answer
        anchored = known_round(commitment.anchor, self.relay.chain()) if commitment.anchor else None
        return answer.telling(*notices.on_commitment(commitment, anchored))

    def _review(self, order: Order, caller: Caller) -> list[str]:
        if isinstance(order.wanted, NextDeal):
            return []  # it is reviewed once it is complete
        try:
            return order.review(caller, self._has_link)
        except EntropyError:
            if order.request_id is None or not self.has_request(order.request_id, caller):
                raise
        return []  # a request that is already stored can always be repeated

    @shared_timeout()
    def draw(self, order: Order, caller: Caller) -> Answer[Receipt]:
        committed = self.commit(order, caller)
        commitment, seed = committed.value.commitment, bytes.fromhex(committed.value.seed)
        receipt = revealing.finish(self.services, commitment, seed, Additions(), caller)
        is_new = committed.first_made_at is None and commitment.anchor is None  # in a wait, the log could be set aside
        revealed = notes.note_reveal(self.services, receipt, caller, is_new)
        answer = Answer(revealed.value, committed.notices + revealed.notices, committed.first_made_at)
        if caller.limits.wants_advice(commitment.spec):
            return answer.telling(*notices.on_outcome(commitment.spec, revealed.value.outcome))
        return answer

    def ask(self, order: Order, caller: Caller) -> Answer[Commitment]:
        """`on_logged` is not called, since not even a failure may hand over the seed."""
        committed = self.commit(order, replace(caller, on_logged=ignore))
        return Answer(committed.value.commitment, committed.notices, committed.first_made_at)

    @shared_timeout()
    def _reveal(self, record: Commitment, secrets: Object, caller: Caller) -> Answer[Receipt]:
        additions = Additions(secrets.get("challenge"), secrets.get("beacon_signature"))
        seed = seed_bytes(secrets["seed"]) if "seed" in secrets else None
        if seed is None and record.public:
            seed = PUBLIC_SEED
        # Only the id is taken from the caller's record (RCV-5).
        elif seed is None and (found := revealing.find(self.services, record.id, caller)):
            guard, stored = found
            if withheld := guard.derived_seed(stored, "ask"):
                return self._reveal_asked(guard, stored, withheld, additions, caller)
            seed = guard.derived_seed(stored, "draw")
        revealing.require_additions(record.kind, additions)
        if seed is None:
            advice = "If it was made with a request_id, repeat that call."
            raise invalid("seed", f"Give the seed that commit returned. The log keeps no copy of it. {advice}")
        if not record.has_seed(seed):
            raise EntropyError("wrong_seed", "That is not the seed of this commitment. Copy it exactly.", "seed")
        receipt = revealing.finish(self.services, record, seed, additions, caller)
        return notes.note_reveal(self.services, receipt, caller, is_new=False)

    def _reveal_asked(
        self, guard: KeyGuard, stored: Commitment, seed: bytes, additions: Additions, caller: Caller
    ) -> Answer[Receipt]:
        """Nothing that depends on the seed is computed until the first phrase is stored (ASK-2)."""
        revealing.require_additions(stored.kind, additions._replace(challenge=""))
        first = notes.first_phrase(self.services, guard, stored, additions.challenge)
        if first is None:
            raise EntropyError("too_early", "The person has not drawn yet. Wait for their tap, or for their phrase.")
        receipt = revealing.finish_asked(stored, seed, first, caller)
        answer = Answer(receipt, first_challenge=first.challenge)
        if additions.challenge is None:
            return answer.telling("This is the result of the draw's first phrase.")
        if additions.challenge != first.challenge:
            return answer.telling("This draw already had a phrase. This is its result, and yours was not used.")
        return answer

    def find(self, commitment_id: str, caller: Caller) -> Commitment:
        found = revealing.find(self.services, commitment_id, caller)
        if found is None:
            message = "This issuer's log has no such commitment. If another made it, give its record or its code."
            raise EntropyError("not_found", message, "commitment_id")
        found[1].refuse_later_operation()
        return found[1]

    def _logs_with(self, topic: str, caller: Caller) -> Answer[list[Services]]:
        """The logs that have a topic: this one, and any that were set aside."""
        found = []
        for services in self.services.with_retired() if caller.may_use(topic) else []:
            with services.store.opened() as ledger:
                found += [services] if ledger.attempts(topic) else []
        if len(found) < 2:
            return Answer(found)
        advice = f"For those, set ENTROPY_COMMITMENT_LOG to {found[1].store} on the issuer's machine."
        return Answer(found, (f"This topic also has draws under an earlier key. {advice}",))

    def history(self, topic: str, caller: Caller, after: int | None = None) -> Answer[History]:
        logs = self._logs_with(topic, caller)
        if logs.value:
            return histories.gather(logs.value[0], topic, caller, after).telling(*logs.notices)
        message = "This issuer's log has no commitment under that topic."
        with self.services.store.opened() as ledger:
            if problem := self._guard.problem(ledger):
                message += f" It may be incomplete. {problem}"
        raise EntropyError("not_found", message, "topic")

    @shared_timeout()
    def prove(self, arguments: Object, caller: Caller) -> Answer[Proof]:
        logs = self._logs_with(arguments["topic"], caller)
        for services in logs.value:
            witnessing = self._witnessing if services is self.services else Witnessing(services)
            if commitment := witnessing.first_under(arguments["topic"]):
                cosigned = witnessing.best_checkpoint(commitment)
                revealed = self.reveal(commitment, without(arguments, "topic"), caller)
                return Answer(
                    Proof(revealed.value, *cosigned.value), logs.notices + cosigned.notices + revealed.notices
                )
        raise EntropyError("not_found", "This issuer's log has no witnessed commitment under that topic.", "topic")

    def recent(self, arguments: Object, caller: Caller) -> Object:
        start = _start_time(arguments["since"]) if "since" in arguments else ""
        prefixes = caller.prefixes_within(arguments.get("topic_prefix"))
        query = Query(arguments["limit"] + 1, start, arguments.get("topic"), prefixes, arguments.get("before"))
        with self.services.store.opened() as ledger:
            rows, owner = ledger.recent(query), ledger.owner()
        if owner is None and (state := self.services.signer.read()):
            owner = state.key.public
        page = rows[: arguments["limit"]]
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
