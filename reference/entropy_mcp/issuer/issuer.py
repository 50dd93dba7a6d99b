"""The issuer: the one way in to making and finishing draws."""

import json
import os
import re
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypedDict, Unpack, cast

from entropy_core.documents import codes, reading
from entropy_core.documents.beacon import known_round
from entropy_core.documents.commitment import PUBLIC_SEED, Commitment, allow_draws
from entropy_core.documents.document import Input
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.recovery import Request
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.draws.stream import seed_bytes
from entropy_core.encoding import Object, without
from entropy_core.errors import EntropyError, invalid
from entropy_core.times import END_OF_TIME, START_OF_TIME, read_time, write_time
from entropy_core.verify.audit import AuditReport, audit

from ..arguments import read_arguments, read_audit_expectations
from ..caller import Caller
from ..intent import notices
from ..links import link_to
from ..pending import Pending
from ..settings import Settings
from . import committing, histories, importing, revealing, rivals
from .clock import Clock
from .faults import DamagedError
from .orders import Order
from .relay import Relay
from .revealing import Additions
from .services import assemble
from .signer import KeyFile, Signer
from .stores.base import Query, Store
from .stores.file import FileStore
from .stores.memory import MemoryStore
from .witnesses import Witness
from .witnessing import Witnessing

if TYPE_CHECKING:
    from .stores.postgres import PostgresStore

_UNDELIVERED = 1000  # how many stopped draws an issuer remembers


class Options(TypedDict, total=False):
    """The arguments of the `commitment` tool. None counts as left out."""

    description: str | None
    seed: str | int | None
    topic: str | None
    request_id: str | None
    anchor_beacon: bool | None
    reveal_at: str | None
    public: bool | None
    publish_addresses: bool | None


class CommitOptions(Options, total=False):
    await_challenge: bool | None
    witnessed: bool | None


