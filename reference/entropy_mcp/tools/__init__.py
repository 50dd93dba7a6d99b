"""The five tools: arguments in, result out."""

from collections.abc import Callable
from typing import Any

from entropy_core.encoding import Object
from entropy_core.english import quote
from entropy_core.errors import require

from ..common.answer import Answer
from ..common.caller import Caller
from . import ask, commitment, explore, random, test
from .results import Result, as_json
from .toolbox import Toolbox

TOOLS: dict[str, Callable[[Object, Caller, Toolbox], Answer[Result]]] = {
    "random": random.run,
    "ask_to_draw": ask.run,
    "commitment": commitment.run,
    "test": test.run,
    "explore": explore.run,
}

__all__ = ["TOOLS", "Result", "Toolbox", "as_json", "call"]


def call(toolbox: Toolbox, tool: str, arguments: Any, caller: Caller) -> Answer[Result]:
    """Run a tool on arguments that fit `schemas/<tool>.arguments.json`. A refusal raises EntropyError."""
    require(tool in TOOLS, "tool", f"There is no tool {quote(tool)}. Valid: {', '.join(TOOLS)}.")
    require(isinstance(arguments, dict), "arguments", f"The arguments must be an object, not {quote(arguments)}.")
    return TOOLS[tool](arguments, caller, toolbox)
