import type { OutcomeOf, ParamsOf } from "../../../src/draw-spec.ts";
import type { Found, Row } from "../../protocol.ts";
import { NOTHING_FOUND } from "../search.ts";
import { numberAskedFor } from "./numbers.ts";
import { numbered, type ViewOf } from "./view.ts";

function fateOf(timesDrawn: number): string {
  if (timesDrawn === 0) return "not drawn";
  return timesDrawn === 1 ? "drawn" : `drawn ${timesDrawn} times`;
}

/** The entries are the numbers of the range. */
function lookUp({ min, max }: ParamsOf<"int">, outcome: OutcomeOf<"int"> | null, text: string): Found {
  const wanted = numberAskedFor(text);
  if (wanted === null || wanted < BigInt(min) || wanted > BigInt(max)) return NOTHING_FOUND;
  const row: Row = { label: "", cells: [{ text: `${wanted}` }] };
  if (outcome) {
    const timesDrawn = outcome.values.filter((value) => BigInt(value) === wanted).length;
    row.fate = fateOf(timesDrawn);
    row.won = timesDrawn > 0;
  }
  return { rows: [row], matches: 1, exact: 1 };
}

export const int: ViewOf<"int"> = {
  entrants: (params, outcome) => ({ entries: null, search: (text) => lookUp(params, outcome, text) }),
  result: ({ count }, { values }) => numbered(count === 1 ? "The number" : "The numbers", values, true),
};
