"""The four tools: arguments in, result out."""

from collections.abc import Callable
from typing import Any

from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import require

from ..common.caller import Caller
from . import commitment, explore, random, test
from .results import with_notices
from .toolbox import Toolbox

TOOLS: dict[str, Callable[[Object, Caller, Toolbox], Object]] = {
    "random": random.run,
    "commitment": commitment.run,
    "test": test.run,
    "explore": explore.run,
}

__all__ = ["TOOLS", "Toolbox", "call"]


def call(toolbox: Toolbox, tool: str, arguments: Any, caller: Caller) -> Object:
    """Run a tool on arguments that fit `schemas/<tool>.arguments.json`. A refusal raises EntropyError."""
    require(tool in TOOLS, "tool", f"There is no tool {quote(tool)}. Valid: {', '.join(TOOLS)}.")
    require(isinstance(arguments, dict), "arguments", f"The arguments must be an object, not {quote(arguments)}.")
    with caller.keeping_seed():
        return with_notices(TOOLS[tool](arguments, caller, toolbox), caller)
