// Whether the phrase that a draw used could be a slip in copying the reader's. It never makes a draw fair.
import { looseForm, slightDifference } from "../../src/phrases.ts";
import { partsAgainst } from "../difference.ts";

const withoutPunctuation = (phrase: string): string => looseForm(phrase).replace(/\p{P}/gu, "");

/** Words for what alone tells two unequal phrases apart, or null if they differ by more. */
export function slipBetween(mine: string, used: string): string | null {
  const slight = slightDifference(mine, used);
  if (slight !== null) return slight;
  const [a, b] = [withoutPunctuation(mine), withoutPunctuation(used)];
  if (a === b) return "punctuation or quotation marks";
  const left = [...partsAgainst(a, b)[1]];
  const right = [...partsAgainst(b, a)[1]];
  if (left.length <= 1 && right.length <= 1) return "one character";
  const areSwapped = left.length === 2 && left.toReversed().join("") === right.join("");
  return areSwapped ? "the order of two characters" : null;
}
