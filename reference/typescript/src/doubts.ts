// Reasons not to rely on a verdict's level: DBT-1 to DBT-3.
import type { Spec } from "./draw-spec.ts";
import { orderMatters } from "./operations/assign.ts";
import type { Attempt } from "./records.ts";
import { prizesIn } from "./tickets/prizes.ts";
import type { Warning } from "./warnings.ts";

/** The codes in the order of DBT-1. */
const DOUBTS = ["one_outcome", "all_chosen", "order_matters", "short_phrase", "no_chance"] as const;
export type Doubt = (typeof DOUBTS)[number];

const SHORTEST_PHRASE = 6;

/** The doubts of a valid commitment or receipt (DBT-1). A ticket's verdict adds `no_chance` by itself. */
export function doubtsOf({ commitment, reveal }: Attempt, spec: Spec, warnings: Warning[]): Doubt[] {
  const prizesDiffer = new Set(prizesIn(spec, commitment.description)).size > 1;
  const applies: Record<Doubt, boolean> = {
    one_outcome: warnings.includes("one_outcome"),
    all_chosen: warnings.includes("all_chosen") && !prizesDiffer,
    order_matters: spec.operation === "assign" && orderMatters(spec.params),
    short_phrase: reveal?.challenge !== undefined && [...reveal.challenge].length < SHORTEST_PHRASE,
    no_chance: false,
  };
  return DOUBTS.filter((doubt) => applies[doubt]);
}

const isForced = (doubt: Doubt): boolean => doubt === "one_outcome" || doubt === "all_chosen";

/** The doubts of a valid history. A forced attempt counts only if every attempt is forced (DBT-3). */
export function historyDoubts(doubtsOfAttempts: Doubt[][]): Doubt[] {
  const found = new Set(doubtsOfAttempts.flat());
  const allForced = doubtsOfAttempts.every((doubts) => doubts.some(isForced));
  return DOUBTS.filter((doubt) => found.has(doubt) && (allForced || !isForced(doubt)));
}
