// A batch of shuffles over lists that share no entry is a wait list in tiers, whose places run on from tier to tier.
import { canonicalText } from "../../../src/encoding.ts";
import type { Part } from "../../../src/operations/batch.ts";

/** For each part, how many places come before it. It is null unless the parts are tiers. */
export function placesBefore(parts: Part[]): number[] | null {
  const seen = new Set<string>();
  const starts: number[] = [];
  let places = 0;
  for (const { draw_spec: spec, repeat } of parts) {
    if (spec.operation !== "shuffle" || repeat > 1) return null;
    const texts = spec.params.items.map(canonicalText);
    if (texts.some((text) => seen.has(text))) return null;
    for (const text of texts) seen.add(text);
    starts.push(places);
    places += texts.length;
  }
  return starts;
}
