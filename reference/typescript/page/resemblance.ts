// How two draws can be alike. A second try seldom repeats the first exactly: a name is added, or the prize is reworded.
import { skeleton } from "../src/likeness.ts";
import { sharesMostEntries } from "./entries-sample.ts";
import type { Subject } from "./protocol.ts";

export type Comparable = Pick<Subject, "listHash" | "entriesHash" | "entriesSample" | "description">;
export type Resemblance = (a: Comparable, b: Comparable) => boolean;

const PRIZES = /(?:^|\n)Prizes: ([^\n]*)$/;
const SHORTEST_PART = 4;

const titleOf = (description: string): string => description.replace(PRIZES, "");

function prizesOf(description: string): string[] {
  const parts = PRIZES.exec(description)?.[1]?.split("; ") ?? [];
  return parts.map((part) => part.replace(/ x\d+$/, ""));
}

/** Words of one or two letters, such as "a" and "of", say nothing of what a draw is for. */
function wordsOf(text: string): Set<string> {
  const words = text.split(/[\s\p{P}]+/u).map(skeleton);
  return new Set(words.filter((word) => word.length > 2 || /\d/.test(word)));
}

/** One text is the other or stands within it, or most words of the shorter are in the longer. */
function areAlike(a: string, b: string): boolean {
  const [short = "", long = ""] = [a, b].map(skeleton).sort((x, y) => x.length - y.length);
  if (short === "") return false;
  if (short === long || (short.length >= SHORTEST_PART && long.includes(short))) return true;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const shared = [...ours].filter((word) => theirs.has(word));
  return 2 * shared.length > Math.min(ours.size, theirs.size);
}

/** A note from release 1.1.0 has no `entriesHash`. */
const sameEntries: Resemblance = (a, b) =>
  a.listHash === b.listHash || (a.entriesHash !== undefined && a.entriesHash === b.entriesHash);

export const sameDescription: Resemblance = (a, b) =>
  a.description !== "" && skeleton(a.description) === skeleton(b.description);

const overlappingEntries: Resemblance = (a, b) => sharesMostEntries(a.entriesSample, b.entriesSample);

const alikeTitles: Resemblance = (a, b) => areAlike(titleOf(a.description), titleOf(b.description));

function alikePrizes(a: Comparable, b: Comparable): boolean {
  const theirs = prizesOf(b.description);
  return prizesOf(a.description).some((prize) => theirs.some((other) => areAlike(prize, other)));
}

export const RESEMBLANCES = [sameEntries, sameDescription, overlappingEntries, alikeTitles, alikePrizes];

export const resembles: Resemblance = (a, b) => RESEMBLANCES.some((alike) => alike(a, b));

/** What the two have in common, each as words that can follow "It has". */
export function whatIsAlike(a: Comparable, b: Comparable): string[] {
  const found: string[] = [];
  if (sameEntries(a, b)) found.push("the same entries");
  else if (overlappingEntries(a, b)) found.push("largely the same entries");
  if (alikeTitles(a, b)) found.push("a similar name");
  if (alikePrizes(a, b)) found.push("a similar prize");
  return found;
}
