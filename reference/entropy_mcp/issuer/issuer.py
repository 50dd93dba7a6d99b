"""`Issuer`: the one way in to making and finishing draws. `local` and `remote` are its two forms."""

import os
import re
from collections import deque
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from entropy_core.documents import codes, reading
from entropy_core.documents.commitment import Commitment, allow_draws
from entropy_core.documents.document import Input
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import invalid
from entropy_core.verify.audit import AuditReport

from ..common.arguments import read_arguments, read_audit_expectations
from ..common.caller import Caller
from ..common.links import link_to
from ..common.pending import Pending
from ..common.settings import Settings
from .administration import Administration
from .clock import Clock
from .orders import Order
from .relay import Relay
from .signer import Signer
from .stores.base import Store
from .stores.memory import MemoryStore
from .witnesses import Witness

_UNDELIVERED = 1000  # how many stopped draws an issuer remembers
_ADDRESS_SCHEMES = "https://", "http://"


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

    `store` is a log's path, a postgresql:// address, a Store, or the https:// address of an issuer that runs elsewhere.
    What is left out takes its setting's value.
    """

    def __new__(cls, store: object = None, *, settings: Settings | None = None, **_: Any) -> "Issuer":
        if store is None:
            is_remote = (settings or Settings.from_env()).issuer_url is not None
        else:
            is_remote = isinstance(store, str) and store.lower().startswith(_ADDRESS_SCHEMES)
        if is_remote:
            from .remote import RemoteIssuer

            return super().__new__(RemoteIssuer)
        from .local import LocalIssuer

        return super().__new__(LocalIssuer)

    def __init__(
        self,
        store: Store | str | os.PathLike[str] | None = None,
        *,
        token: str | None = None,
        signer: Signer | None = None,
        clock: Clock | None = None,
        relay: Relay | None = None,
        witnesses: Sequence[Witness] | None = None,
        verify_url: str | None = None,
        settings: Settings | None = None,
    ) -> None:
        self._settings = settings or Settings.from_env()
        self._verify_url = verify_url
        self.relay = relay or Relay(self._settings.beacon_urls, self._settings.beacon_chain)
        self._undelivered: deque[tuple[str, str]] = deque(maxlen=_UNDELIVERED)
        self._start(store, token, signer, clock, witnesses)

    @classmethod
    def from_env(cls) -> "Issuer":
        """The issuer that the command line and the server use."""
        return cls()

    @classmethod
    def in_memory(cls, *, clock: Clock | None = None, relay: Relay | None = None) -> "Issuer":
        """An issuer with a new key, which writes no file and forgets everything when it is dropped."""
        return cls(MemoryStore(), clock=clock, relay=relay)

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
            return self._draw(Order.read("draw", draw_spec, options), caller)

    def commit(
        self, draw_spec: DrawSpec | Object, *, caller: Caller | None = None, **options: Unpack[CommitOptions]
    ) -> Pending:
        """Fix a draw now, to reveal later."""
        caller = caller or Caller.program()
        with caller.keeping_seed():
            return self.log(Order.read("commit", draw_spec, options), caller)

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
        return self._reveal(record, given, caller)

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
        return self._find(commitment_id, caller or Caller.program())

    def history(self, topic: str, *, caller: Caller | None = None) -> History:
        """Every attempt under a topic, with each result that can be recovered now."""
        read_arguments("history", {"topic": topic})
        return self._history(topic, caller or Caller.program())

    def prove(
        self,
        topic: str,
        *,
        seed: str | int | None = None,
        beacon_signature: str | None = None,
        caller: Caller | None = None,
    ) -> Proof:
        """The proof of a topic's witnessed draw. Before the round it asks missing witnesses again, and is too early."""
        given = read_arguments("prove", {"topic": topic, "seed": seed, "beacon_signature": beacon_signature})
        return self._prove(given, caller or Caller.program())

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
        given = {"limit": limit, "since": since, "topic": topic, "topic_prefix": topic_prefix, "before": before}
        return self._recent(read_arguments("list", given), caller or Caller.program())

    def export(self, *, caller: Caller | None = None) -> list[bytes]:
        """The signed chain as JSON lines, without draw specs. If the log is damaged, that is a warning."""
        return self.administration().export(caller or Caller.program())

    def audit(self, expect: Object | None = None) -> AuditReport:
        """Audit the log itself, with its draw specs and against its key. It is whole only if it could take a draw."""
        return self.administration().audit(read_audit_expectations(expect))

    def __repr__(self) -> str:
        return f"<Issuer at {self.place}>"

    def remember_undelivered(self, commitment_id: str, seed: str) -> None:
        """Keep in memory the seed of a `draw` whose caller has gone, so that `reveal` by id can still finish it."""
        self._undelivered.append((commitment_id, seed))

    # Each form provides the rest.

    def _start(self, store: Any, token: str | None, signer: Signer | None, clock: Clock | None, witnesses: Any) -> None:
        raise NotImplementedError

    @property
    def key(self) -> str:
        """The public key, which is made on first use."""
        raise NotImplementedError

    @property
    def place(self) -> str:
        """Where it is, with no password."""
        raise NotImplementedError

    def administration(self) -> Administration:
        """What only someone who has the log itself can do."""
        raise NotImplementedError

    def log(self, order: Order, caller: Caller) -> Pending:
        """Review an order, sign and store its commitment, and have that witnessed if the order asks for it."""
        raise NotImplementedError

    def may_have_logged(self, request_id: str) -> bool:
        """False only if this program's request id is known to have made no commitment."""
        raise NotImplementedError

    def _draw(self, order: Order, caller: Caller) -> Receipt:
        raise NotImplementedError

    def _reveal(self, record: Commitment, given: Object, caller: Caller) -> Receipt:
        raise NotImplementedError

    def _find(self, commitment_id: str, caller: Caller) -> Commitment:
        raise NotImplementedError

    def _history(self, topic: str, caller: Caller) -> History:
        raise NotImplementedError

    def _prove(self, given: Object, caller: Caller) -> Proof:
        raise NotImplementedError

    def _recent(self, given: Object, caller: Caller) -> Object:
        raise NotImplementedError
