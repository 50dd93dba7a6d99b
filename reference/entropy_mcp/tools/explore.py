"""The `explore` tool."""

from entropy_core.draws.explore import explore
from entropy_core.encoding import Object, normalise
from entropy_core.schemas import check

from ..common.caller import Caller
from . import results
from .random import take_seed


def run(arguments: Object, caller: Caller, tools: object = None) -> Object:
    request = normalise(arguments)
    check(request, "explore.arguments")
    seed, source = take_seed(request)
    return results.limited(source | explore(request, seed), caller, "Give fewer arms, or shorter names.")
