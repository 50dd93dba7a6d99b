// The one search: were you in the list, and did you win?
import { skeleton } from "../../src/likeness.ts";
import { at, times } from "../../src/lists.ts";
import { type Found, PAGE_SIZE, type Row } from "../protocol.ts";
import { numberAskedFor } from "./views/numbers.ts";
import type { Table } from "./views/view.ts";

export const NOTHING_FOUND: Found = { rows: [], matches: 0, exact: 0 };

type Text = { written: string; plain: string };

const textOf = (written: string): Text => ({ written, plain: skeleton(written) });

type Entry = { row: Row; cells: Text[] };
type Wanted = Text & { number: string | null; words: string[] };
type Match = (entry: Entry, wanted: Wanted) => boolean;

function wantedOf(text: string): Wanted {
  const words = text
    .split(/[\s,]+/)
    .map(skeleton)
    .filter(Boolean);
  return { ...textOf(text), number: numberAskedFor(text)?.toString() ?? null, words };
}

const inACell =
  (matches: (cell: Text, wanted: Wanted) => boolean): Match =>
  ({ cells }, wanted) =>
    cells.some((cell) => matches(cell, wanted));

const isExact = inACell((cell, wanted) => cell.written === wanted.written);
const isThatNumber = inACell((cell, { number }) => cell.written === number);
const standsBesideNumber: Match = ({ row }, { number }) =>
  row.label !== "" && (row.label === number || `${row.place}` === number);

/** From the best kind of match to the worst. */
const MATCHES: Match[] = [
  isExact,
  isThatNumber,
  inACell((cell, { plain }) => plain !== "" && cell.plain === plain),
  standsBesideNumber,
  inACell((cell, { plain }) => plain !== "" && cell.plain.startsWith(plain)),
  inACell((cell, { written, plain }) => cell.written.includes(written) || (plain !== "" && cell.plain.includes(plain))),
  ({ cells }, { words }) => words.length > 1 && words.every((word) => cells.some(({ plain }) => plain.includes(word))),
];

/** A row is numbered by its place in the list, so one that was found by its place in the result says so. */
const withPlace = (row: Row, { number }: Wanted): Row =>
  row.label !== "" && `${row.place}` === number
    ? { ...row, remarks: [`number ${number} in the result`, ...(row.remarks ?? [])] }
    : row;

/** Winners come first among equally good matches, so that an entry listed twice is told of its win. */
function winnersFirst(rows: Row[]): Row[] {
  return [...rows.filter(({ won }) => won), ...rows.filter(({ won }) => !won)];
}

/** With `inQuotes`, a row's description is searched as one more cell. */
export function searchIn(table: Table, { inQuotes = false } = {}): (text: string) => Found {
  let index: Entry[] | undefined;
  return (text) => {
    index ??= times(table.length, table.row).map((row) => ({
      row,
      cells: [...row.cells, ...(inQuotes ? [{ text: row.quote }] : [])].map((cell) => textOf(cell.text ?? "")),
    }));
    const wanted = wantedOf(text.trim());
    const groups: Row[][] = MATCHES.map(() => []);
    for (const entry of index) {
      const rank = MATCHES.findIndex((matches) => matches(entry, wanted));
      if (rank >= 0) at(groups, rank).push(entry.row);
    }
    const rowsBy = (match: Match) => at(groups, MATCHES.indexOf(match));
    const rows = groups.flatMap(winnersFirst);
    const isByNumber = groups.find((group) => group.length > 0) === rowsBy(standsBesideNumber);
    return {
      rows: rows.slice(0, PAGE_SIZE).map((row) => withPlace(row, wanted)),
      matches: rows.length,
      exact: rowsBy(isExact).length || rowsBy(isThatNumber).length,
      answer: isByNumber ? `No entry is written like that, but ${wanted.number} is the number of a row:` : undefined,
    };
  };
}
