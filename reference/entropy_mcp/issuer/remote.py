"""An issuer that runs elsewhere. Nothing that it sends is believed until it is checked against what was asked."""

import re
import secrets
from dataclasses import replace
from typing import Any, TypeVar, cast

from entropy_core.documents import reading
from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import Commitment
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError, require
from entropy_core.schemas import check
from entropy_core.verify import verify
from entropy_core.verify.expect import Expect

from ..common.caller import Caller
from ..common.pending import Pending
from ..intent import sizes
from .administration import Administration
from .clock import Clock
from .committing import NOT_NEW
from .connection import Connection, Reply
from .issuer import Issuer
from .orders import Beacon, Challenge, Order, Public
from .rounds import time_meant
from .signer import Signer

D = TypeVar("D")

_SLACK = 120_000  # between the issuer's clock and its relay's, in milliseconds


class RemoteIssuer(Issuer):
    def _start(self, store: Any, token: str | None, signer: Signer | None, clock: Clock | None, witnesses: Any) -> None:
        require(not (signer or clock or witnesses), "store", "A remote issuer has its own key, clock and witnesses.")
        settings = self._settings
        url = str(store or settings.issuer_url)
        if token is None and url == settings.issuer_url:  # the token in the environment is for that address alone
            token = settings.token
        self._connection = Connection(url, token)
        self._expected_key = settings.issuer_key()

    @property
    def key(self) -> str:
        key = str(self._recent({"limit": 1}, Caller())["issuer"])
        self._require(re.fullmatch("[0-9a-f]{64}", key), "it names no key")
        return key

    @property
    def place(self) -> str:
        return self._connection.url

    def administration(self) -> Administration:
        advice = "Run it on the issuer's own machine, with no ENTROPY_ISSUER_URL."
        raise EntropyError("invalid_setting", f"This needs the log itself, which is at {self.place}. {advice}")

    def may_have_logged(self, request_id: str) -> bool:
        return True

    def _call(self, arguments: Object, caller: Caller, order: Order | None = None) -> Reply:
        """A refusal is raised with its own code, and with the seed of any commitment that was logged first."""
        wishes = {"first_only": bool(order and order.must_be_first), "rivals": caller.has_card}
        result, facts, was_retried = reply = self._connection.call(arguments, wishes, caller.proceed)
        is_own_retry = order is not None and order.request_id is None
        is_stale = is_own_retry and facts.get("repeated") and not was_retried
        self._require(not is_stale, "it is an earlier draw, and a new one was asked for")
        caller.is_repeat = bool(facts.get("repeated")) and not is_own_retry
        caller.first_challenge, caller.rivals = facts.get("first_challenge"), facts.get("rivals")
        for notice in reply.notices:
            if not (is_own_retry and notice.startswith(NOT_NEW)):
                caller.notify(notice)
        if reply.error is None:
            return reply
        if order and "commitment" in result:
            self._take(Commitment.from_json(result["commitment"]), str(result.get("seed")), order, caller)
        raise reply.error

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

    def _order(self, order: Order, caller: Caller) -> Object:
        """The issuer reviews the order. Only this caller's own limits are checked here."""
        caller.allow(order.spec.cost)
        sizes.allow_receipt(order.spec, order.description, self._page() is not None, caller)
        arguments = {
            "operation": order.operation,
            "draw_spec": order.spec.to_dict(),
            "request_id": secrets.token_hex(16),
        }
        return self._call(arguments | order.options, caller, order).result

    def _take(self, commitment: Commitment, seed: str, order: Order, caller: Caller) -> Pending:
        self._checked(commitment.to_dict(), Commitment, caller)
        may_get_topic = order.topic is None and isinstance(order.kind, Challenge | Public)
        differences = (replace(order, topic=commitment.topic_name) if may_get_topic else order).differences(commitment)
        if not commitment.has_seed(order.given_seed or seed_bytes(seed)) or not commitment.has_seed(seed_bytes(seed)):
            differences.append("seed")
        if not (caller.is_repeat or self._is_on_time(commitment, order)):
            differences.append("round")
        self._require(not differences, f"it has another {' and '.join(differences)} than was asked for")
        pending = Pending(commitment, seed)
        caller.logged = pending.to_dict()
        return pending

    def _is_on_time(self, commitment: Commitment, order: Order) -> bool:
        anchored = known_round(commitment.anchor, self.relay.chain())
        if anchored is None or not isinstance(order.kind, Beacon | Public):
            return True
        wanted = time_meant(order.kind.reveal_at or "+0s", commitment.time)
        return wanted <= anchored.time <= max(wanted, commitment.time) + anchored.chain.period + _SLACK

    def log(self, order: Order, caller: Caller) -> Pending:
        result = self._order(order, caller)
        return self._take(Commitment.from_json(result), str(result.get("seed")), order, caller)

    def _draw(self, order: Order, caller: Caller) -> Receipt:
        receipt = self._checked(self._order(order, caller), Receipt, caller)
        self._take(receipt.commitment, receipt.reveal["seed"], order, caller)
        return receipt

    def _reveal(self, record: Commitment, given: Object, caller: Caller) -> Receipt:
        """The commitment may be any issuer's, so only its id is expected."""
        if seed := dict(self._undelivered.copy()).get(record.id):
            given = {"seed": seed} | given
        result = self._call({"operation": "reveal", "commitment_record": record.to_dict(), **given}, caller).result
        return self._checked(
            result, Receipt, caller, issuer=None, commitment_id=record.id, challenge=given.get("challenge")
        )

    def _find(self, commitment_id: str, caller: Caller) -> Commitment:
        facts = self._call({"operation": "inspect", "commitment_record": commitment_id}, caller).facts
        return self._checked(facts.get("commitment"), Commitment, caller, commitment_id=commitment_id)

    def _history(self, topic: str, caller: Caller) -> History:
        result = self._call({"operation": "history", "topic": topic}, caller).result
        return self._checked(result, History, caller, topic=topic)

    def _prove(self, given: Object, caller: Caller) -> Proof:
        result = self._call({"operation": "prove", **given}, caller).result
        return self._checked(result, Proof, caller, topic=given["topic"])

    def _recent(self, given: Object, caller: Caller) -> Object:
        """Rows are not signed, so only their form and the key can be checked."""
        page = without(self._call({"operation": "list", **given}, caller).result, "notices")
        check(page, "commitment.result/list")
        self._require(self._expected_key in (None, page["issuer"]), "its key is not ENTROPY_ISSUER_KEY")
        return page
