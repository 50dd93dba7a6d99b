"""What the tools share."""

import threading
from typing import TYPE_CHECKING, Any

from ..common.settings import Settings

if TYPE_CHECKING:
    from ..issuer import Issuer


class Toolbox:
    """Settings and their issuer, which is loaded only when it is needed, so that verifying starts quickly."""

    def __init__(self, settings: Settings, issuer: "Issuer | None" = None) -> None:
        self.settings = settings
        self._issuer = issuer
        self._making = threading.Lock()

    @property
    def issuer(self) -> "Issuer":
        with self._making:
            if self._issuer is None:
                from ..issuer import Issuer

                self._issuer = Issuer(settings=self.settings)
            return self._issuer

    def with_configured_chain(self, expect: Any) -> Any:
        """The verifier reads no setting, so a front end passes ENTROPY_BEACON_CHAIN on as an expectation."""
        if isinstance(expect, dict) and "beacon_chain" not in expect and (chain := self.settings.beacon_chain()):
            return expect | {"beacon_chain": chain.json}
        return expect
