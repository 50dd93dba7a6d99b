// How an operation's settings and outcome are shown. Tables stay in the worker, which hands over a page at a time.
import type { OperationName, OutcomeOf, ParamsOf } from "../../../src/draw-spec.ts";
import { isObject } from "../../../src/json.ts";
import { asText } from "../../../src/likeness.ts";
import { at, times } from "../../../src/lists.ts";
import { ordinal } from "../../numbers.ts";
import { type Cell, type Found, PAGE_SIZE, type Prompt, type Row, type Section, type Slice } from "../../protocol.ts";

export type Table = Omit<Slice, "rows"> & {
  row(position: number): Row;
  /** The result to copy and to print, where that is better than one line for each row. */
  sections?(): Section[] | null;
};

/** Who or what could be drawn, and how to look one of them up. */
export type Entrants = {
  entries: Table | null;
  /** The settings that neither the entries nor the draw's one sentence give. */
  rules?: Table;
  search: ((text: string) => Found) | null;
  prompt?: Prompt;
};
export type Display = Entrants & {
  result: Table | null;
  /** For a series: what is left, and how its list changed. */
  left?: Table;
  changes?: Table;
};

export interface View<Params, Outcome> {
  /** Plainer words for what is drawn than the operation's own. They quote no free text. */
  describe?(params: Params): string;
  /** The outcome is null before the draw. `prizes` has one for each winner (TKT-7). */
  entrants(params: Params, outcome: Outcome | null, prizes: string[] | null): Entrants;
  result(params: Params, outcome: Outcome, prizes: string[] | null): Table;
}
export type ViewOf<Name extends OperationName> = View<ParamsOf<Name>, OutcomeOf<Name>>;

export const NO_ENTRANTS: Entrants = { entries: null, search: null };

export const MOST_CELLS = 30;

/** A value from a record. An object shows as its named members, not as JSON. */
export function cellsOf(value: unknown): Pick<Row, "cells" | "more"> {
  const members = isObject(value) ? Object.entries(value) : [];
  if (members.length === 0) return { cells: [{ text: asText(value) }] };
  const cells = members.slice(0, MOST_CELLS).map(([name, member]) => ({ name, text: asText(member) }));
  return { cells, more: members.length - cells.length };
}

/** A value as one cell, for a row that holds several values. */
export function oneCell(value: unknown, lead?: string): Cell {
  const { cells, more } = cellsOf(value);
  const parts = cells.map(({ name, text }) => (name === undefined ? text : `${name}: ${text}`));
  if (more) parts.push("…");
  return { lead, text: parts.join(", ") };
}

export const tableOf = (title: string, rows: Row[]): Table => ({
  title,
  compact: false,
  length: rows.length,
  row: (i) => at(rows, i),
});

/** A row that is one of the page's own sentences. */
export const sentenceRow = (sentence: string): Row => ({ label: "", cells: [], sentence });

/** A table of values in order, each with its place. */
export function numbered(title: string, values: unknown[], compact = false): Table {
  return { title, compact, length: values.length, row: (i) => ({ label: ordinal(i + 1), ...cellsOf(values[i]) }) };
}

/** Some tables, one after another. */
export function joined(title: string, tables: Table[]): Table {
  const starts: number[] = [];
  let length = 0;
  for (const table of tables) {
    starts.push(length);
    length += table.length;
  }
  function row(position: number): Row {
    const i = starts.findLastIndex((start) => start <= position);
    return at(tables, i).row(position - at(starts, i));
  }
  return { title, compact: false, length, row };
}

/** The cells of a result's first rows, to be shown on one line. `more` counts the other rows. */
export function startOf(result: Table, mostRows: number): { values: Cell[]; more: number; showUnseen: boolean } {
  const shown = times(Math.min(result.length, mostRows), result.row);
  const winners = result.length - (result.alternates ?? 0);
  const values = shown.flatMap(({ label, cells, gets = [] }, i) =>
    i < winners ? [...cells, ...gets] : [{ lead: `${label}:` }, ...cells],
  );
  return { values, more: result.length - shown.length, showUnseen: shown.some(({ showUnseen }) => showUnseen) };
}

export function sliceOf({ row, sections: _, ...table }: Table, offset: number): Slice {
  const count = Math.min(PAGE_SIZE, table.length - offset);
  return { ...table, rows: times(count, (i) => row(offset + i)) };
}
