// A batch is shown part by part, each by the view of its own operation.
import { type OutcomeOf, operationOf } from "../../../src/draw-spec.ts";
import { counted, grouped } from "../../../src/english.ts";
import type { JsonObject } from "../../../src/json.ts";
import { at, times } from "../../../src/lists.ts";
import type { Part } from "../../../src/operations/batch.ts";
import { type Found, PAGE_SIZE, type PartHeading, type Row } from "../../protocol.ts";
import { shuffleAfter } from "./shuffle.ts";
import { viewOf, whatIsDrawn } from "./table.ts";
import { placesBefore } from "./tiers.ts";
import { type Entrants, joined, startOf, type Table, tableOf, type View, type ViewOf } from "./view.ts";

const ROWS_ON_THE_FIRST_SCREEN = 6;

/** Says what the settings decided of this part, if anything (BAT-5). */
function decidedWords({ draw_spec: spec }: Part): string | undefined {
  const { oneOutcome, allChosen } = operationOf(spec).traits(spec.params);
  if (oneOutcome) return "Already decided: the settings allow only one result.";
  return allChosen ? "Already decided: every entry with a chance wins." : undefined;
}

function whatThePartDraws({ draw_spec, repeat }: Part): string {
  const what = whatIsDrawn(draw_spec);
  return repeat === 1 ? what : `${what} Drawn ${grouped(repeat)} times.`;
}

const headingOf = (part: Part): PartHeading => ({
  name: part.name,
  about: whatThePartDraws(part),
  decided: decidedWords(part),
});

const under = (part: PartHeading, table: Table): Table => ({ ...table, row: (i) => ({ ...table.row(i), part }) });

type PartView = View<unknown, JsonObject>;

/** The view of a part. `before` is given if the part is a tier. */
const viewOfPart = ({ draw_spec }: Part, before?: number): PartView =>
  before === undefined ? viewOf(draw_spec) : shuffleAfter(before);

/** A part that is drawn many times has no one fate for an entry, so its entries are shown as before the draw. */
function entrantsOf({ draw_spec: spec, repeat }: Part, view: PartView, outcomes: JsonObject[] | undefined): Entrants {
  return view.entrants(spec.params, outcomes && repeat === 1 ? at(outcomes, 0) : null, null);
}

/** Searches every part. Exact matches come first. */
function searchParts(parts: (Entrants & { heading: PartHeading })[], text: string): Found {
  const exactRows: Row[] = [];
  const otherRows: Row[] = [];
  let [matches, exact, partsWithExact] = [0, 0, 0];
  for (const { search, heading } of parts) {
    const found = search?.(text);
    if (!found) continue;
    const rows = found.rows.map((row) => ({ ...row, part: heading }));
    exactRows.push(...rows.slice(0, found.exact));
    otherRows.push(...rows.slice(found.exact));
    matches += found.matches;
    exact += found.exact;
    if (found.exact > 0) partsWithExact++;
  }
  const answer = exact > 0 ? `In ${counted(partsWithExact, "part")}:` : undefined;
  return { rows: [...exactRows, ...otherRows].slice(0, PAGE_SIZE), matches, exact, answer };
}

function resultsOf({ draw_spec: spec }: Part, view: PartView, outcomes: JsonObject[]): Table[] {
  return outcomes.map((outcome) => view.result(spec.params, outcome, null));
}

/** The rows of every repetition of a part. Where each has one row, they share a heading. A tier keeps its places. */
function partTable(heading: PartHeading, results: Table[], isTier: boolean): Table {
  const repeats = results.length > 1;
  const isShort = !isTier && results.every(({ length }) => length === 1);
  const tables = results.map((result, r): Table => {
    const row = (i: number): Row => {
      const own = { ...result.row(i), part: heading, spoiler: result.spoiler };
      if (isShort) return { ...own, label: repeats ? `Draw ${grouped(r + 1)}` : "" };
      return repeats ? { ...own, part: { ...heading, draw: r + 1 } } : own;
    };
    return { ...result, row };
  });
  return joined("", tables);
}

/** One row for the first screen: a part's name, and the start of its result. */
function overviewRow({ name, decided }: PartHeading, results: Table[]): Row {
  const first = at(results, 0);
  const row = { label: "", cells: [{ text: name }], fate: decided && "already decided" };
  if (first.spoiler) return { ...row, fate: row.fate ?? "hidden" };
  const showsAll = results.length === 1 || results.every(({ length }) => length === 1);
  const table = results.length > 1 && showsAll ? joined("", results) : first;
  const { values, more, showUnseen } = startOf(table, ROWS_ON_THE_FIRST_SCREEN);
  const lead = showsAll ? "→" : `→ draw 1 of ${grouped(results.length)}:`;
  return { ...row, gets: [{ lead }, ...values], more, showUnseen };
}

const outcomesOf = (outcome: OutcomeOf<"batch">, p: number): JsonObject[] => at(outcome.parts, p).outcomes;

export const batch: ViewOf<"batch"> = {
  entrants(params, outcome) {
    const before = placesBefore(params.parts);
    const parts = params.parts.map((part, p) => ({
      heading: headingOf(part),
      ...entrantsOf(part, viewOfPart(part, before?.[p]), outcome ? outcomesOf(outcome, p) : undefined),
    }));
    const partRows = parts.map(({ heading: { name, about, decided } }, p) => ({
      label: `${p + 1}`,
      cells: [{ text: name }],
      gets: [{ lead: about }],
      fate: decided && "already decided",
    }));
    const details = parts.flatMap(({ heading, rules, entries }) =>
      [rules, entries].flatMap((table) => (table ? under(heading, table) : [])),
    );
    return {
      rules: { ...tableOf("The parts", partRows), comesFirst: true },
      entries: details.length > 0 ? joined("The lists and settings of each part", details) : null,
      search: parts.some(({ search }) => search) ? (text) => searchParts(parts, text) : null,
      prompt: { question: "Look in every part", placeholder: "A name or a number" },
    };
  },

  result({ parts }, outcome) {
    const before = placesBefore(parts);
    const headings = parts.map(headingOf);
    const results = parts.map((part, p) => resultsOf(part, viewOfPart(part, before?.[p]), outcomesOf(outcome, p)));
    const tables = headings.map((heading, p) => partTable(heading, at(results, p), before !== null));
    const rows = times(Math.min(parts.length, PAGE_SIZE), (p) => overviewRow(at(headings, p), at(results, p)));
    return { ...joined("The result, by part", tables), overview: { length: parts.length, rows } };
  },
};
