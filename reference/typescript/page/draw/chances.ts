// Different numbers of chances, from counts after the names or from a column.
import { at } from "../../src/lists.ts";
import { chanceWords } from "../numbers.ts";
import { type Column, cellIn } from "./columns.ts";
import type { NamedRow } from "./headings.ts";
import { quote, type Reading, refuse } from "./questions.ts";
import { bareCount, type Counted, markedCount, weight } from "./rules.ts";

export type Entry = NamedRow & { chances: number };

const FEWEST_BARE_COUNTS = 3;
const LARGEST_USUAL_COUNT = 999;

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

/** A cell holds a whole number, or a count as it could follow a name, such as "3 tickets". */
const countInCell = (cell: string): number | undefined =>
  /^\d{1,9}$/.test(cell) ? Number(cell) : markedCount(`Name ${cell}`)?.count;

/** Most of its cells are small counts, which are not all the same. Rising numbers in the first column only number the rows. */
function looksLikeChances(rows: NamedRow[], column: Column): boolean {
  const counts = rows
    .flatMap((row) => countInCell(cellIn(row, column)) ?? [])
    .filter((count) => count <= LARGEST_USUAL_COUNT);
  const isRowNumber = column.position === 0 && counts.every((count, i) => i === 0 || count > at(counts, i - 1));
  return 2 * counts.length > rows.length && new Set(counts).size > 1 && !isRowNumber;
}

/** The column that gives the chances, if any. It is asked about if one looks like it, and is otherwise only offered. */
export function chancesColumn(rows: NamedRow[], columns: Column[], { answers, takesChances }: Reading): Column | null {
  if (!takesChances || columns.length === 0) return null;
  const likely = columns.filter((column) => looksLikeChances(rows, column));
  if (likely.length === 0 && !answers.wants("A column gives each entry's number of chances")) return null;
  const offered = columns.filter((column) => rows.some((row) => /\d/.test(cellIn(row, column))));
  const options = [...offered.map(({ label }) => label), "No, everyone has one chance"];
  return offered[answers.to("list", "Does a column give each entry's number of chances?", options)] ?? null;
}

export function chancesInColumn(rows: NamedRow[], column: Column, { remarks }: Reading): Entry[] {
  remarks.push(`Column ${column.position + 1} gives the chances.`);
  return rows.map((row) => {
    const cell = cellIn(row, column);
    const chances = countInCell(cell);
    if (chances !== undefined) return { ...row, chances };
    const found = cell === "" ? "nothing" : quote(cell);
    return refuse(
      "list",
      `Line ${row.line}, ${quote(row.name)}, has ${found} for its chances. Write a whole number, or 0 for none.`,
    );
  });
}
