// The one search: were you in the list, and did you win?
import { skeleton } from "../../src/likeness.ts";
import { at, times } from "../../src/lists.ts";
import { type Found, PAGE_SIZE, type Row } from "../protocol.ts";
import type { Table } from "./views/view.ts";

export const NOTHING_FOUND: Found = { rows: [], matches: 0, exact: 0 };

type Text = { written: string; plain: string };

const textOf = (written: string): Text => ({ written, plain: skeleton(written) });

/** From the best kind of match to the worst. */
const MATCHES: ((cell: Text, wanted: Text) => boolean)[] = [
  (cell, wanted) => cell.written === wanted.written,
  (cell, wanted) => wanted.plain !== "" && cell.plain === wanted.plain,
  (cell, wanted) => wanted.plain !== "" && cell.plain.startsWith(wanted.plain),
  (cell, wanted) => cell.written.includes(wanted.written) || (wanted.plain !== "" && cell.plain.includes(wanted.plain)),
];

/** Winners come first among equally good matches, so that an entry listed twice is told of its win. */
function winnersFirst(rows: Row[]): Row[] {
  return [...rows.filter(({ won }) => won), ...rows.filter(({ won }) => !won)];
}

export function searchIn(table: Table): (text: string) => Found {
  let index: { row: Row; cells: Text[] }[] | undefined;
  return (text) => {
    index ??= times(table.length, table.row).map((row) => ({
      row,
      cells: row.cells.map((cell) => textOf(cell.text ?? "")),
    }));
    const wanted = textOf(text.trim());
    const groups: Row[][] = MATCHES.map(() => []);
    for (const { row, cells } of index) {
      const rank = MATCHES.findIndex((matches) => cells.some((cell) => matches(cell, wanted)));
      if (rank >= 0) at(groups, rank).push(row);
    }
    const rows = groups.flatMap(winnersFirst);
    return { rows: rows.slice(0, PAGE_SIZE), matches: rows.length, exact: at(groups, 0).length };
  };
}
