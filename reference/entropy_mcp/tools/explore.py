"""The `explore` tool."""

from collections.abc import Iterator

from entropy_core.draws.explore import explore
from entropy_core.draws.stream import Stream
from entropy_core.encoding import Object, normalise
from entropy_core.english import quote
from entropy_core.errors import EntropyError, invalid
from entropy_core.schemas import check

from ..common.answer import Answer
from ..common.caller import Caller
from ..intent import refusals
from .random import take_seed
from .results import Result, limited


def run(arguments: Object, caller: Caller, tools: object = None) -> Answer[Result]:
    request = normalise(arguments)
    check(request, "explore.arguments")
    seed, source = take_seed(request)
    result = source | explore(request, Stream(seed))
    found = refusals.settle(_without_rewards(request.get("state", {})), is_replay="seed" in request)
    return limited(Answer(Result(result), tuple(found)), caller.limits, "Give fewer arms, or shorter names.")


def _without_rewards(state: Object) -> Iterator[EntropyError]:
    for arm, tally in state.items():
        if tally.keys() == {"pulls"} and tally["pulls"]:
            problem = f"The arm {quote(arm)} has pulls and no reward, so each would count as a failure."
            yield invalid("state", f"{problem} Give its successes or total_reward, even if that is 0.")
