// Records from fields: FLD-1 and FLD-5 to FLD-7.
import * as schemas from "built:validators";
import { sum } from "../arithmetic.ts";
import { inKeyOrder } from "../encoding.ts";
import { counted } from "../english.ts";
import { demand, fit } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import { at, greatest, times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { type Category, liveValues, rulesOf, type SimpleKind, type Value, valuesOf } from "./kinds.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";

type Dependent = { given: string; cases: Record<string, SimpleKind> };
export type Kind = SimpleKind | Dependent;
export type Field = Kind & { name: string };
type Params = { fields: Field[]; n: number };
type Outcome = { records: Record<string, Value>[] };

const MAX_TRIES = 100_000;
const MAX_WORK = 200_000_000;

/** The table of FLD-1. */
const MEMBERS = [
  { must: ["one_of"], may: ["exact"] },
  { must: ["distribution"], may: ["params", "min", "max", "decimals"] },
  { must: ["min", "max"], may: ["unique"] },
  { must: ["from", "to"], may: ["unique"] },
  { must: ["alphabet", "length"], may: ["unique"] },
  { must: ["uuid"], may: ["unique"] },
  { must: ["given", "cases"], may: [] },
];

function rowOf(kind: object): { must: string[]; may: string[] } | undefined {
  const members = Object.keys(kind);
  return MEMBERS.find(({ must, may }) => {
    const allowed = [...must, ...may];
    return must.every((name) => members.includes(name)) && members.every((name) => allowed.includes(name));
  });
}

/** Fills a kind. One of the wrong shape is left as it is, and is refused when its turn comes. */
function filled(kind: JsonObject): JsonObject {
  const row = schemas.fieldKind(kind) && rowOf(kind);
  if (!row) return kind;
  if (row.may.includes("exact")) return { exact: false, ...kind };
  if (row.may.includes("unique")) return { unique: false, ...kind };
  if (row.may.includes("params")) {
    return { ...kind, params: withDefaults(kind.distribution as string, (kind.params ?? {}) as JsonObject) };
  }
  const cases = Object.entries(kind.cases as Record<string, JsonObject>);
  return { ...kind, cases: Object.fromEntries(cases.map(([value, inner]) => [value, filled(inner)])) };
}

function checkShape(kind: Kind): void {
  fit(schemas.fieldKind, kind, "invalid_argument");
  requires(rowOf(kind) !== undefined, "A field or a case does not have the members of exactly one kind.");
}

/** The cases of a dependent kind in key order, or else the kind itself. */
const simpleKinds = (kind: Kind): SimpleKind[] =>
  "cases" in kind ? inKeyOrder(kind.cases).map(([, inner]) => inner) : [kind];

const isCategory = (kind: SimpleKind): kind is Category => "one_of" in kind;

/** FLD-5. `categories` has the values of each earlier field that another can depend on. */
function checkDependent({ given, cases }: Dependent, categories: Map<string, Set<string>>): void {
  const values = categories.get(given);
  requires(values !== undefined, "given is not the name of an earlier category.");
  const named = Object.keys(cases);
  const matches = named.length === values.size && named.every((value) => values.has(value));
  requires(matches, "cases must have a kind for each value of the given field, and no others.");
}

function drawCases(cases: Dependent["cases"], given: Value[], stream: Stream): Value[] {
  const rowsByValue = new Map<Value, number[]>();
  for (const [row, value] of given.entries()) {
    const rows = rowsByValue.get(value) ?? [];
    rows.push(row);
    rowsByValue.set(value, rows);
  }
  const column = [...given];
  for (const [value, kind] of inKeyOrder(cases)) {
    const rows = rowsByValue.get(value);
    if (!rows) continue;
    for (const [i, drawn] of rulesOf(kind).draw(rows.length, stream).entries()) column[at(rows, i)] = drawn;
  }
  return column;
}

/** Gives what is known of an earlier field, or of a case, which an accepted spec is sure to have. */
function known<T>(value: T | undefined): T {
  if (value === undefined) throw new RangeError("A field depends on something that does not exist.");
  return value;
}

/** Whether every field is fixed (FLD-7). */
function allFixed(fields: Field[]): boolean {
  const onlyValues = new Map<string, string>();
  for (const field of fields) {
    const kind = "cases" in field ? known(field.cases[known(onlyValues.get(field.given))]) : field;
    if (!rulesOf(kind).isFixed()) return false;
    if (isCategory(kind)) onlyValues.set(field.name, at(liveValues(kind), 0));
  }
  return true;
}

export const records: Operation<Params, Outcome> = {
  fill(given) {
    const { fields, n } = withDefaults<{ fields: JsonObject[]; n: number }>("records", given);
    return { fields: fields.map(({ name, ...kind }) => ({ name, ...filled(kind) }) as Field), n };
  },

  count: ({ fields, n }) => n * fields.length,

  checkRequirements({ fields, n }) {
    requires(new Set(fields.map(({ name }) => name)).size === fields.length, "Two fields have the same name.");
    const categories = new Map<string, Set<string>>();
    let tries = 0;
    for (const { name, ...kind } of fields) {
      checkShape(kind);
      if ("cases" in kind) checkDependent(kind, categories);
      const kinds = simpleKinds(kind);
      for (const simple of kinds) {
        checkShape(simple);
        requires(!("cases" in simple), "A case cannot depend on another field.");
        tries += rulesOf(simple).check(n);
        const withinLimits = tries <= MAX_TRIES && tries * n <= MAX_WORK;
        demand(withinLimits, "limit_exceeded", "Keeping the numbers within their bounds is too much work.");
      }
      if (kinds.every(isCategory)) categories.set(name, new Set(kinds.flatMap((one) => valuesOf(one).values)));
    }
    return tries * n;
  },

  worstCase({ fields, n }) {
    const width = (field: Field) => greatest(simpleKinds(field).map((kind) => rulesOf(kind).width()));
    return n * (2 + sum(fields.map((field) => space(field.name) + width(field))));
  },

  draw({ fields, n }, stream) {
    const columns = new Map<string, Value[]>();
    for (const field of fields) {
      if ("cases" in field) columns.set(field.name, drawCases(field.cases, known(columns.get(field.given)), stream));
      else columns.set(field.name, rulesOf(field).draw(n, stream));
    }
    const named = [...columns];
    return { records: times(n, (row) => Object.fromEntries(named.map(([name, column]) => [name, at(column, row)]))) };
  },

  longEnough: ({ n }, stated) => holdsAtLeast(stated.records, n),

  describe: ({ fields, n }) => `${counted(n, "record")} of ${counted(fields.length, "field")}.`,

  traits({ fields }) {
    const categories = fields.flatMap(simpleKinds).filter(isCategory).map(valuesOf);
    return {
      entryLists: categories.map(({ values }) => values),
      weightLists: categories.map(({ weights }) => weights),
      oneOutcome: allFixed(fields),
      allChosen: false,
    };
  },
};
