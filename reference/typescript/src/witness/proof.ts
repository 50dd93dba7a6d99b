// A proof, and what its leaves show: WIT-1, WIT-5 and WIT-10.
import { hex, tag, unhex, utf8 } from "../encoding.ts";
import { at } from "../lists.ts";
import type { Receipt } from "../records.ts";
import { leafHash, rootOf } from "../tree.ts";

export const PROOF_SCHEMA = "entropy/v1/proof";

export type Leaf = [id: string, topic: string];
export type Proof = { schema: string; receipt: Receipt; checkpoint: string; leaves: Leaf[] };

const MAX_SIMILAR = 20;

/** The Merkle root of an issuer's list, in hex (WIT-1). */
export function rootOfLeaves(leaves: Leaf[]): string {
  const prefix = tag("witnessed");
  const hashAt = (position: number) => {
    const [id, topic] = at(leaves, position);
    return leafHash(prefix, unhex(id), utf8(topic));
  };
  return hex(rootOf(hashAt, leaves.length));
}

const withoutMarks = (topic: string): string => topic.replace(/[._/-]/g, "");

/** Finds the topics in the list that differ from this one only in punctuation (WIT-10). */
export function similarTopics(leaves: Leaf[], topic: string): string[] {
  const bare = withoutMarks(topic);
  const found = new Set<string>();
  for (const [, name] of leaves) {
    if (name !== topic && withoutMarks(name) === bare) found.add(name);
    if (found.size === MAX_SIMILAR) break;
  }
  return [...found];
}
