// The rows of a list that may not be entries: its heading, headings between its rows, and totals.
import { sum } from "../../src/arithmetic.ts";
import { counted, listed } from "../../src/english.ts";
import { at } from "../../src/lists.ts";
import { MOST_COLUMNS, nameIn } from "./columns.ts";
import { quote, type Reading } from "./questions.ts";
import { isHeading, isTotal } from "./rules.ts";
import { filledCells, type Row } from "./table.ts";

export type NamedRow = Row & { name: string };

const YEAR = /^(19|20)\d\d$/;
const NUMBER = /^-?\d+(\.\d+)?$/;
const NOT_A_WORD = /^(#?\d+$|@|https?:)/;
const MOST_QUOTED = 5;

const wholeRow = (row: Row): string => nameIn(row, []);

function mayStartWithHeading(rows: NamedRow[]): boolean {
  const { name: first } = at(rows, 0);
  const rest = rows.slice(1).map(({ name }) => name);
  const [gapAfterFirst, ...gaps] = rows.slice(1).map(({ line }, i) => line - at(rows, i).line > 1);
  const isSetApart = gapAfterFirst === true && gaps.includes(false);
  const isYearAboveNames = YEAR.test(first) && !rest.some((name) => NUMBER.test(name));
  const isWordAboveOthers = !NOT_A_WORD.test(first) && rest.every((name) => NOT_A_WORD.test(name));
  const hasColumns = rows.some(({ cells }) => cells.length > 1);
  return hasColumns || isHeading(first) || first.endsWith(":") || isSetApart || isYearAboveNames || isWordAboveOthers;
}

function startsWithHeading(rows: NamedRow[], { answers }: Reading): boolean {
  const first = quote(wholeRow(at(rows, 0)));
  if (!mayStartWithHeading(rows)) return answers.wants(`The first line, ${first}, is a heading`);
  const question = `Is the first line, ${first}, a heading?`;
  return answers.to("list", question, ["It is a heading", "It is an entry"]) === 0;
}

function endsInTotal(rows: NamedRow[]): boolean {
  const last = rows.at(-1)?.cells.slice(0, MOST_COLUMNS) ?? [];
  const above = rows.slice(0, -1);
  const isSum = (cell: string, column: number) => {
    const numbers = above.map(({ cells }) => cells[column] ?? "").filter((text) => NUMBER.test(text));
    const isRowNumber = [...numbers, cell].every((text, i) => Number(text) === i);
    return (
      !isRowNumber &&
      numbers.length >= 3 &&
      Number(cell) > 0 &&
      Math.abs(sum(numbers.map(Number)) - Number(cell)) < 1e-6
    );
  };
  return last.some((cell, column) => isTotal(cell) || isSum(cell, column));
}

function possibleTotals(rows: NamedRow[]): NamedRow[] {
  const last = endsInTotal(rows) && rows.at(-1);
  return rows.filter((row) => row === last || isTotal(row.name));
}

/**
 * The rows with one cell filled that stand above a fuller row, where most rows are fuller. In a table of two columns the
 * second may just be optional, so there the table must also start with such a row.
 */
function loneCells(rows: NamedRow[], startsWithOne: boolean): Set<NamedRow> {
  const filled = rows.map(filledCells);
  const least = startsWithOne || filled[0] === 1 ? 2 : 3;
  if (2 * filled.filter((count) => count >= least).length < rows.length) return new Set();
  return new Set(rows.filter((_, i) => filled[i] === 1 && (filled[i + 1] ?? 0) > 1));
}

/** `heading` is the first line, if that was left out. It may be a title above the names of the columns, or be repeated. */
function possibleHeadings(rows: NamedRow[], heading: NamedRow | null): NamedRow[] {
  const lone = loneCells(rows, heading !== null && filledCells(heading) === 1);
  return rows.filter((row, i) => {
    if (row.name === "") return false;
    if (i === 0 && !heading) return false;
    return lone.has(row) || row.name.endsWith(":") || row.name === heading?.name || (i === 0 && isHeading(row.name));
  });
}

/** Asks whether the suspect rows are a heading or a total, and gives the rows that are left. */
function without(rows: NamedRow[], suspects: NamedRow[], noun: string, { answers, remarks }: Reading): NamedRow[] {
  if (suspects.length === 0) return rows;
  const named = suspects.slice(0, MOST_QUOTED).map((row) => `${quote(wholeRow(row))} (line ${row.line})`);
  if (suspects.length > MOST_QUOTED) named.push(counted(suspects.length - MOST_QUOTED, "other line"));
  const isOne = suspects.length === 1;
  const question = isOne
    ? `Is ${listed(named)} a ${noun}?`
    : `Are ${listed(named)} ${noun}s? If only some are, delete those from the list.`;
  const options = isOne ? [`It is a ${noun}`, "It is an entry"] : [`They are ${noun}s`, "They are entries"];
  if (answers.to("list", question, options) === 1) return rows;
  remarks.push(`Left out: ${listed(named)}.`);
  const leftOut = new Set(suspects);
  return rows.filter((row) => !leftOut.has(row));
}

export function entryRows(all: NamedRow[], reading: Reading): NamedRow[] {
  const heading = startsWithHeading(all, reading) ? at(all, 0) : null;
  if (heading) reading.remarks.push(`The heading ${quote(wholeRow(heading))} is left out.`);
  const body = heading ? all.slice(1) : all;
  const rows = without(body, possibleTotals(body), "total", reading);
  return without(rows, possibleHeadings(rows, heading), "heading", reading);
}
