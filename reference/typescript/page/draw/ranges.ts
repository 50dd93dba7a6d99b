// A list of ticket numbers that is written as ranges, such as "1-250 and 301-500".
import { sum } from "../../src/arithmetic.ts";
import { times } from "../../src/lists.ts";
import { refuse } from "./questions.ts";

/** `from` is kept as it was written, since any zeros before it give the width of every number. */
export type Range = { from: string; count: number };

const RANGE = /^(\d{1,9}) ?(?:-|–|—|\.{2,3}|…|to) ?(\d{1,9})$/i;
const NUMBER = /^\d{1,9}$/;
const BETWEEN_RANGES = /[,;&+\n]|\band\b|(?<=\d) (?=\d)/i;

/** In "1-2,500" the comma may be part of the number, or may start another one. */
const THOUSANDS = /\d ?(?:-|–|—|to) ?\d{1,3},\d{3}(?:$|[, ] ?(?:\d|and))/im;

export const mayBeRange = (text: string): boolean => RANGE.test(text);

function rangeOf(part: string): Range | null {
  if (NUMBER.test(part)) return { from: part, count: 1 };
  const [, from, to] = RANGE.exec(part) ?? [];
  if (from === undefined || Number(to) <= Number(from)) return null;
  return { from, count: Number(to) - Number(from) + 1 };
}

/** Null unless the lines hold only rising ranges and single numbers, with at least one range. */
export function rangesIn(lines: string[]): Range[] | null {
  const text = lines.join("\n");
  if (!/\p{L}/u.test(text.replace(/and|to/gi, "")) && THOUSANDS.test(text)) {
    refuse(
      "list",
      "Write a number such as 2500 with no comma in it, and put a space after a comma between two numbers.",
    );
  }
  const ranges = text
    .split(BETWEEN_RANGES)
    .map((part) => part.trim())
    .filter((part) => part !== "")
    .map(rangeOf);
  if (!ranges.every((range) => range !== null)) return null;
  if (ranges.every(({ count }) => count === 1)) return null;
  return ranges;
}

export const sizeOf = (ranges: Range[]): number => sum(ranges.map(({ count }) => count));

export const numbersIn = (ranges: Range[]): string[] =>
  ranges.flatMap(({ from, count }) => times(count, (i) => `${Number(from) + i}`.padStart(from.length, "0")));
