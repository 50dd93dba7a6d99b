// One deal: what was dealt, from what list, and what was already out.
import { canonicalText } from "../../../src/encoding.ts";
import { type Deal, listOf, notOut } from "../../../src/operations/deal.ts";
import { ordinal } from "../../numbers.ts";
import type { Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { entryRows } from "./entries.ts";
import { cellsOf, type Table, type ViewOf } from "./view.ts";

/** A table of values whose order means nothing. */
export function unnumbered(title: string, values: unknown[], showUnseen?: boolean): Table {
  return {
    title,
    compact: true,
    length: values.length,
    row: (i) => ({ label: "", ...cellsOf(values[i]), showUnseen }),
  };
}

export function listTable(title: string, params: Deal): Table {
  const { items } = params;
  return items
    ? { title, compact: false, length: items.length, row: entryRows(items) }
    : unnumbered(title, listOf(params));
}

export const deal: ViewOf<"deal"> = {
  entrants(params, outcome) {
    const { out } = params.state;
    const list = listOf(params);
    const table = listTable("The list", params);
    const dealt = new Set(outcome?.items.map(canonicalText));
    const waiting = new Set(notOut(params).map(canonicalText));
    function row(i: number): Row {
      const text = canonicalText(list[i]);
      if (dealt.has(text)) return { ...table.row(i), won: true, fate: "dealt" };
      return waiting.has(text) ? table.row(i) : { ...table.row(i), fate: "already out" };
    }
    const entries = { ...table, row };
    return {
      entries,
      rules: out.length > 0 ? unnumbered("Already out before this deal", out) : undefined,
      search: searchIn(entries),
      prompt: { question: "Look in the list", placeholder: "A name or a number" },
    };
  },

  result(params, { items }) {
    const table = listTable("", params);
    const positions = new Map(listOf(params).map((value, i) => [canonicalText(value), i]));
    const row = (i: number): Row => ({
      ...table.row(positions.get(canonicalText(items[i])) ?? 0),
      label: ordinal(i + 1),
    });
    return { title: params.mode === "trial" ? "The arm" : "Dealt", compact: true, length: items.length, row };
  },
};
