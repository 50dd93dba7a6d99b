// The draws that this browser made. They are kept so that a post can be had again, and a second draw is warned of.
import { readCommitment } from "../../src/documents.ts";
import { readEach, storage, writeOnce } from "../storage.ts";
import { type Draw, drawOf } from "./draw.ts";

const MADE = "entropy/made/";

/** Those that the browser would not store. They last until the page is closed. */
const unstored = new Set<Draw>();

/** The latest first. */
export function madeDraws(): Draw[] {
  const stored = readEach<Draw>(MADE, (commitment) => drawOf(readCommitment(commitment)));
  const madeAt = ({ commitment }: Draw) => Date.parse(commitment.committed_at);
  return [...stored, ...unstored].sort((a, b) => madeAt(b) - madeAt(a));
}

export function keepDraw(draw: Draw): void {
  if (!writeOnce(MADE + draw.commitment.commitment_id, JSON.stringify(draw.commitment))) unstored.add(draw);
}

export const isStored = (draw: Draw): boolean => !unstored.has(draw);

export function forgetDraw(draw: Draw): void {
  storage?.removeItem(MADE + draw.commitment.commitment_id);
  unstored.delete(draw);
}

/** The latest draw with the same entries in any order, or with the same name. */
export const earlierLike = ({ entriesHash, title }: Draw): Draw | undefined =>
  madeDraws().find((other) => other.entriesHash === entriesHash || (title !== "" && other.title === title));
