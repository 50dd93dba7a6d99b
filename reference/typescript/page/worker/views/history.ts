// A history as a table, with one row for each attempt.
import { accept } from "../../../src/draw-spec.ts";
import { times } from "../../../src/lists.ts";
import type { Attempt } from "../../../src/records.ts";
import { prizesIn } from "../../../src/tickets/prizes.ts";
import type { Row } from "../../protocol.ts";
import { viewOf, whatIsDrawn } from "./table.ts";
import { type Table, tableOf } from "./view.ts";

const MOST_VALUES = 20;

function attemptRow({ commitment, reveal }: Attempt, position: number): Row {
  const spec = accept(commitment.draw_spec);
  const what = whatIsDrawn(spec);
  const row = { label: `${position + 1}`, quote: commitment.description, time: Date.parse(commitment.committed_at) };
  if (!reveal) return { ...row, cells: [], fate: "no result here", remarks: [what] };
  const result = viewOf(spec).result(spec.params, reveal.outcome, prizesIn(spec, commitment.description));
  const shown = times(Math.min(result.length, MOST_VALUES), result.row);
  const winners = result.length - (result.alternates ?? 0);
  const values = shown.flatMap(({ label, cells, gets = [] }, i) =>
    i < winners ? [...cells, ...gets] : [{ lead: `${label.toLowerCase()}:` }, ...cells],
  );
  return {
    ...row,
    ...(result.spoiler ? { cells: [], gets: values, spoiler: true } : { cells: values }),
    more: result.length - shown.length,
    showUnseen: shown.some(({ showUnseen }) => showUnseen),
    remarks: [what],
  };
}

/** For a valid history. */
export function historyTable(attempts: Attempt[]): Table {
  return tableOf("The attempts", attempts.map(attemptRow));
}
