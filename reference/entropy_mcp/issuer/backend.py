"""What an issuer does, wherever its log is. `local` and `remote` are the two backends."""

import re
from abc import ABC, abstractmethod
from collections import deque

from entropy_core.documents import codes, reading
from entropy_core.documents.commitment import Commitment, allow_draws
from entropy_core.documents.document import Input
from entropy_core.documents.history import History
from entropy_core.documents.proof import Proof
from entropy_core.documents.receipt import Receipt
from entropy_core.documents.ticket import Ticket
from entropy_core.encoding import Object
from entropy_core.errors import invalid

from ..common.answer import Answer
from ..common.arguments import read_arguments
from ..common.caller import Caller
from ..common.pending import Pending
from .administration import Administration
from .orders import Order
from .relay import Relay
from .revealing import require_intact

_UNDELIVERED = 1000  # how many cancelled draws an issuer remembers


class Backend(ABC):
    """Each call takes who is asking, and returns all that it found."""

    def __init__(self, relay: Relay, has_link: bool) -> None:
        self.relay = relay
        self._has_link = has_link  # whether a brief result will hold a link as well as a code
        self._undelivered: deque[tuple[str, str]] = deque(maxlen=_UNDELIVERED)

    @property
    @abstractmethod
    def key(self) -> str:
        """The public key, which is made on first use."""

    @property
    @abstractmethod
    def place(self) -> str:
        """Where it is, with no password."""

    @abstractmethod
    def form_key(self) -> bytes:
        """A secret that seals the state of a form."""

    @abstractmethod
    def administration(self) -> Administration:
        """What only someone who has the log itself can do."""

    @abstractmethod
    def commit(self, order: Order, caller: Caller) -> Answer[Pending]:
        """Review an order, sign and store its commitment, and have that witnessed if the order asks for it."""

    @abstractmethod
    def draw(self, order: Order, caller: Caller) -> Answer[Receipt]:
        """Commit and reveal."""

    @abstractmethod
    def ask(self, order: Order, caller: Caller) -> Answer[Commitment]:
        """Commit to a draw whose seed is withheld until its first phrase is logged (ASK-1)."""

    @abstractmethod
    def has_request(self, request_id: str, caller: Caller) -> bool:
        """Whether this request id has made a commitment."""

    @abstractmethod
    def find(self, commitment_id: str, caller: Caller) -> Commitment:
        """A commitment in the log, or in one that was set aside."""

    @abstractmethod
    def history(self, topic: str, caller: Caller, after: int | None = None) -> Answer[History]:
        """Every attempt under a topic. With `after`, as many of the later ones as the caller's limits allow."""

    @abstractmethod
    def prove(self, arguments: Object, caller: Caller) -> Answer[Proof]:
        """The proof of a topic's witnessed draw."""

    @abstractmethod
    def recent(self, arguments: Object, caller: Caller) -> Object:
        """The result of the tool's `list`."""

    @abstractmethod
    def _reveal(self, record: Commitment, secrets: Object, caller: Caller) -> Answer[Receipt]:
        """Finish an intact commitment."""

    def reveal(self, record: Commitment, secrets: Object, caller: Caller) -> Answer[Receipt]:
        """`secrets` may have the `seed`, a `challenge` and a `beacon_signature`."""
        secrets = read_arguments("reveal", secrets)
        allow_draws(caller, [record])
        require_intact(record, self.relay)
        seed = dict(self._undelivered.copy()).get(record.id)
        if seed and caller.may_use(record.topic_name):
            secrets = {"seed": seed} | secrets
        return self._reveal(record, secrets, caller)

    def held(self, given: Pending | Commitment | Ticket | Input, caller: Caller) -> Commitment | Ticket:
        """The commitment or the ticket that a caller holds, in any form that `reveal` takes."""
        if isinstance(given, Pending | Commitment | Ticket):
            return given.commitment if isinstance(given, Pending) else given
        if isinstance(given, str) and re.fullmatch("[0-9a-f]{64}", given):
            return self.find(given, caller)
        if isinstance(given, str) and not codes.is_code(given) and "{" not in given:
            raise invalid("commitment_id", "commitment_id must be 64 hex digits in lower case, a code or a link.")
        return reading.before_reveal(reading.read(given, caller))

    def remember_undelivered(self, pending: Pending) -> None:
        """Keep in memory the seed of a `draw` whose caller has gone, so that `reveal` by id can still finish it."""
        self._undelivered.append((pending.id, pending.seed))
