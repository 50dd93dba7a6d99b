"""The table of tools, and what they share."""

import threading
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..caller import Caller
from ..core.encoding import Object
from ..core.errors import brief, require
from ..settings import Settings

if TYPE_CHECKING:
    from ..issuer import Issuer

TOOLS = ("random", "commitment", "test", "explore")


class Toolbox:
    """The tools, under one set of settings. Each tool, and the issuer, is loaded only when it is first needed."""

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

    def call(self, tool: str, arguments: Any, caller: Caller | None = None) -> Object:
        """Run a tool on arguments that fit `schemas/<tool>.arguments.json`. A refusal raises EntropyError."""
        require(tool in TOOLS, "tool", f"There is no tool {brief(tool)}. Valid: {', '.join(TOOLS)}.")
        require(isinstance(arguments, dict), "arguments", f"The arguments must be an object, not {brief(arguments)}.")
        from .results import with_notices

        caller = caller or Caller()
        with caller.keeping_seed():
            return with_notices(import_module(f"{__package__}.{tool}").run(arguments, caller, self), caller)

    def with_configured_chain(self, expect: Any) -> Any:
        """The verifier reads no setting, so a front end passes ENTROPY_BEACON_CHAIN on as an expectation."""
        if isinstance(expect, dict) and "beacon_chain" not in expect and (chain := self.settings.beacon_chain()):
            return expect | {"beacon_chain": chain.json}
        return expect
