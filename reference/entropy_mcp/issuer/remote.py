"""An issuer that runs elsewhere. Nothing that it sends is believed until it is checked against what was asked."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar, cast

from entropy_core.documents import reading
from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import Commitment
from entropy_core.documents.history import HISTORY, MAX_ATTEMPTS, History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError
from entropy_core.schemas import check
from entropy_core.stopping import check_for_stop, stoppable_by
from entropy_core.verify import verify
from entropy_core.verify.expect import Expect

from ..common.answer import Answer
from ..common.caller import Caller
from ..common.errors import UnfinishedError
from ..common.pending import Pending
from ..intent.reading import NextDeal
from . import series
from .administration import Administration
from .backend import Backend
from .connection import Connection, NothingDoneError, Reply
from .orders import Beacon, Challenge, Order, Public
from .relay import Relay
from .rounds import time_meant

D = TypeVar("D")

_SLACK = 120_000  # between the issuer's clock and its relay's, in milliseconds
_UNCERTAIN = "internal", "interrupted", "unreadable"  # an issuer may give these after it has logged a commitment


class RemoteBackend(Backend):
    def __init__(self, connection: Connection, expected_key: str | None, relay: Relay, has_link: bool) -> None:
        super().__init__(relay, has_link)
        self._connection, self._expected_key = connection, expected_key
        self._form_key = os.urandom(32)

    @property
    def key(self) -> str:
        key = str(self.recent({"limit": 1}, Caller())["issuer"])
        self._require(re.fullmatch("[0-9a-f]{64}", key), "it names no key")
        return key

    @property
    def place(self) -> str:
        return self._connection.url

    def form_key(self) -> bytes:
        """A server in front of a remote issuer is one process on stdio, so a key of its own will do."""
        return self._form_key

    def administration(self) -> Administration:
        advice = "Run it on the issuer's own machine, with no ENTROPY_ISSUER_URL."
        raise EntropyError("invalid_setting", f"This needs the log itself, which is at {self.place}. {advice}")

    def _call(self, arguments: Object, caller: Caller, **options: Any) -> Reply:
        """A call that logs no commitment. A refusal is raised with its own code."""
        check_for_stop()
        reply = self._connection.call("commitment", arguments, options, caller.on_progress)
        if reply.error:
            raise reply.error
        return reply

    def _require(self, holds: object, problem: str) -> None:
        if not holds:
            raise EntropyError("invalid_commitment", f"Do not use what the issuer at {self.place} sent: {problem}.")

    def _checked(self, given: Any, kind: type[D], caller: Caller, **expected: Any) -> D:
        """The document in a reply, if it is of the kind that was asked for, and valid."""
        document: Any = reading.read(given, caller)
        self._require(isinstance(document, kind), "it is not what was asked for")
        expected = {"issuer": self._expected_key, "beacon_chain": self.relay.chain()} | expected
        for failure in verify(document, Expect(**expected), caller).failures:
            advice = " Check ENTROPY_ISSUER_KEY" if failure.field.endswith(".issuer") else ""
            self._require(False, f"{failure.message}{advice}".removesuffix("."))
        return cast(D, document)

    @contextmanager
    def _sending(self, order: Order, caller: Caller) -> Iterator[Reply]:
        """Gives the reply to an order. Any failure from here on says which request id finishes the draw."""
        if not isinstance(order.wanted, NextDeal):
            order.allow(caller, self._has_link)  # the issuer reviews the rest
        check_for_stop()
        request_id = order.request_id or os.urandom(16).hex()
        try:
            with stoppable_by(lambda: None):  # a cancelled draw can be finished only if its reply is read
                yield self._send(order, request_id, caller)
        except (NothingDoneError, UnfinishedError):
            raise
        except (Exception, KeyboardInterrupt) as cause:
            if order.operation == "ask":  # nobody has seen it, and nobody can learn its result
                raise
            raise UnfinishedError(cause, {"request_id": request_id}, is_secret=order.operation == "commit") from cause

    def _send(self, order: Order, request_id: str, caller: Caller) -> Reply:
        tool, arguments = "commitment", {"operation": order.operation, **order.options}
        if order.operation == "ask":
            tool, arguments = "ask_to_draw", without(order.options, "await_challenge")
        arguments |= {"draw_spec": order.wanted.to_dict(), "request_id": request_id}
        options = {"first_only": caller.limits.first_attempt_only}
        reply = self._connection.call(tool, arguments, options, caller.on_progress)
        if error := reply.error:
            if "commitment" in reply.result:
                pending = self._pending(Commitment.from_json(reply.result["commitment"]), reply, order, caller)
                raise UnfinishedError(EntropyError(error.code, str(reply.metadata.get("cause"))), pending.to_dict())
            if reply.was_sent_before or error.code in _UNCERTAIN:
                raise error
            raise NothingDoneError(error.code, error.message, error.parameter)
        return reply

    def _require_ordered(self, commitment: Commitment, reply: Reply, order: Order, caller: Caller) -> None:
        self._checked(commitment.to_dict(), Commitment, caller)
        is_repeat = _first_made_at(reply, order, commitment)
        is_stale = reply.metadata.get("first_made_at") and not (is_repeat or reply.was_sent_before)
        self._require(not is_stale, "it is an earlier draw, and a new one was asked for")
        self._require(commitment.operation_name == order.wanted.name, "it has another draw_spec than was asked for")
        order = series.as_stored(order, commitment)  # only what was sent can be compared
        may_get_topic = order.topic is None and isinstance(order.kind, Challenge | Public)
        differences = (replace(order, topic=commitment.topic_name) if may_get_topic else order).differences(commitment)
        if not (is_repeat or self._is_on_time(commitment, order)):
            differences.append("round")
        self._require(not differences, f"it has another {' and '.join(differences)} than was asked for")

    def _pending(self, commitment: Commitment, reply: Reply, order: Order, caller: Caller) -> Pending:
        self._require_ordered(commitment, reply, order, caller)
        seed = str(reply.result.get("reveal", reply.result).get("seed"))
        has_seed = commitment.has_seed(seed_bytes(seed)) and order.given_seed in (None, seed_bytes(seed))
        self._require(has_seed, "it has another seed than was asked for")
        pending = Pending(commitment, seed)
        caller.on_logged(pending)
        return pending

    def _is_on_time(self, commitment: Commitment, order: Order) -> bool:
        anchored = known_round(commitment.anchor, self.relay.chain())
        if anchored is None or not isinstance(order.kind, Beacon | Public):
            return True
        wanted = time_meant(order.kind.reveal_at or "+0s", commitment.time)
        return wanted <= anchored.time <= max(wanted, commitment.time) + anchored.chain.period + _SLACK

    def commit(self, order: Order, caller: Caller) -> Answer[Pending]:
        with self._sending(order, caller) as reply:
            pending = self._pending(Commitment.from_json(reply.result), reply, order, caller)
            return Answer(pending, _notices(reply), _first_made_at(reply, order, pending.commitment))

    def draw(self, order: Order, caller: Caller) -> Answer[Receipt]:
        with self._sending(order, caller) as reply:
            receipt = self._checked(reply.result, Receipt, caller)
            self._pending(receipt.commitment, reply, order, caller)
            return Answer(receipt, _notices(reply), _first_made_at(reply, order, receipt.commitment))

    def ask(self, order: Order, caller: Caller) -> Answer[Commitment]:
        with self._sending(order, caller) as reply:
            commitment = Commitment.from_json(reply.result)
            self._require_ordered(commitment, reply, order, caller)
            return Answer(commitment, _notices(reply))

    def has_request(self, request_id: str, caller: Caller) -> bool:
        reply = self._call({"operation": "list", "limit": 1}, caller, request_id=request_id)
        return reply.metadata.get("has_request") is not False

    def _reveal(self, record: Commitment, secrets: Object, caller: Caller) -> Answer[Receipt]:
        """A record may be too large to send back, so its id is tried first. It may be any issuer's."""
        try:
            reply = self._call({"operation": "reveal", "commitment_id": record.id, **secrets}, caller)
        except EntropyError as error:
            if error.code != "not_found":
                raise
            reply = self._call({"operation": "reveal", "commitment_record": record.to_dict(), **secrets}, caller)
        first = reply.metadata.get("first_challenge")
        first = first if isinstance(first, str) else None
        phrase = secrets.get("challenge") if "seed" in secrets else first  # an asked draw uses its first phrase
        receipt = self._checked(reply.result, Receipt, caller, issuer=None, commitment_id=record.id, challenge=phrase)
        return Answer(receipt, _notices(reply), first_challenge=first)

    def find(self, commitment_id: str, caller: Caller) -> Commitment:
        metadata = self._call({"operation": "inspect", "commitment_record": commitment_id}, caller).metadata
        return self._checked(metadata.get("commitment"), Commitment, caller, commitment_id=commitment_id)

    def history(self, topic: str, caller: Caller, after: int | None = None) -> Answer[History]:
        """The issuer gives it a page at a time, and the whole is checked here."""
        attempts: list[Any] = []
        notices: tuple[str, ...] = ()
        while len(attempts) <= MAX_ATTEMPTS:
            reply = self._call({"operation": "history", "topic": topic}, caller, after=len(attempts))
            page = reply.result.get("attempts")
            self._require(isinstance(page, list), "it is not a history")
            attempts, notices = attempts + cast(list[Any], page), notices + _notices(reply)
            if not (page and reply.metadata.get("is_page")):
                break
        return Answer(self._checked({"schema": HISTORY, "attempts": attempts}, History, caller, topic=topic), notices)

    def prove(self, arguments: Object, caller: Caller) -> Answer[Proof]:
        reply = self._call({"operation": "prove", **arguments}, caller)
        return Answer(self._checked(reply.result, Proof, caller, topic=arguments["topic"]), _notices(reply))

    def recent(self, arguments: Object, caller: Caller) -> Object:
        """Rows are not signed, so only their form and the key can be checked."""
        page = without(self._call({"operation": "list", **arguments}, caller).result, "notices")
        check(page, "commitment.result/list")
        self._require(self._expected_key in (None, page["issuer"]), "its key is not ENTROPY_ISSUER_KEY")
        return page


def _notices(reply: Reply) -> tuple[str, ...]:
    notices = reply.metadata.get("notices")
    return tuple(map(str, notices)) if isinstance(notices, list) else ()


def _first_made_at(reply: Reply, order: Order, commitment: Commitment) -> str | None:
    """Where the request id is this client's own, a repeat is only its own retry, or else a trial's participant."""
    made_at = reply.metadata.get("first_made_at")
    return str(made_at) if made_at and (order.request_id is not None or series.is_trial(order, commitment)) else None
