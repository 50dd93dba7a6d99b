// The Merkle tree of RFC 6962, for the tests' tickets and proofs. Hashes are in hex.
import { sha256 } from "./records.mjs";

const bytes = (hex) => Buffer.from(hex, "hex");

export const leafHash = (...data) => sha256(Buffer.of(0), ...data);

/** Each level of the tree, from the leaves up to the root. An odd node moves up as it is. */
export function levelsOf(leaves) {
  const levels = [leaves];
  while (levels.at(-1).length > 1) {
    const below = levels.at(-1);
    const level = [];
    for (let i = 0; i < below.length; i += 2) {
      level.push(i + 1 < below.length ? sha256(Buffer.of(1), bytes(below[i]), bytes(below[i + 1])) : below[i]);
    }
    levels.push(level);
  }
  return levels;
}

export const rootOf = (levels) => levels.at(-1)[0];

export const pathOf = (levels, position) => levels.flatMap((level, height) => level[(position >> height) ^ 1] ?? []);
