// The draws that this browser made. They are kept for their posts and results, and to warn of a second draw.
import { readCommitment } from "../../src/documents.ts";
import { resembles } from "../resemblance.ts";
import { MADE, readEach, storage, write, writeOnce } from "../storage.ts";
import { type Draw, drawOf } from "./draw.ts";

const REPLACED = "entropy/replaced/";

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
  storage?.removeItem(REPLACED + draw.commitment.commitment_id);
  unstored.delete(draw);
}

/** The latest draw with largely the same entries, or with a similar name or prize. */
export const earlierLike = (draw: Draw): Draw | undefined => madeDraws().find((other) => resembles(draw, other));

/** The place of each winner whom the organiser has replaced, in the order that it happened. */
export function replacedIn({ commitment }: Draw): number[] {
  const stored = readEach<unknown[]>(REPLACED + commitment.commitment_id, (places) =>
    Array.isArray(places) ? places : null,
  );
  return stored.flat().filter((place): place is number => Number.isInteger(place));
}

/** False if this browser cannot keep it. */
export const keepReplaced = ({ commitment }: Draw, places: number[]): boolean =>
  write(REPLACED + commitment.commitment_id, JSON.stringify(places));
