// The Merkle tree of RFC 6962: TKT-1.
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";

const LEAF = Uint8Array.of(0);
const NODE = Uint8Array.of(1);

export const leafHash = (...data: Uint8Array[]): Uint8Array => sha256(concatBytes(LEAF, ...data));
export const nodeHash = (left: Uint8Array, right: Uint8Array): Uint8Array => sha256(concatBytes(NODE, left, right));

/** The number of leaves in the first subtree of a tree of more than one. */
export function firstSize(size: number): number {
  let power = 1;
  while (2 * power < size) power *= 2;
  return power;
}

/** The root of `size` leaves from `start` on. Each leaf's hash is asked for once, and none is kept. */
export function rootOf(hashAt: (position: number) => Uint8Array, size: number, start = 0): Uint8Array {
  if (size === 1) return hashAt(start);
  const m = firstSize(size);
  return nodeHash(rootOf(hashAt, m, start), rootOf(hashAt, size - m, start + m));
}

/** The root that a path leads to, or null if the leaf at this position has a path of another length. */
export function rootByPath(leaf: Uint8Array, position: number, size: number, path: Uint8Array[]): Uint8Array | null {
  const sibling = path.at(-1);
  if (size === 1) return sibling ? null : leaf;
  if (!sibling) return null;
  const m = firstSize(size);
  if (position < m) {
    const left = rootByPath(leaf, position, m, path.slice(0, -1));
    return left && nodeHash(left, sibling);
  }
  const right = rootByPath(leaf, position - m, size - m, path.slice(0, -1));
  return right && nodeHash(sibling, right);
}
