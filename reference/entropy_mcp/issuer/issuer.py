"""The issuer: the one way in to making and finishing draws."""

import json
import os
import re
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack, cast

from .. import sizes
from ..caller import Caller
from ..core import audit, reading, records
from ..core.beacon import known_round
from ..core.draws import DrawSpec
from ..core.encoding import Object, normalise, without
from ..core.errors import EntropyError, invalid
from ..core.recovery import Request
from ..core.shapes import check
from ..core.stream import seed_bytes
from ..core.times import END_OF_TIME, START_OF_TIME, read_time, write_time
from ..core.verify import allow
from ..documents import Commitment, History, Input, Pending, Proof, Receipt, Ticket, link_to
from ..intent import notices, refusals
from ..intent.addresses import publishes_address
from ..settings import Settings
from . import committing, histories, importing, revealing
from .clock import Clock
from .faults import DamagedError
from .orders import Order
from .parts import assemble
from .relay import Relay
from .revealing import Additions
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


def _given(options: Any) -> Object:
    return {name: value for name, value in options.items() if value is not None}


def _checked(operation: str, **arguments: Any) -> Object:
    """Arguments that are held to the tool's schema, so that a program gets the messages that an agent does."""
    request: Object = normalise(_given(arguments))
    check({"operation": operation, **request}, "commitment.arguments")
    return request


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
        self.parts = assemble(self._settings, store, signer, clock, relay, witnesses)
        self._witnessing = Witnessing(self.parts)
        self._custody = self.parts.custody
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
        return self._custody.public_key()

    def link(self, document: Receipt | Commitment | Pending | History | Ticket) -> str | None:
        """A link to the verify page, or None if no page is set or the code is too long for a link."""
        return link_to(self._verify_url or self._settings.verify_url(), document.code)

    def draw(
        self, draw_spec: DrawSpec | Object, *, caller: Caller | None = None, **options: Unpack[Options]
    ) -> Receipt:
        """Commit and reveal."""
        caller = caller or Caller.program()
        pending = self.place(Order.read("draw", draw_spec, dict(options)), caller)
        with caller.keeping_seed():
            revealed = revealing.finish(
                self.parts, pending.commitment, bytes.fromhex(pending.seed), Additions(), caller
            )
            revealing.note(self.parts, [revealed], caller, are_first=pending.commitment.request_key is None)
            caller.advise(notices.on_outcome(pending.commitment.spec, revealed.reveal["outcome"]))
            return Receipt.of_records(revealed)

    def commit(
        self, draw_spec: DrawSpec | Object, *, caller: Caller | None = None, **options: Unpack[CommitOptions]
    ) -> Pending:
        """Fix a draw now, to reveal later."""
        return self.place(Order.read("commit", draw_spec, dict(options)), caller or Caller.program())

    def place(self, order: Order, caller: Caller) -> Pending:
        """Log an order, and have it witnessed if it asks for that."""
        caller.require_topic(order.topic)
        try:
            self._review(order, caller)
        except EntropyError:
            if order.request_id is None or not self._custody.requested(Request(caller.name, order.request_id)):
                raise  # a request that is already stored can always be repeated
        with caller.keeping_seed():
            pending = committing.commit(self.parts, self._witnessing, order, caller)
            if order.witnessed:
                self._witnessing.cosign(pending.commitment)
            anchor = pending.commitment.anchor
            caller.advise(
                notices.on_commitment(pending.commitment, anchor and known_round(anchor, self.parts.relay.chain()))
            )
            return pending

    def _review(self, order: Order, caller: Caller) -> None:
        """Refuse what the caller's limits or our defaults rule out. Slow work comes here, before the logging."""
        spec = order.spec
        caller.budget.allow(spec.cost)
        refusals.review(spec, order.seed_source == "caller", caller.notify)
        if not order.publish_addresses and publishes_address(spec, order.description):
            raise invalid(
                "publish_addresses",
                "This draw has email addresses, and its receipt and link would publish them for good. Draw from names "
                "or numbers, or use `entropy giveaway open --sealed`. If their owners agree, give publish_addresses "
                "(--publish-addresses).",
            )
        sizes.allow_receipt(spec, order.description, self._settings.raw_verify_url is not None, caller)
        caller.advise(notices.on_spec(spec))

    def remember_undelivered(self, commitment_id: str, seed: str) -> None:
        """Keep in memory the seed of a `draw` whose caller has gone, so that `reveal` by id can still finish it."""
        self._undelivered.append((commitment_id, bytes.fromhex(seed)))

    def reveal(
        self,
        commitment: Pending | Ticket | records.Commitment | Input,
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
        given = _checked("reveal", seed=seed, challenge=challenge, beacon_signature=beacon_signature)
        if isinstance(commitment, Pending):
            given.setdefault("seed", commitment.seed)
        if isinstance(commitment, Pending | Ticket):
            commitment = commitment.commitment
        record = self._commitment(commitment, caller)
        allow(caller.budget, record)
        revealing.require_intact(self.parts, record)
        additions = Additions(given.get("challenge"), given.get("beacon_signature"))
        revealing.require_additions(record.kind, additions)
        secret = seed_bytes(given["seed"]) if "seed" in given else self._recover(record, caller)
        if not record.has_seed(secret):
            raise EntropyError("wrong_seed", "That is not the seed of this commitment. Copy it exactly.", "seed")
        revealed = revealing.finish(self.parts, record, secret, additions, caller)
        revealing.note(self.parts, [revealed], caller)
        return Receipt.of_records(revealed)

    def find(self, commitment_id: str, *, caller: Caller | None = None) -> Commitment:
        """A commitment in this issuer's log, or in one that it set aside."""
        caller = caller or Caller.program()
        found = revealing.find(self.parts, commitment_id, caller)
        if found is None:
            message = "This issuer's log has no such commitment. If another made it, give its record or its code."
            raise EntropyError("not_found", message, "commitment_id")
        found[1].refuse_later_operation()
        return Commitment.of_record(found[1])

    def requested(self, request_id: str) -> Commitment | None:
        """The commitment that this program's request id made, if it made one."""
        found = self._custody.requested(Request("", request_id))
        return Commitment.of_record(found[1]) if found else None

    def _commitment(self, given: records.Commitment | Input, caller: Caller) -> records.Commitment:
        if isinstance(given, records.Commitment):
            return given
        if isinstance(given, str) and re.fullmatch("[0-9a-f]{64}", given):
            return self.find(given, caller=caller)
        if isinstance(given, str) and re.fullmatch(r"\s*[0-9a-fA-F]*\s*", given):
            raise invalid("commitment_id", "A commitment's id is 64 hex digits, in lower case.")
        return reading.read_any(given, caller.budget).commitment

    def _recover(self, record: records.Commitment, caller: Caller) -> bytes:
        """The seed that nobody gave. Only the id is taken from the caller's record (RCV-5)."""
        if record.public:
            return records.PUBLIC_SEED
        seed = dict(self._undelivered.copy()).get(record.id)
        found = revealing.find(self.parts, record.id, caller) if seed or record.topic else None
        if found and (seed := seed or found[0].recover(found[1])):
            return seed
        advice = "If it was made with a request_id, repeat that call."
        raise invalid("seed", f"Give the seed that commit returned. The log keeps no copy of it. {advice}")

    def history(self, topic: str, *, caller: Caller | None = None) -> History:
        """Every attempt under a topic, with each result that can be recovered now."""
        caller = caller or Caller.program()
        _checked("history", topic=topic)
        return History.of_records(histories.gather(self.parts, topic, caller))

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
        _checked("prove", topic=topic)
        commitment = self._witnessing.first_under(topic, caller)
        testimony = self._witnessing.testimony(commitment, caller)
        return Proof(self.reveal(commitment, seed=seed, beacon_signature=beacon_signature, caller=caller), testimony)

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
        given = _checked("list", limit=limit, since=since, topic=topic, topic_prefix=topic_prefix, before=before)
        start = "" if since is None else _start_time(since)
        query = Query(given["limit"] + 1, start, topic, caller.prefixes_within(topic_prefix), given.get("before"))
        with self.parts.store.opened() as ledger:
            rows, owner = ledger.recent(query), ledger.owner()
        if owner is None and (state := self.parts.signer.read()):
            owner = state.key.public
        page = rows[: given["limit"]]
        more = {"next": page[-1]["sequence"]} if len(rows) > len(page) else {}
        return {"issuer": owner, "commitments": page, **more}

    def check(self) -> None:
        """Raise the error that a new commitment would get from the store or the key. Both are made on first use."""
        with self.parts.store.opened(to_sign=True) as ledger:
            self._custody.signing_key(ledger)

    def export(self, *, caller: Caller | None = None) -> list[bytes]:
        """The signed chain as JSON lines, without draw specs. If the log is damaged, that is a warning."""
        caller = caller or Caller.program()
        with self.parts.store.opened() as ledger:
            lines = [_line(without(entry, "draw_spec")) for entry in ledger.entries()]
            problem = self._custody.problem(ledger)
        if problem:
            caller.notify(f"This export may be incomplete or altered. {problem}")
        return lines

    def audit(self, expect: Object | None = None) -> audit.AuditReport:
        """Audit the log itself, with its draw specs and against its key. It is whole only if it could take a draw."""
        expected = audit.read_expect({} if expect is None else expect)
        with self.parts.store.opened() as ledger:
            report = audit.audit(map(_line, ledger.entries()), expected, is_log=True)
            problem = self._custody.problem(ledger)
        if problem and report["whole"]:
            if problem.code != "log_damaged":
                raise problem
            failed = problem.check if isinstance(problem, DamagedError) else "key"
            report |= {"whole": False, "fault": {"line": None, "check": failed}}
        return report

    def retire(self) -> Path:
        """Set a file log and its key aside, so that the next draw has a new key. Gives the folder that holds them."""
        store = self.parts.store
        if not isinstance(store, FileStore) or self.parts.signer is not store.key_file:
            raise invalid(
                "store", "Only a file log can be set aside. For a database, use a new one, and a new key file."
            )
        return store.retire()

    def import_log(self, path: str | os.PathLike[str]) -> Object:
        """Move a file log and its key into this issuer's empty database. Gives the audit of the result."""
        store, signer = self.parts.store, self.parts.signer
        if isinstance(store, FileStore | MemoryStore) or not isinstance(signer, KeyFile):
            raise EntropyError(
                "invalid_setting", "Set ENTROPY_DATABASE_URL to the database that the log should move to."
            )
        return importing.import_log(FileStore(path), cast("PostgresStore", store), signer)

    def __repr__(self) -> str:
        return f"<Issuer at {self.parts.store}>"


def _line(entry: Object) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


def _start_time(since: str) -> str:
    """A date or a time, as a record would write it."""
    time = read_time(f"{since}T00:00Z" if re.fullmatch(r"\d{4}-\d\d-\d\d", since) else since, "since")
    return write_time(min(max(time, START_OF_TIME), END_OF_TIME - 1))
