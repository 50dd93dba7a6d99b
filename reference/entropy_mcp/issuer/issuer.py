"""`Issuer`: making and finishing draws, for a program."""

import logging
import os
from collections.abc import Sequence
from typing import Self, TypedDict, TypeVar, Unpack

from entropy_core.documents.commitment import Commitment
from entropy_core.documents.document import Input
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.draws.spec import DrawSpec
from entropy_core.encoding import Object
from entropy_core.errors import require
from entropy_core.verify.audit import AuditReport

from ..common.answer import Answer
from ..common.arguments import read_arguments, read_audit_expectations
from ..common.caller import Caller, Limits
from ..common.errors import keeping_seed
from ..common.links import link_to
from ..common.pending import Pending
from ..common.settings import Settings
from .backend import Backend
from .clock import Clock
from .local import LocalBackend
from .orders import Order
from .relay import Relay
from .services import assemble
from .signer import Signer
from .stores.base import Store
from .stores.memory import MemoryStore
from .witnesses import Witness

T = TypeVar("T")

_PROGRAM = Caller(limits=Limits(advice_values=0))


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
    change_list: bool | None


class CommitOptions(Options, total=False):
    await_challenge: bool | None
    witnessed: bool | None


class Issuer:
    """Signs commitments and keeps them. Any number of threads can share one, and any number can share a store.

    `store` is a log's path, a postgresql:// address, a Store, or the https:// address of an issuer that runs elsewhere.
    What is left out takes its setting's value.
    """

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
        self._settings = settings = settings or Settings.from_env()
        self._verify_url = verify_url
        relay = relay or Relay(settings.beacon_urls, settings.beacon_chain)
        has_link = bool(verify_url or settings.raw_verify_url)
        self.backend: Backend
        if url := _remote_address(store, settings):
            from .connection import Connection
            from .remote import RemoteBackend

            require(
                not (signer or clock or witnesses), "store", "A remote issuer has its own key, clock and witnesses."
            )
            if token is None and url == settings.issuer_url:  # the token in the environment is for that address alone
                token = settings.token
            self.backend = RemoteBackend(Connection(url, token), settings.issuer_key(), relay, has_link)
        else:
            require(token is None, "token", "A token is for an issuer at an https:// address.")
            self.backend = LocalBackend(assemble(settings, store, signer, clock, relay, witnesses), has_link)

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
        return self.backend.key

    def link(self, document: Receipt | Commitment | Pending | History | Ticket) -> str | None:
        """A link to the verify page, or None if no page is set or the code is too long for a link."""
        return link_to(self._verify_url or self._settings.verify_url(), document.code)

    def draw(self, draw_spec: DrawSpec | Object, **options: Unpack[Options]) -> Receipt:
        """Commit and reveal."""
        with keeping_seed(_PROGRAM) as caller:
            return _logging_notices(self.backend.draw(Order.read("draw", draw_spec, options), caller))

    def commit(self, draw_spec: DrawSpec | Object, **options: Unpack[CommitOptions]) -> Pending:
        """Lock in a draw now, to reveal later."""
        with keeping_seed(_PROGRAM) as caller:
            return _logging_notices(self.backend.commit(Order.read("commit", draw_spec, options), caller))

    def reveal(
        self,
        commitment: Pending | Ticket | Commitment | Input,
        *,
        seed: str | int | None = None,
        challenge: str | None = None,
        beacon_signature: str | None = None,
    ) -> Receipt:
        """Finish a draw. Give what `commit` gave, an id in this issuer's log, or any issuer's record or code.

        A public draw needs no seed, and nor does a `draw` that this issuer made under a topic.
        """
        if seed is None and isinstance(commitment, Pending):
            seed = commitment.seed
        secrets = {"seed": seed, "challenge": challenge, "beacon_signature": beacon_signature}
        return _logging_notices(self.backend.reveal(self.held(commitment).commitment, secrets, _PROGRAM))

    def held(self, given: Pending | Commitment | Ticket | Input) -> Commitment | Ticket:
        """The commitment or the ticket in anything that `reveal` takes."""
        return self.backend.held(given, _PROGRAM)

    def find(self, commitment_id: str) -> Commitment:
        """A commitment in this issuer's log, or in one that it set aside."""
        return self.backend.find(commitment_id, _PROGRAM)

    def history(self, topic: str) -> History:
        """Every attempt under a topic, with each result that can be recovered now."""
        read_arguments("history", {"topic": topic})
        return _logging_notices(self.backend.history(topic, _PROGRAM))

    def prove(self, topic: str, *, seed: str | int | None = None, beacon_signature: str | None = None) -> Proof:
        """The proof of a topic's witnessed draw. Before the round it asks missing witnesses again, and is too early."""
        arguments = read_arguments("prove", {"topic": topic, "seed": seed, "beacon_signature": beacon_signature})
        return _logging_notices(self.backend.prove(arguments, _PROGRAM))

    def recent(
        self,
        *,
        limit: int = 20,
        since: str | None = None,
        topic: str | None = None,
        topic_prefix: str | None = None,
        before: int | None = None,
    ) -> Object:
        """The result of the tool's `list`. If there are more, `next` is the `before` that gives them."""
        given = {"limit": limit, "since": since, "topic": topic, "topic_prefix": topic_prefix, "before": before}
        return self.backend.recent(read_arguments("list", given), _PROGRAM)

    def export(self) -> list[bytes]:
        """The signed chain as JSON lines, without draw specs. If the log is damaged, that is a warning."""
        return _logging_notices(self.backend.administration().export())

    def audit(self, expect: Object | None = None) -> AuditReport:
        """Audit the log itself, with its draw specs and against its key. It is whole only if it could take a draw."""
        return self.backend.administration().audit(read_audit_expectations(expect))

    def __repr__(self) -> str:
        return f"<Issuer at {self.backend.place}>"


def _remote_address(store: object, settings: Settings) -> str | None:
    if store is None:
        return settings.issuer_url
    return store if isinstance(store, str) and store.lower().startswith(("https://", "http://")) else None


def _logging_notices(answer: Answer[T]) -> T:
    """A document cannot hold notices, so they go to `logging`."""
    for notice in answer.all_notices():
        logging.getLogger("entropy").warning(notice)
    return answer.value
