"""The `explore` tool."""

from entropy_core.draws.explore import explore
from entropy_core.draws.stream import Stream
from entropy_core.encoding import Object, normalise
from entropy_core.schemas import check

from ..common.answer import Answer
from ..common.caller import Caller
from .random import take_seed
from .results import Result, limited


def run(arguments: Object, caller: Caller, tools: object = None) -> Answer[Result]:
    request = normalise(arguments)
    check(request, "explore.arguments")
    seed, source = take_seed(request)
    return limited(
        Answer(Result(source | explore(request, Stream(seed)))), caller.limits, "Give fewer arms, or shorter names."
    )
