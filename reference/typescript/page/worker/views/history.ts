// A history as a table, with one row for each attempt.
import { accept } from "../../../src/draw-spec.ts";
import { at } from "../../../src/lists.ts";
import type { Attempt } from "../../../src/records.ts";
import { prizesIn } from "../../../src/tickets/prizes.ts";
import type { Row } from "../../protocol.ts";
import { viewOf, whatIsDrawn } from "./table.ts";
import { startOf, type Table, tableOf } from "./view.ts";

const MOST_VALUES = 20;

/** A batch's overview names each part, and leaves its spoilers out. */
function byPart({ overview, ...result }: Table): Table {
  return overview ? { ...result, length: overview.length, row: (i) => at(overview.rows, i) } : result;
}

export function attemptRow({ commitment, reveal }: Attempt, position: number): Row {
  const spec = accept(commitment.draw_spec);
  const what = whatIsDrawn(spec);
  const row = { label: `${position + 1}`, quote: commitment.description, time: Date.parse(commitment.committed_at) };
  if (!reveal) return { ...row, cells: [], fate: "no result here", remarks: [what] };
  const result = viewOf(spec).result(spec.params, reveal.outcome, prizesIn(spec, commitment.description));
  const { values, more, showUnseen } = startOf(spec.operation === "batch" ? byPart(result) : result, MOST_VALUES);
  const content = result.spoiler ? { cells: [], gets: values, spoiler: true } : { cells: values };
  return { ...row, ...content, more, showUnseen, remarks: [what] };
}

/** For a valid history. */
export function historyTable(attempts: Attempt[]): Table {
  return tableOf("The attempts", attempts.map(attemptRow));
}
