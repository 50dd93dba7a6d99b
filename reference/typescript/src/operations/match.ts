// Items paired with each other: MAT-1 to MAT-6.
import { canonical, hash } from "../encoding.ts";
import { counted, grouped } from "../english.ts";
import { demand } from "../errors.ts";
import { Arrangements } from "../everyday/match-counting.ts";
import { type Link, MatchRules, type Mode, type MatchParams as Params } from "../everyday/match-rules.ts";
import { Tries } from "../everyday/match-tries.ts";
import { Stream } from "../stream.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";

type Outcome = { pairs: [from: unknown, to: unknown][]; unpaired?: unknown };

const MAX_ITEMS = 5000;
const MAX_MENTIONS = 100_000;
const MOST_COUNTED = 16;

const MODE_WORDS: Record<Mode, string> = {
  gifts: "each giving to one other",
  cycle: "each giving to the next in one circle",
  pairs: "put in pairs",
};

const mentions = ({ apart = [], forbid = [] }: Params): number => apart.flat().length + forbid.flat().length;

/** Gives the rules, or refuses params that name too many items (MAT-6) or break MAT-1. */
export function acceptedRules(params: Params): MatchRules {
  demand(mentions(params) <= MAX_MENTIONS, "limit_exceeded", "apart and forbid name items more than 100,000 times.");
  const rules = new MatchRules(params);
  const spare = rules.mode === "pairs" ? rules.n % 2 : 0;
  const item = rules.stuck()[spare];
  if (item !== undefined) requires(false, `The rules leave item ${grouped(item + 1)} of the list without a match.`);
  return rules;
}

function arrange(rules: MatchRules, stream: Stream): Link[] {
  if (rules.n > MOST_COUNTED) return new Tries(rules, stream).firstSuccess();
  const arrangements = new Arrangements(rules);
  return arrangements.at(stream.position(arrangements.count()));
}

const earlierFirst = ([a, b]: Link): Link => (a < b ? [a, b] : [b, a]);

export const match: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("match", given),

  count: ({ items }) => items.length,

  checkRequirements(params) {
    demand(params.items.length <= MAX_ITEMS, "limit_exceeded", "There are more than 5,000 items.");
    const rules = acceptedRules(params);
    if (rules.n <= MOST_COUNTED) {
      requires(new Arrangements(rules).count() > 0, "No arrangement obeys the rules.");
      return rules.n * 2 ** (rules.n - 1);
    }
    const trial = new Tries(rules, new Stream(hash("match-trial", canonical({ operation: "match", params }))));
    demand(
      trial.passTrial(),
      "limit_exceeded",
      "The rules are too tight to draw from. An arrangement may still exist.",
    );
    return trial.steps;
  },

  worstCase: ({ items }) => 2 * space(items) + 2 * items.length,

  draw(params, stream) {
    const { items, mode } = params;
    const arranged = arrange(new MatchRules(params), stream);
    const links = mode === "pairs" ? arranged.map(earlierFirst) : arranged;
    links.sort(([a], [b]) => a - b);
    const outcome: Outcome = { pairs: links.map(([from, to]) => [items[from], items[to]]) };
    const linked = new Set(links.flat());
    const leftOver = items.findIndex((_, item) => !linked.has(item));
    if (leftOver >= 0) outcome.unpaired = items[leftOver];
    return outcome;
  },

  longEnough: ({ items }, stated) => holdsAtLeast(stated.pairs, Math.floor(items.length / 2)),

  describe(params) {
    const sentence = `${counted(params.items.length, "entry", "entries")}, ${MODE_WORDS[params.mode]}.`;
    return mentions(params) > 0 ? `${sentence} The settings rule out some matches.` : sentence;
  },

  traits: (params) => ({
    entryLists: [params.items],
    weightLists: [],
    oneOutcome: params.items.length <= MOST_COUNTED && new Arrangements(new MatchRules(params)).count() === 1,
    allChosen: false,
  }),
};
