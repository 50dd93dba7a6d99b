// Whether the phrase that a draw used could be a slip in copying the reader's. It never makes a draw fair.
import { looseForm, slightDifference } from "../../src/phrases.ts";

const withoutPunctuation = (phrase: string): string => looseForm(phrase).replace(/\p{P}/gu, "");

/** What is left of two texts once their common start and end are taken away. */
function middles(a: string[], b: string[]): [string[], string[]] {
  const shortest = Math.min(a.length, b.length);
  let start = 0;
  while (start < shortest && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}

/** Words for what alone tells two unequal phrases apart, or null if they differ by more. */
export function slipBetween(mine: string, used: string): string | null {
  const slight = slightDifference(mine, used);
  if (slight !== null) return slight;
  const [a, b] = [withoutPunctuation(mine), withoutPunctuation(used)];
  if (a === b) return "punctuation or quotation marks";
  const [left, right] = middles([...a], [...b]);
  if (left.length <= 1 && right.length <= 1) return "one character";
  const areSwapped = left.length === 2 && left.toReversed().join("") === right.join("");
  return areSwapped ? "the order of two characters" : null;
}