class Issuer:
    """Signs commitments and keeps them. Any number of threads can share one, and any number can share a store.

    `store` is a log's path, a postgresql:// address, or a Store. What is left out takes its setting's value.
    """

    def __init__(
        self,
        store: Store | str | os.PathLike[str] | None = None,
        *,
        signer: Signer | None = None,
        clock: Clock | None = None,
        relay: Relay | None = None,
        witnesses: Sequence[Witness] | None = None,
        verify_url: str | None = None,
        settings: Settings | None = None,
    ) -> None:
        self._settings = settings or Settings.from_env()
        self._verify_url = verify_url
        self.services = assemble(self._settings, store, signer, clock, relay, witnesses)
        self._witnessing = Witnessing(self.services)
        self._guard = self.services.guard
        self._undelivered: deque[tuple[str, bytes]] = deque(maxlen=_UNDELIVERED)

    @classmethod
    def from_env(cls) -> Self:
        """The issuer that the command line and the server use."""
        return cls()

    @classmethod
    def in_memory(cls, *, clock: Clock | None = None, relay: Relay | None = None) -> Self:
        """An issuer with a new key, which writes no file and forgets everything when it is dropped."""
        return cls(MemoryStore(), clock=clock, relay=relay)

    @property
    def key(self) -> str:
        """The public key, which is made on first use."""
        return self._guard.public_key()

    def link(self, document: Receipt | Commitment | Pending | History | Ticket) -> str | None:
        """A link to the verify page, or None if no page is set or the code is too long for a link."""
        return link_to(self._page(), document.code)

    def _page(self) -> str | None:
        return self._verify_url or self._settings.verify_url()

    def draw(
        self, draw_spec: DrawSpec | Object, *, caller: Caller | None = None, **options: Unpack[Options]
    ) -> Receipt:
        """Commit and reveal."""
        caller = caller or Caller.program()
        with caller.keeping_seed():
            pending = self.log(Order.read("draw", draw_spec, options), caller)
            receipt = self._finish(pending.commitment, bytes.fromhex(pending.seed), Additions(), caller)
            caller.advise(receipt.commitment.spec, notices.on_outcome(receipt.commitment.spec, receipt.outcome))
            return receipt

    def commit(
        self, draw_spec: DrawSpec | Object, *, caller: Caller | None = None, **options: Unpack[CommitOptions]
    ) -> Pending:
        """Fix a draw now, to reveal later."""
        caller = caller or Caller.program()
        with caller.keeping_seed():
            return self.log(Order.read("commit", draw_spec, options), caller)

    def log(self, order: Order, caller: Caller) -> Pending:
        """Review an order, sign and store its commitment, and have that witnessed if the order asks for it."""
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

    def remember_undelivered(self, commitment_id: str, seed: str) -> None:
        """Keep in memory the seed of a `draw` whose caller has gone, so that `reveal` by id can still finish it."""
        self._undelivered.append((commitment_id, bytes.fromhex(seed)))

    def reveal(
        self,
        commitment: Pending | Ticket | Commitment | Input,
        *,
        seed: str | int | None = None,
        challenge: str | None = None,
        beacon_signature: str | None = None,
        caller: Caller | None = None,
    ) -> Receipt:
        """Finish a draw. Give what `commit` gave, an id in this issuer's log, or any issuer's record or code.

        A public draw needs no seed, and nor does a `draw` that this issuer made under a topic.
        """
        caller = caller or Caller.program()
        given = read_arguments("reveal", {"seed": seed, "challenge": challenge, "beacon_signature": beacon_signature})
        if isinstance(commitment, Pending):
            given.setdefault("seed", commitment.seed)
        record = self.held(commitment, caller).commitment
        allow_draws(caller, [record])
        revealing.require_intact(self.services, record)
        additions = Additions(given.get("challenge"), given.get("beacon_signature"))
        revealing.require_additions(record.kind, additions)
        secret = seed_bytes(given["seed"]) if "seed" in given else self._recover(record, caller)
        if not record.has_seed(secret):
            raise EntropyError("wrong_seed", "That is not the seed of this commitment. Copy it exactly.", "seed")
        return self._finish(record, secret, additions, caller)

    def held(self, given: Pending | Commitment | Ticket | Input, caller: Caller) -> Commitment | Ticket:
        """The commitment or the ticket that a caller holds, in any form that `reveal` takes."""
        if isinstance(given, Pending | Commitment | Ticket):
            return given.commitment if isinstance(given, Pending) else given
        if isinstance(given, str) and re.fullmatch("[0-9a-f]{64}", given):
            return self.find(given, caller=caller)
        if isinstance(given, str) and not codes.is_code(given) and "{" not in given:
            raise invalid("commitment_id", "commitment_id must be 64 hex digits in lower case, a code or a link.")
        return reading.before_reveal(reading.read(given, caller))

    def find(self, commitment_id: str, *, caller: Caller | None = None) -> Commitment:
        """A commitment in this issuer's log, or in one that it set aside."""
        caller = caller or Caller.program()
        found = revealing.find(self.services, commitment_id, caller)
        if found is None:
            message = "This issuer's log has no such commitment. If another made it, give its record or its code."
            raise EntropyError("not_found", message, "commitment_id")
        found[1].refuse_later_operation()
        return found[1]

    def requested(self, request_id: str) -> Commitment | None:
        """The commitment that this program's request id made, if it made one."""
        found = self._guard.requested(Request("", request_id))
        return found[1] if found else None

    def _recover(self, record: Commitment, caller: Caller) -> bytes:
        """The seed that nobody gave. Only the id is taken from the caller's record (RCV-5)."""
        if record.public:
            return PUBLIC_SEED
        seed = dict(self._undelivered.copy()).get(record.id)
        found = revealing.find(self.services, record.id, caller) if seed or record.topic else None
        if found and (seed := seed or found[0].recover(found[1])):
            return seed
        advice = "If it was made with a request_id, repeat that call."
        raise invalid("seed", f"Give the seed that commit returned. The log keeps no copy of it. {advice}")

    def history(self, topic: str, *, caller: Caller | None = None) -> History:
        """Every attempt under a topic, with each result that can be recovered now."""
        caller = caller or Caller.program()
        read_arguments("history", {"topic": topic})
        return History(tuple(histories.gather(self.services, topic, caller)))

    def prove(
        self,
        topic: str,
        *,
        seed: str | int | None = None,
        beacon_signature: str | None = None,
        caller: Caller | None = None,
    ) -> Proof:
        """The proof of a topic's witnessed draw. Before the round it asks missing witnesses again, and is too early."""
        caller = caller or Caller.program()
        read_arguments("prove", {"topic": topic})
        commitment = self._witnessing.first_under(topic, caller)
        checkpoint, leaves = self._witnessing.best_checkpoint(commitment, caller)
        return Proof(
            self.reveal(commitment, seed=seed, beacon_signature=beacon_signature, caller=caller), checkpoint, leaves
        )

    def recent(
        self,
        *,
        limit: int = 20,
        since: str | None = None,
        topic: str | None = None,
        topic_prefix: str | None = None,
        before: int | None = None,
        caller: Caller | None = None,
    ) -> Object:
        """The result of the tool's `list`. If there are more, `next` is the `before` that gives them."""
        caller = caller or Caller.program()
        given = read_arguments(
            "list", {"limit": limit, "since": since, "topic": topic, "topic_prefix": topic_prefix, "before": before}
        )
        start = "" if since is None else _start_time(since)
        query = Query(given["limit"] + 1, start, topic, caller.prefixes_within(topic_prefix), given.get("before"))
        with self.services.store.opened() as ledger:
            rows, owner = ledger.recent(query), ledger.owner()
        if owner is None and (state := self.services.signer.read()):
            owner = state.key.public
        page = rows[: given["limit"]]
        more = {"next": page[-1]["sequence"]} if len(rows) > len(page) else {}
        return {"issuer": owner, "commitments": page, **more}

    def check(self) -> None:
        """Raise the error that a new commitment would get from the store or the key. Both are made on first use."""
        with self.services.store.opened(to_sign=True) as ledger:
            self._guard.signing_key(ledger)

    def export(self, *, caller: Caller | None = None) -> list[bytes]:
        """The signed chain as JSON lines, without draw specs. If the log is damaged, that is a warning."""
        caller = caller or Caller.program()
        with self.services.store.opened() as ledger:
            lines = [_line(without(entry, "draw_spec")) for entry in ledger.entries()]
            problem = self._guard.problem(ledger)
        if problem:
            caller.notify(f"This export may be incomplete or altered. {problem}")
        return lines

    def audit(self, expect: Object | None = None) -> AuditReport:
        """Audit the log itself, with its draw specs and against its key. It is whole only if it could take a draw."""
        expected = read_audit_expectations(expect)
        with self.services.store.opened() as ledger:
            report = audit(map(_line, ledger.entries()), expected, is_log=True)
            problem = self._guard.problem(ledger)
        if problem and report["whole"]:
            if problem.code != "log_damaged":
                raise problem
            failed = problem.check if isinstance(problem, DamagedError) else "key"
            report |= {"whole": False, "fault": {"line": None, "check": failed}}
        return report

    def retire(self) -> Path:
        """Set a file log and its key aside, so that the next draw has a new key. Gives the folder that holds them."""
        store = self.services.store
        if not isinstance(store, FileStore) or self.services.signer is not store.key_file:
            raise invalid(
                "store", "Only a file log can be set aside. For a database, use a new one, and a new key file."
            )
        return store.retire()

    def import_log(self, path: str | os.PathLike[str]) -> Object:
        """Move a file log and its key into this issuer's empty database. Gives the audit of the result."""
        store, signer = self.services.store, self.services.signer
        if isinstance(store, FileStore | MemoryStore) or not isinstance(signer, KeyFile):
            raise EntropyError(
                "invalid_setting", "Set ENTROPY_DATABASE_URL to the database that the log should move to."
            )
        return importing.import_log(FileStore(path), cast("PostgresStore", store), signer)

    def __repr__(self) -> str:
        return f"<Issuer at {self.services.store}>"


def _line(entry: Object) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


def _start_time(since: str) -> str:
    """A date or a time, as a record would write it."""
    time = read_time(f"{since}T00:00Z" if re.fullmatch(r"\d{4}-\d\d-\d\d", since) else since, "since")
    return write_time(min(max(time, START_OF_TIME), END_OF_TIME - 1))
