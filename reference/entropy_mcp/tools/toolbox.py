"""What the tools share."""

import threading
from typing import TYPE_CHECKING, Any

from ..common.settings import Settings

if TYPE_CHECKING:
    from ..issuer import Issuer
    from ..issuer.backend import Backend


class Toolbox:
    """Settings and their issuer, which is loaded only when it is needed, so that verifying starts quickly."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._issuer: Issuer | None = None
        self._lock = threading.Lock()

    @property
    def issuer(self) -> "Issuer":
        with self._lock:
            if self._issuer is None:
                from ..issuer import Issuer

                self._issuer = Issuer(settings=self.settings)
            return self._issuer

    @property
    def backend(self) -> "Backend":
        return self.issuer.backend

    def with_configured_chain(self, expect: Any) -> Any:
        """The verifier reads no setting, so a front end passes ENTROPY_BEACON_CHAIN on as an expectation."""
        if isinstance(expect, dict) and "beacon_chain" not in expect and (chain := self.settings.beacon_chain()):
            return expect | {"beacon_chain": chain.json}
        return expect
