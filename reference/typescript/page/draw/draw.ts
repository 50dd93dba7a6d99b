// A commitment that this page made, and the facts that its screens and posts give.
import { QUICKNET, roundTime } from "../../src/beacon.ts";
import { accept, type Spec } from "../../src/draw-spec.ts";
import { counted } from "../../src/english.ts";
import { groupsOf } from "../../src/operations/assign.ts";
import { withGroups } from "../../src/operations/split.ts";
import type { Commitment } from "../../src/records.ts";
import { prizesIn } from "../../src/tickets/prizes.ts";
import { entriesHashes } from "../entries-hash.ts";
import type { Comparable } from "../resemblance.ts";
import { splitAtPrizes } from "../worker/views/prizes.ts";

export type Draw = Comparable & {
  commitment: Commitment;
  title: string;
  /** The prizes as the description writes them, or null. */
  prizes: string | null;
  /** Such as "3 winners from 50 entries". */
  what: string;
  alternates: number;
  /** Sentences on chances, on winning twice and on the size of the teams. */
  rules: string[];
  round: number;
  time: number;
};

function whatIsDrawn(spec: Spec): string {
  const entries = (items: unknown[] = []) => counted(items.length, "entry", "entries");
  switch (spec.operation) {
    case "choose":
      return `${counted(spec.params.k, "winner")} from ${entries(spec.params.items)}`;
    case "split":
      return `${counted(groupsOf(withGroups(spec.params)).names.length, "team")} from ${entries(spec.params.items)}`;
    case "shuffle":
      return `A random order of ${entries(spec.params.items)}`;
    default:
      return "A random draw";
  }
}

function rulesOf(spec: Spec): string[] {
  if (spec.operation === "split") {
    const size = (spec.params.items?.length ?? 0) / groupsOf(withGroups(spec.params)).names.length;
    const sizes = Number.isInteger(size)
      ? counted(size, "member")
      : `${Math.floor(size)} or ${Math.ceil(size)} members`;
    return [`Each team has ${sizes}.`];
  }
  if (spec.operation !== "choose") return [];
  const { weights, replacement, k } = spec.params;
  const rules = [weights ? "Entries have different numbers of chances." : "Every entry has the same chance."];
  if (replacement) rules.push("An entry can win more than once.");
  else if (k > 1) rules.push("No entry can win twice.");
  return rules;
}

export function drawOf(commitment: Commitment): Draw {
  const { description, draw_spec, beacon_anchor } = commitment;
  const spec = accept(draw_spec);
  const round = beacon_anchor?.round ?? 1;
  const parts = prizesIn(spec, description) && splitAtPrizes(description);
  return {
    commitment,
    title: parts?.caption ?? description,
    prizes: parts?.names ?? null,
    what: whatIsDrawn(spec),
    alternates: spec.operation === "choose" ? spec.params.alternates : 0,
    rules: rulesOf(spec),
    round,
    time: roundTime(QUICKNET, round),
    description,
    listHash: commitment.params_hash,
    ...entriesHashes(spec),
  };
}
