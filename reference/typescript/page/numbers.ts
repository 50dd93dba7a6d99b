// Places and chances in words.
import { grouped } from "../src/english.ts";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** Such as "2nd". A place is written so, because a bare number could be taken for a ticket's. */
export const ordinal = (place: number): string => `${grouped(place)}${ENDINGS[ORDINALS.select(place)] ?? "th"}`;

export function chanceWords(chances: number | bigint): string {
  if (Number(chances) === 0) return "no chance";
  return Number(chances) === 1 ? "1 chance" : `${chances} chances`;
}
