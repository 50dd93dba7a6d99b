"""Recovery: the seeds and ids that an issuer derives from its key, so that a lost reply loses nothing."""

import hmac
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from ..encoding import canonical, tag
from ..errors import require
from . import uuids


class Request(NamedTuple):
    """A call that may be repeated."""

    caller: str
    id: str


def require_secret(request_id: str) -> None:
    """The request id of a commit is as secret as the seed that comes from it (RCV-2)."""
    message = (
        "On a commit, whoever knows the request_id can get the seed. "
        "Give 32 or more hex digits from `random` bytes, and keep them private."
    )
    require(re.fullmatch("[0-9a-fA-F]{32,}", request_id), "request_id", message)


@dataclass(frozen=True)
class Secret:
    """What an issuer derives from (RCV-1)."""

    value: bytes = field(repr=False)

    @classmethod
    def of(cls, private_key: bytes) -> Self:
        return cls(hmac.digest(private_key, tag("recovery"), "sha256"))

    def _derive(self, name: str, *values: Any) -> bytes:
        return hmac.digest(self.value, tag(name) + canonical(list(values)), "sha256")

    def seed(self, operation: str, nonce: str, topic: str | None, request: Request | None) -> bytes | None:
        """The seed of a `draw`, a `commit` or an `ask`, or None where it must be fresh (RCV-2, ASK-1)."""
        if operation == "ask":
            return self._derive("asked-seed", nonce, topic)
        if operation == "draw" and (topic or request):
            return self._derive("draw-seed", nonce, topic)
        if operation == "commit" and request:
            require_secret(request.id)
            return self._derive("commit-seed", nonce, topic, request.caller, request.id)
        return None

    def form_key(self) -> bytes:
        """The key that seals what a form sends back, on any replica (ASK-4)."""
        return self._derive("form-key")

    def request_uuid(self, request: Request) -> str:
        """The attestation id by which a repeated call finds its commitment (RCV-3)."""
        return uuids.from_request(self._derive("request", request.caller, request.id).hex())

    def participant_uuid(self, topic: str, description: str) -> str:
        """The attestation id by which a participant's code finds its deal in a trial (SER-3)."""
        code = description.encode().replace(b" ", b"").lower().decode()  # only ASCII has its case changed
        return uuids.from_request(self._derive("participant", topic, code).hex())
