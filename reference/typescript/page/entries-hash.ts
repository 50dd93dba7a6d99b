// What a note keeps of a draw's list, so that a later draw on the same people can be recognised.
import { operationOf, type Spec } from "../src/draw-spec.ts";
import { canonical, plainHash } from "../src/encoding.ts";
import { asText, skeleton } from "../src/likeness.ts";
import { sampleOf } from "./entries-sample.ts";
import type { Subject } from "./protocol.ts";

/** Two draws share `entriesHash` if their lists hold the same entries, in any order. A draw with no list has neither. */
export function entriesHashes(spec: Spec): Pick<Subject, "entriesHash" | "entriesSample"> {
  const entries = operationOf(spec).traits(spec.params).entryLists.flat();
  if (entries.length === 0) return {};
  const plain = entries.map((entry) => skeleton(asText(entry))).sort();
  return { entriesHash: plainHash(canonical(plain)), entriesSample: sampleOf(plain) };
}
