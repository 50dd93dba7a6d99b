"""Explore: which arm of a bandit to try next."""

from collections import Counter
from math import sqrt
from typing import Any, NamedTuple

from ..encoding import Object
from ..english import quote
from ..errors import require
from ..schemas import schema, with_defaults
from .arithmetic import ln, total
from .distributions import Sampler
from .stream import Stream

_EPSILON = schema("explore.arguments")["properties"]["params"]["properties"]["epsilon"]["default"]


class _Tally(NamedTuple):
    pulls: float
    reward: float


def _tally(arm: str, state: Object, strategy: str) -> _Tally:
    """An arm's pulls and reward, if they suit the strategy (EXP-1, EXP-2)."""
    pulls, successes, name = state.get("pulls", 0), state.get("successes", 0), f"The arm {quote(arm)}"
    require(successes <= pulls, "state", f"{name} has more successes ({successes}) than pulls ({pulls}).")
    require(pulls or not state.get("total_reward"), "state", f"{name} has a total_reward but no pulls.")
    reward: Any = successes if strategy == "thompson" and "successes" in state else state.get("total_reward", successes)
    message = f"{name} has total_reward {reward} from {pulls} pulls, but {strategy} needs each to pay from 0 to 1."
    require(strategy == "epsilon_greedy" or 0 <= reward <= pulls, "state", f"{message} Rescale, or use epsilon_greedy.")
    return _Tally(float(pulls), float(reward))


def explore(request: Object, stream: Stream) -> Object:
    """The arm to try next, for a request that fits its schema (EXP-3 to EXP-6)."""
    request = with_defaults(request, "explore.arguments")
    arms, state, strategy = request["arms"], request.get("state", {}), request["strategy"]
    commonest, times = Counter[str](arms).most_common(1)[0]
    require(times == 1, "arms", f"The arm {quote(commonest)} is listed more than once.")
    tallies = {arm: _tally(arm, state.get(arm, {}), strategy) for arm in arms}
    for arm in state:
        require(arm in tallies, "state", f"state names {quote(arm)}, which is not in arms.")

    sampler = Sampler(stream)
    if strategy == "thompson":
        scores = {arm: sampler.beta(1 + reward, 1 + (pulls - reward)) for arm, (pulls, reward) in tallies.items()}
    else:
        scores = {arm: reward / pulls for arm, (pulls, reward) in tallies.items() if pulls}
    if strategy == "ucb1" and scores:
        spread = 2 * ln(total(tally.pulls for tally in tallies.values()))
        scores = {arm: mean + sqrt(spread / tallies[arm].pulls) for arm, mean in scores.items()}

    if len(scores) < len(arms):
        among, reason = [arm for arm in arms if arm not in scores], "untried"
    elif strategy == "epsilon_greedy" and stream.unit() < request.get("params", {}).get("epsilon", _EPSILON):
        among, reason = arms, "explore"
    else:
        highest = max(scores.values())
        among = [arm for arm in arms if scores[arm] == highest]
        reason = {"epsilon_greedy": "exploit", "ucb1": "highest_bound", "thompson": "highest_sample"}[strategy]
    return {"arm": _among(among, stream), "reason": reason, "scores": {arm: scores.get(arm) for arm in arms}}


def _among(arms: list[str], stream: Stream) -> str:
    return arms[stream.below(len(arms))]
