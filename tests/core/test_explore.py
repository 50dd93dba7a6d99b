import math
import random
from collections import Counter

import pytest
from scipy import stats

import entropy_mcp
from support.clients import cli, cli_json, refusal

STRATEGIES = ["epsilon_greedy", "thompson", "ucb1"]
ARMS = ["a", "b", "c"]


def explore(strategy, state, seed=0, **more):
    return entropy_mcp.call("explore", {"arms": ARMS, "strategy": strategy, "state": state, "seed": seed, **more})


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_converges_on_the_best_arm(strategy):
    world, rates = random.Random(1), {"a": 0.2, "b": 0.7, "c": 0.4}
    state, picks = {arm: {"pulls": 0, "successes": 0} for arm in ARMS}, []
    for turn in range(1500):
        picks.append(arm := explore(strategy, state, turn)["arm"])
        state[arm]["pulls"] += 1
        state[arm]["successes"] += world.random() < rates[arm]
    assert picks[-500:].count("b") > 425


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("state", [{}, {arm: {"pulls": 4, "successes": 2} for arm in ARMS}])
def test_ties_and_untried_arms_are_not_decided_by_position(strategy, state):
    counts = Counter(explore(strategy, state, turn)["arm"] for turn in range(450))
    assert stats.chisquare([counts[arm] for arm in ARMS]).pvalue > 0.001


def test_scores_follow_the_textbook():
    state = {"a": {"pulls": 10, "successes": 7}, "b": {"pulls": 5, "total_reward": 1.5}, "c": {"pulls": 1}}
    assert explore("ucb1", state)["scores"]["b"] == pytest.approx(0.3 + math.sqrt(2 * math.log(16) / 5))
    sampled = [explore("thompson", state, turn)["scores"]["a"] for turn in range(600)]
    assert stats.kstest(sampled, stats.beta(8, 4).cdf).pvalue > 0.001
    reasons = [explore("epsilon_greedy", state, turn, params={"epsilon": 0.3})["reason"] for turn in range(600)]
    assert stats.binomtest(reasons.count("explore"), 600, 0.3).pvalue > 0.001


@pytest.mark.parametrize(
    "state", [{"b": {"pulls": 1, "successes": 2}}, {"zed": {}}, {"c": {"pulls": 1, "total_reward": 7}}]
)
def test_impossible_state_is_refused_by_name(state):
    assert repr(next(iter(state))) in refusal(explore, "ucb1", state).message


def test_the_command_line():
    words = "explore", *ARMS, "--strategy", "ucb1", "--state", '{"a": {"pulls": 1}, "c": {"pulls": 1}}', "--seed", "0"
    assert cli_json(*words) == explore("ucb1", {"a": {"pulls": 1}, "c": {"pulls": 1}})
    assert cli(*words).stdout.startswith("b\n\nReason: untried")
