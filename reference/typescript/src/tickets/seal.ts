// Sealing a list: TKT-2.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { bigEndian, hex, tag, unhex, utf8 } from "../encoding.ts";
import { at } from "../lists.ts";
import { firstSize, nodeHash } from "../tree.ts";
import { SALT_LENGTH, ticketLeaf } from "./ticket.ts";

export type List = { secret: string; entries: string[]; weights: number[] };
type Runs = [length: number, weight: number][];
type Sealed = {
  params: { min: number; max: number; root: string; weights?: Runs };
  tickets: { number: number; salt: string; path: string[] }[];
};
type Leaf = { entry: string; weight: number; salt: string; number: number; path: string[] };

function saltOf(secret: string, row: number, entry: string): string {
  const message = concatBytes(tag("ticket-salt"), bigEndian(row, 8), utf8(entry));
  return hex(hmac(sha256, unhex(secret), message).subarray(0, SALT_LENGTH));
}

function byWeightAndSalt(a: Leaf, b: Leaf): number {
  if (a.weight !== b.weight) return a.weight - b.weight;
  return a.salt < b.salt ? -1 : 1;
}

/** The root of these leaves. On the way, each one's path is filled in. */
function growTree(leaves: Leaf[]): Uint8Array {
  if (leaves.length === 1) return ticketLeaf(at(leaves, 0).salt, at(leaves, 0).entry);
  const m = firstSize(leaves.length);
  const left = growTree(leaves.slice(0, m));
  const right = growTree(leaves.slice(m));
  const [leftHex, rightHex] = [hex(left), hex(right)];
  for (const [i, { path }] of leaves.entries()) path.push(i < m ? rightHex : leftHex);
  return nodeHash(left, right);
}

function weightRuns(sorted: Leaf[]): Runs {
  const runs: Runs = [];
  for (const { weight } of sorted) {
    const last = runs.at(-1);
    if (last?.[1] === weight) last[0]++;
    else runs.push([1, weight]);
  }
  return runs;
}

/** The tickets are in the order of the entries. */
export function seal({ secret, entries, weights }: List): Sealed {
  const leaves = entries.map(
    (entry, row): Leaf => ({ entry, weight: at(weights, row), salt: saltOf(secret, row, entry), number: 0, path: [] }),
  );
  const sorted = [...leaves].sort(byWeightAndSalt);
  for (const [position, leaf] of sorted.entries()) leaf.number = position + 1;
  const params: Sealed["params"] = { min: 1, max: leaves.length, root: hex(growTree(sorted)) };
  if (weights.some((weight) => weight !== 1)) params.weights = weightRuns(sorted);
  return { params, tickets: leaves.map(({ number, salt, path }) => ({ number, salt, path })) };
}
