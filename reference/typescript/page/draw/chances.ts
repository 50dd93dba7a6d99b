// Different numbers of chances, from counts after the names.
import { counted } from "../../src/english.ts";
import { at } from "../../src/lists.ts";
import type { NamedRow } from "./headings.ts";
import { quote, type Reading } from "./questions.ts";
import { bareCount, type Counted, markedCount, weight } from "./rules.ts";

export type Entry = NamedRow & { chances: number };

const FEWEST_BARE_COUNTS = 3;

export const chanceWords = (chances: number): string => (chances === 0 ? "no chance" : counted(chances, "chance"));

/** The counts, if every name has one by this rule, and no two names are then the same. */
function countsOfAll(names: string[], rule: (text: string) => Counted | null): Counted[] | null {
  const counts = names.flatMap((name) => rule(name) ?? []);
  const different = new Set(counts.map(({ name }) => name.toLowerCase()));
  return different.size === names.length ? counts : null;
}

/** Each name's count, or null where it has none. */
function countsIn(names: string[]): (Counted | null)[] {
  const marked = names.map(markedCount);
  if (marked.some(Boolean)) return marked;
  const bare = names.length >= FEWEST_BARE_COUNTS ? countsOfAll(names, bareCount) : null;
  return countsOfAll(names, weight) ?? bare ?? [];
}

/** Asks whether numbers after the names are chances. Teams and an order have no use for chances. */
export function chancesAfterNames(rows: NamedRow[], { answers, remarks, takesChances }: Reading): Entry[] {
  const asTyped = rows.map((row) => ({ ...row, chances: 1 }));
  const counts = countsIn(rows.map(({ name }) => name));
  const position = counts.findIndex(Boolean);
  const first = counts[position];
  if (!first) return asTyped;
  const { line, name } = at(rows, position);
  const question = `Line ${line}, ${quote(name)}, ends in a number.`;
  const chosen = takesChances
    ? answers.to("list", `${question} Do such numbers give the chances?`, [
        `Yes: ${quote(first.name)} has ${chanceWords(first.count)}`,
        "No, they are part of the names",
      ])
    : answers.to("list", `${question} Only a draw of winners can give chances.`, [
        "Leave the numbers out",
        "They are part of the names",
      ]);
  if (chosen === 1) return asTyped;
  if (!takesChances) remarks.push("The numbers after the names are left out.");
  else if (counts.includes(null)) remarks.push("A name with no count has one chance.");
  return rows.map((row, i) => {
    const { name, count } = counts[i] ?? { name: row.name, count: 1 };
    return { ...row, name, chances: takesChances ? count : 1 };
  });
}
