// The fields of `records` in words, the values of its categories, and the records as a table with columns.
import type { OutcomeOf } from "../../../src/draw-spec.ts";
import { inKeyOrder } from "../../../src/encoding.ts";
import { counted } from "../../../src/english.ts";
import { asText } from "../../../src/likeness.ts";
import { at } from "../../../src/lists.ts";
import { type Category, type NumberKind, type SimpleKind, valuesOf } from "../../../src/operations/kinds.ts";
import type { Field } from "../../../src/operations/records.ts";
import { type Cell, PAGE_SIZE, type Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { entryRows } from "./entries.ts";
import { MOST_CELLS, tableOf, type ViewOf } from "./view.ts";

type Records = OutcomeOf<"records">["records"];
/** A field, or one case of a field. `when` is the earlier field and the value of it that the case is for. */
type Column = { name: string; kind: SimpleKind; when?: { name: string; text: string } };

const MOST_VALUES = 6;

function columnsOf(field: Field): Column[] {
  const { name } = field;
  if (!("cases" in field)) return [{ name, kind: field }];
  return inKeyOrder(field.cases).map(([text, kind]) => ({ name, kind, when: { name: field.given, text } }));
}

function numberWords({ distribution, params, min, max, decimals }: NumberKind): string {
  const settings = Object.entries(params).map(([name, value]) => `${name} ${value}`);
  const words = [`a number from the ${distribution} distribution (${settings.join(", ")})`];
  if (decimals !== undefined) words.push(`rounded to ${counted(decimals, "decimal place")}`);
  if (min !== undefined) words.push(`at least ${min}`);
  if (max !== undefined) words.push(`at most ${max}`);
  return words.join(", ");
}

function kindCells(kind: SimpleKind): Pick<Row, "gets" | "more"> {
  if ("one_of" in kind) {
    const { values } = valuesOf(kind);
    const shown = values.slice(0, MOST_VALUES).map((text) => ({ text }));
    const lead = kind.exact ? "is, in exact shares, one of" : "is one of";
    return { gets: [{ lead }, ...shown], more: values.length - shown.length };
  }
  if ("distribution" in kind) return { gets: [{ lead: `is ${numberWords(kind)}` }] };
  const is = kind.unique ? "never repeats, and is" : "is";
  if ("from" in kind) return { gets: [{ lead: `${is} a date from ${kind.from} to ${kind.to}` }] };
  if ("uuid" in kind) return { gets: [{ lead: `${is} a UUID` }] };
  if ("min" in kind) return { gets: [{ lead: `${is} a whole number from ${kind.min} to ${kind.max}` }] };
  return { gets: [{ lead: `${is} ${counted(kind.length, "character")} from`, text: kind.alphabet }] };
}

const whenCells = ({ when }: Column): Cell[] => (when ? [{ lead: "for", ...when }] : []);

function fieldRow(column: Column): Row {
  const { gets = [], more } = kindCells(column.kind);
  return { label: "", cells: [{ text: column.name }], gets: [...whenCells(column), ...gets], more };
}

/** The first screen has one row for a field, however many cases it has. */
function overviewRow(field: Field): Row {
  if (!("cases" in field)) return fieldRow({ name: field.name, kind: field });
  return { label: "", cells: [{ text: field.name }], gets: [{ lead: "depends on", text: field.given }] };
}

/** How often a field has each value: in all, or for each value of the field that it depends on. */
function countsOf(field: Field, records: Records): (text: string, when?: string) => number {
  const counts = new Map<string, number>();
  const keyOf = (value: unknown, when: unknown) => JSON.stringify([value, when]);
  for (const record of records) {
    const key = keyOf(record[field.name], "given" in field ? record[field.given] : undefined);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return (text, when) => counts.get(keyOf(text, when)) ?? 0;
}

/** A row for each value of each category in a field. There are no records before the draw. */
function valueRows(field: Field, records?: Records): Row[] {
  const categories = columnsOf(field).filter(
    (column): column is Column & { kind: Category } => "one_of" in column.kind,
  );
  const countOf = records && categories.length > 0 ? countsOf(field, records) : undefined;
  return categories.flatMap((column) => {
    const { values, weights } = valuesOf(column.kind);
    const entry = entryRows(values, Array.isArray(column.kind.one_of) ? undefined : weights);
    return values.map((text, i) => ({
      ...entry(i),
      label: "",
      cells: [{ name: field.name, text }],
      gets: whenCells(column),
      fate: countOf && `drawn ${counted(countOf(text, column.when?.text), "time")}`,
    }));
  });
}

export const records: ViewOf<"records"> = {
  entrants({ fields }, outcome) {
    const overview = { length: fields.length, rows: fields.slice(0, PAGE_SIZE).map(overviewRow) };
    const rules = { ...tableOf("The fields", fields.flatMap(columnsOf).map(fieldRow)), overview, comesFirst: true };
    const rows = fields.flatMap((field) => valueRows(field, outcome?.records));
    if (rows.length === 0) return { entries: null, rules, search: null };
    const entries = tableOf("The values of the categories", rows);
    return {
      entries,
      rules,
      search: searchIn(entries),
      prompt: { question: "Look up a category's value", placeholder: "A value" },
    };
  },

  result({ fields, n }, outcome) {
    const columns = fields.map(({ name }) => name);
    function row(i: number): Row {
      const values = columns.map((name) => asText(at(outcome.records, i)[name]));
      const cells = columns.slice(0, MOST_CELLS).map((name, j) => ({ name, text: at(values, j) }));
      return { label: `${i + 1}`, cells, more: columns.length - cells.length, values };
    }
    return { title: n === 1 ? "The record" : "The records", compact: false, columns, length: n, row };
  },
};
