// Which texts a reader could take for one another.
import { canonicalText } from "./encoding.ts";
import { countsOf } from "./multisets.ts";

/**
 * For each Latin spelling, the letters that can pass for it: Cyrillic and Greek ones, and marked ones that Unicode does
 * not decompose.
 */
const TWINS = {
  a: "\u0430\u03b1",
  ae: "æ",
  b: "\u0432\u03b2",
  c: "\u0441",
  d: "\u0501đð",
  e: "\u0435\u03b5",
  h: "\u043d\u04bb\u03b7ħ",
  i: "\u0456\u03b9\u0131",
  j: "\u0458",
  k: "\u043a\u03ba",
  l: "ł",
  m: "\u043c\u03bc",
  n: "\u03bd",
  o: "\u043e\u03bfø",
  oe: "œ",
  p: "\u0440\u03c1",
  s: "\u0455",
  ss: "ß",
  t: "\u0442\u03c4",
  th: "þ",
  x: "\u0445\u03c7",
  y: "\u0443\u03c5",
  z: "\u03b6",
};
const LATIN = new Map(Object.entries(TWINS).flatMap(([latin, twins]) => [...twins].map((twin) => [twin, latin])));
const BORROWED = new RegExp(`[${[...LATIN.keys()].join("")}]`, "g");

const ACCENTS = /[\u0300-\u036f]/g;
const BLANKS = /[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** A mark before a digit stays, so that -1 is not 1 and 1.5 is not 15. */
const PUNCTUATION = /\p{P}(?!\d)/gu;
/** Normalising sorts each run of combining marks in quadratic time, so it gets a short stretch at a time. */
const STRETCH = /[^ -~]{1,64}/gu;

const plain = (stretch: string): string =>
  stretch
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(BLANKS, "")
    .replace(BORROWED, (letter) => LATIN.get(letter) ?? letter);

/** Text without its case, accents, spacing, invisible characters, punctuation and borrowed letters. */
export const skeleton = (text: string): string =>
  text.replace(BLANKS, "").toLowerCase().replace(STRETCH, plain).replace(PUNCTUATION, "");

export const asText = (value: unknown): string => (typeof value === "string" ? value : canonicalText(value));

function tally(keys: string[]): number[] {
  const counts = countsOf(keys);
  return keys.map((key) => counts.get(key) ?? 1);
}

/** For each value: how many times it is listed, and whether an unequal one looks like it. */
export function compare(values: unknown[]): { copies: number; alike: boolean }[] {
  const similar = tally(values.map((value) => skeleton(asText(value))));
  return tally(values.map(canonicalText)).map((copies, i) => ({ copies, alike: copies !== similar[i] }));
}
