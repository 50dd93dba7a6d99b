// The columns of a pasted table, and which of them hold the names.
import { at, times } from "../../src/lists.ts";
import { type Answers, quote, refuse } from "./questions.ts";
import { filledCells, isBlank, type Row } from "./table.ts";

export const MOST_COLUMNS = 30;
export const JOIN_OFFER = "Join a second column to the names, such as the surname";

/** `label` shows the column's first two cells, so that the organiser can tell which it is. */
export type Column = { position: number; label: string };

export const cellIn = ({ cells }: Row, { position }: Column): string => cells[position] ?? "";

export const hasWords = (rows: Row[], column: Column): boolean =>
  rows.some((row) => /\p{L}/u.test(cellIn(row, column)));

/** A title above a table has no delimiter, so the width is that of the first row that has one. */
const widthOf = (rows: Row[]): number => rows.find(({ cells }) => cells.length > 1)?.cells.length ?? 0;

/** It is empty if each line is one cell. */
export function columnsOf(rows: Row[]): Column[] {
  const full = rows.filter((row) => filledCells(row) > 1);
  const examples = (full.length > 1 ? full : rows).slice(0, 2);
  return times(Math.min(widthOf(rows), MOST_COLUMNS), (position) => {
    const start = examples.map(({ cells }) => quote(cells[position] ?? ""));
    return { position, label: `Column ${position + 1}: ${start.join(", ")}` };
  });
}

/** A name with a comma in it would push the rest of its row into the wrong columns. */
function refuseLongRows(rows: Row[]): void {
  const width = widthOf(rows);
  const long = rows.find(({ cells }) => !cells.slice(width).every(isBlank));
  if (!long) return;
  const advice = "Correct it, or paste only the names.";
  refuse("list", `Line ${long.line}, ${quote(long.cells.join(" "))}, has more cells than the first row. ${advice}`);
}

/** The columns that make up a name. It is empty if each whole line is one. */
export function nameColumns(rows: Row[], columns: Column[], answers: Answers): Column[] {
  if (columns.length === 0) return [];
  const options = [...columns.map(({ label }) => label), "Each whole line is one entry"];
  const chosen = answers.to("list", "There are several columns. Which holds the names?", options);
  if (chosen === columns.length) return [];
  refuseLongRows(rows);
  const first = at(columns, chosen);
  const others = columns.filter((column) => column !== first);
  // The first row may be a heading, which has words above any column.
  const hasOtherWords = others.some((column) => hasWords(rows.slice(1), column));
  if (!hasOtherWords || !answers.wants(JOIN_OFFER)) return [first];
  const labels = others.map(({ label }) => label);
  return [first, at(others, answers.to("list", `Which column comes after column ${chosen + 1} in a name?`, labels))];
}

export function nameIn(row: Row, names: Column[]): string {
  const parts = names.length === 0 ? row.cells : names.map((column) => cellIn(row, column));
  return parts.filter((part) => !isBlank(part)).join(" ");
}
