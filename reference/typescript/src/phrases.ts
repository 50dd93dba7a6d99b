// How two phrases differ, when a reader would take them for the same one (VER-9).
import { listed } from "./english.ts";

/** Each kind of difference, and a change that removes it. */
const KINDS: [name: string, remove: (phrase: string) => string][] = [
  ["quotation marks or apostrophes", (phrase) => phrase.replace(/["`´‘’‚‛“”„‟′″ʼ«»]/g, "'")],
  ["spaces or line breaks", (phrase) => phrase.replace(/\s/g, "")],
  ["the way that its characters are encoded", (phrase) => phrase.normalize("NFKC")],
  ["capital letters", (phrase) => phrase.toLowerCase()],
];

const without = (kinds: typeof KINDS, phrase: string): string =>
  kinds.reduce((text, [, remove]) => remove(text), phrase);

/** The phrase with every slight difference removed. */
export const looseForm = (phrase: string): string => without(KINDS, phrase);

/** Words for what alone tells two unequal phrases apart, or null if they differ by more. */
export function slightDifference(a: string, b: string): string | null {
  if (looseForm(a) !== looseForm(b)) return null;
  let needed = KINDS;
  for (const kind of KINDS.toReversed()) {
    const others = needed.filter((other) => other !== kind);
    if (without(others, a) === without(others, b)) needed = others;
  }
  return listed(needed.map(([name]) => name));
}
