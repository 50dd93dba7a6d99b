// Three bandit strategies: EXP-1 to EXP-6.
import * as schemas from "built:validators";
import { ln, sum } from "./arithmetic.ts";
import { Sampler } from "./distributions.ts";
import { demand, fit } from "./errors.ts";
import { readJson } from "./json.ts";
import { greatest } from "./lists.ts";
import { requestSeed, Stream } from "./stream.ts";

type Strategy = "epsilon_greedy" | "thompson" | "ucb1";
type Tally = { pulls?: number; successes?: number; total_reward?: number };
type Arm = { name: string; pulls: number; reward: number };
export type ExploreRequest = {
  arms: string[];
  strategy?: Strategy;
  state?: Record<string, Tally>;
  params?: { epsilon?: number };
  seed?: string | number;
};

/** Checks the arms and their tallies, and gives each arm's pulls and reward (EXP-1, EXP-2). */
function readArms(names: string[], state: Map<string, Tally>, strategy: Strategy): Arm[] {
  const requires = (holds: boolean, message: string) => demand(holds, "invalid_argument", message, "state");
  const distinct = new Set(names);
  demand(distinct.size === names.length, "invalid_argument", "Two arms have one name.", "arms");
  for (const name of state.keys()) requires(distinct.has(name), "A key of state is not an arm.");
  return names.map((name) => {
    const { pulls = 0, successes, total_reward: total } = state.get(name) ?? {};
    const reward = (strategy === "thompson" ? (successes ?? total) : (total ?? successes)) ?? 0;
    requires((successes ?? 0) <= pulls, "An arm has more successes than pulls.");
    requires(pulls > 0 || !total, "An arm has a reward but no pulls.");
    requires(strategy === "epsilon_greedy" || (reward >= 0 && reward <= pulls), "A reward is not in [0, pulls].");
    return { name, pulls, reward };
  });
}

function score(arms: Arm[], strategy: Strategy, stream: Stream): (number | null)[] {
  const sampler = new Sampler(stream);
  const total = sum(arms.map(({ pulls }) => pulls));
  return arms.map(({ pulls, reward }) => {
    if (strategy === "thompson") return sampler.beta(1 + reward, 1 + (pulls - reward));
    if (pulls === 0) return null;
    return strategy === "ucb1" ? reward / pulls + Math.sqrt((2 * ln(total)) / pulls) : reward / pulls;
  });
}

const REASON_FOR_BEST = { epsilon_greedy: "exploit", ucb1: "highest_bound", thompson: "highest_sample" };

export function chooseArm(request: ExploreRequest, stream: Stream) {
  const { arms: names, strategy = "thompson", state = {}, params: { epsilon = 0.1 } = {} } = request;
  const arms = readArms(names, new Map(Object.entries(state)), strategy);
  const scores = score(arms, strategy, stream);
  const scoring = (wanted: number | null) => names.filter((_, i) => scores[i] === wanted);
  const among = (candidates: string[], reason: string) => ({
    arm: stream.among(candidates),
    reason,
    scores: Object.fromEntries(names.map((name, i) => [name, scores[i]])),
  });
  if (scores.includes(null)) return among(scoring(null), "untried");
  if (strategy === "epsilon_greedy" && stream.unit() < epsilon) return among(names, "explore");
  return among(scoring(greatest(scores as number[])), REASON_FOR_BEST[strategy]);
}

export function explore(bytes: Uint8Array) {
  const request = fit(schemas.exploreArguments, readJson(bytes), "invalid_argument");
  const source = requestSeed(request.seed);
  return { ...chooseArm(request, new Stream(source.seed)), ...source };
}
