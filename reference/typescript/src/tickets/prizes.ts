// The prizes that a description names: TKT-7.
import { sum } from "../arithmetic.ts";
import type { Spec } from "../draw-spec.ts";
import { times } from "../lists.ts";

const OPENING = "Prizes: ";
const REPEAT = / x([1-9]\d{0,6})$/;

function readPart(part: string): { name: string; count: number } {
  const repeat = REPEAT.exec(part);
  if (!repeat) return { name: part, count: 1 };
  return { name: part.slice(0, repeat.index), count: Number(repeat[1]) };
}

/** One prize for each of the `k` winners in order, or null if there are no prizes. The committer wrote the names. */
export function prizesOf(description: string, k: number): string[] | null {
  const line = description.slice(description.lastIndexOf("\n") + 1);
  if (!line.startsWith(OPENING)) return null;
  const parts = line.slice(OPENING.length).split("; ").map(readPart);
  if (parts.some(({ name }) => name === "") || sum(parts.map(({ count }) => count)) !== k) return null;
  return parts.flatMap(({ name, count }) => times(count, () => name));
}

/** The prizes of a draw. Only a `choose` or a `lottery` can have any. */
export function prizesIn(spec: Spec, description: string): string[] | null {
  const hasWinners = spec.operation === "choose" || spec.operation === "lottery";
  return hasWinners ? prizesOf(description, spec.params.k) : null;
}
