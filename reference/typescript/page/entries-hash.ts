import { operationOf, type Spec } from "../src/draw-spec.ts";
import { canonical, plainHash } from "../src/encoding.ts";
import { asText, skeleton } from "../src/likeness.ts";

/** A hash that two draws share if their lists hold the same entries, in any order. A draw with no list has none. */
export function entriesHash(spec: Spec): string | undefined {
  const entries = operationOf(spec).traits(spec.params).entryLists.flat();
  if (entries.length === 0) return undefined;
  return plainHash(canonical(entries.map((entry) => skeleton(asText(entry))).sort()));
}
