// Reasons not to rely on a verdict's level: DBT-1 to DBT-3, and SER-5.
import { drawsIn, operationOf, type Spec } from "./draw-spec.ts";
import { orderMatters } from "./operations/assign.ts";
import type { Attempt } from "./records.ts";
import type { Series } from "./series.ts";
import { prizesIn } from "./tickets/prizes.ts";
import type { Warning } from "./warnings.ts";

/** The codes in the order of DBT-1. */
const DOUBTS = ["one_outcome", "all_chosen", "order_matters", "short_phrase", "no_chance"] as const;
export type DrawDoubt = (typeof DOUBTS)[number];
export type Doubt = DrawDoubt | "series_broken" | "list_changed";

const SHORTEST_PHRASE = 6;

/** Whether a warning or a doubt says that the settings, and not chance, decided who won (VRD-4). */
export const isForced = (code: string): boolean => code === "one_outcome" || code === "all_chosen";

function leavesNoChance(spec: Spec): boolean {
  const { oneOutcome, allChosen } = operationOf(spec).traits(spec.params);
  return oneOutcome || allChosen;
}

/** The doubts of a valid commitment or receipt (DBT-1, BAT-5). A ticket's verdict adds `no_chance` by itself. */
export function doubtsOf({ commitment, reveal }: Attempt, spec: Spec, warnings: Warning[]): Doubt[] {
  const prizesDiffer = new Set(prizesIn(spec, commitment.description)).size > 1;
  const forced = warnings.some(isForced) && (spec.operation !== "batch" || drawsIn(spec).every(leavesNoChance));
  const applies: Record<DrawDoubt, boolean> = {
    one_outcome: forced && warnings.includes("one_outcome"),
    all_chosen: forced && warnings.includes("all_chosen") && !prizesDiffer,
    order_matters: drawsIn(spec).some((draw) => draw.operation === "assign" && orderMatters(draw.params)),
    short_phrase: reveal?.challenge !== undefined && [...reveal.challenge].length < SHORTEST_PHRASE,
    no_chance: false,
  };
  return DOUBTS.filter((doubt) => applies[doubt]);
}

/** The doubts of a valid history. A forced attempt counts only if every attempt is forced (DBT-3). */
export function historyDoubts(doubtsOfAttempts: Doubt[][], series?: Series): Doubt[] {
  const found = new Set(doubtsOfAttempts.flat());
  const allForced = doubtsOfAttempts.every((doubts) => doubts.some(isForced));
  const doubts: Doubt[] = DOUBTS.filter((doubt) => found.has(doubt) && (allForced || !isForced(doubt)));
  if (series && series.broken_at !== null) doubts.push("series_broken");
  if (series && series.changes.length > 0) doubts.push("list_changed");
  return doubts;
}
