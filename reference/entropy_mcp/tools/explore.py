"""The `explore` tool."""

from ..caller import Caller
from ..core.encoding import Object, normalise
from ..core.explore import explore
from ..core.shapes import check
from . import results
from .random import take_seed


def run(arguments: Object, caller: Caller, tools: object = None) -> Object:
    request = normalise(arguments)
    check(request, "explore.arguments")
    seed, source = take_seed(request)
    return results.limited(source | explore(request, seed), caller, "Give fewer arms, or shorter names.")
