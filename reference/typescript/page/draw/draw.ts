// A commitment that this page made, and the facts that its screens and posts give.
import { QUICKNET, roundTime } from "../../src/beacon.ts";
import { accept, type Spec } from "../../src/draw-spec.ts";
import { counted } from "../../src/english.ts";
import { groupsOf } from "../../src/operations/assign.ts";
import { withGroups } from "../../src/operations/split.ts";
import type { Commitment } from "../../src/records.ts";
import { prizesIn } from "../../src/tickets/prizes.ts";
import { entriesHash } from "../entries-hash.ts";
import { splitAtPrizes } from "../worker/views/prizes.ts";

export type Draw = {
  commitment: Commitment;
  title: string;
  /** The prizes as the description writes them, or null. */
  prizes: string | null;
  /** Such as "3 winners from 50 entries". */
  what: string;
  alternates: number;
  time: number;
  entriesHash: string | undefined;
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

export function drawOf(commitment: Commitment): Draw {
  const { description, draw_spec, beacon_anchor } = commitment;
  const spec = accept(draw_spec);
  const parts = prizesIn(spec, description) && splitAtPrizes(description);
  return {
    commitment,
    title: parts?.caption ?? description,
    prizes: parts?.names ?? null,
    what: whatIsDrawn(spec),
    alternates: spec.operation === "choose" ? spec.params.alternates : 0,
    time: roundTime(QUICKNET, beacon_anchor?.round ?? 1),
    entriesHash: entriesHash(spec),
  };
}
