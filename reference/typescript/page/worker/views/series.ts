// A history that is a series: one list of deals, what is left after them, and how the list changed.
import { sum } from "../../../src/arithmetic.ts";
import { canonicalText } from "../../../src/encoding.ts";
import { counted, grouped } from "../../../src/english.ts";
import { at, times } from "../../../src/lists.ts";
import { countsOf } from "../../../src/multisets.ts";
import { type Deal, describeList, listOf, notOut, type State } from "../../../src/operations/deal.ts";
import type { Attempt } from "../../../src/records.ts";
import { type Change, dealIn, firstBreak, type Series } from "../../../src/series.ts";
import { type Found, PAGE_SIZE, type Row, type SeriesDetails } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { listTable, unnumbered } from "./deal.ts";
import { attemptRow } from "./history.ts";
import { cellsOf, type Display, oneCell, sliceOf, type Table, tableOf } from "./view.ts";

const VALUES_IN_A_ROW = 50;

/** Many values take several rows, so that the pages and the search reach all of them. */
function rowsOf(values: unknown[], row: Omit<Row, "cells">): Row[] {
  return times(Math.ceil(values.length / VALUES_IN_A_ROW), (i) => ({
    ...row,
    cells: values.slice(i * VALUES_IN_A_ROW, (i + 1) * VALUES_IN_A_ROW).map((value) => oneCell(value)),
    remarks: i > 0 ? ["continued"] : [],
  }));
}

const dealtIn = ({ reveal }: Attempt): unknown[] => reveal?.outcome.items as unknown[];

function dealsTable(attempts: Attempt[], { broken_at, changes }: Series, showUnseen: boolean): Table {
  const fates = new Map(changes.map(({ attempt }) => [attempt, "list changed"]));
  if (broken_at !== null) fates.set(broken_at, "breaks here");
  const deals = attempts.map((attempt, i): Row[] => {
    const { commitment, reveal } = attempt;
    const fate = fates.get(i + 1);
    if (!reveal || !dealIn(commitment)) return [{ fate, ...attemptRow(attempt, i) }];
    const time = Date.parse(commitment.committed_at);
    return rowsOf(dealtIn(attempt), { label: `${i + 1}`, quote: commitment.description, time, fate, showUnseen });
  });
  const rows = deals
    .slice(0, PAGE_SIZE)
    .map((own) => ({ ...at(own, 0), more: sum(own.slice(1).map(({ cells }) => cells.length)) }));
  return { ...tableOf("The deals", deals.flat()), overview: { length: deals.length, rows } };
}

function changesTable(changes: Change[]): Table {
  const rows = changes.flatMap(({ attempt, joined, left }) => {
    const row = { label: `Deal ${grouped(attempt)}`, showUnseen: true };
    return [...rowsOf(joined, { ...row, sentence: "Joined:" }), ...rowsOf(left, { ...row, sentence: "Left:" })];
  });
  return tableOf("Changes to the list", rows);
}

function armsTable(attempts: Attempt[], last: Deal, showUnseen: boolean): Table {
  const counts = countsOf(attempts.flatMap(dealtIn).map(canonicalText));
  const arms = new Map(listOf(last).map((arm) => [canonicalText(arm), arm]));
  const rows = [...arms].map(([text, arm]) => ({
    label: "",
    ...cellsOf(arm),
    showUnseen,
    fate: grouped(counts.get(text) ?? 0),
  }));
  return tableOf("In each arm so far", rows);
}

/** What stands after the last deal of a whole series. */
function leftTable(attempts: Attempt[], last: Deal, showUnseen: boolean): Table {
  if (last.mode === "trial") return armsTable(attempts, last, showUnseen);
  const left = notOut({ ...last, state: attempts.at(-1)?.reveal?.outcome.state as State });
  const where = last.mode === "deck" ? "left in the deck" : "yet to have a turn this round";
  return unnumbered(`${grouped(left.length)} ${where}`, left, showUnseen);
}

function searchDeals(deals: Table): (text: string) => Found {
  const search = searchIn(deals, { inQuotes: true });
  return (text) => {
    const found = search(text);
    const { rows, exact } = found;
    if (exact > 0)
      return { rows: rows.slice(0, exact), matches: exact, exact, answer: `Found ${counted(exact, "time")}:` };
    return found.matches > 0 ? found : { ...found, answer: "Not in any deal." };
  };
}

/** For a valid history. `showUnseen` says that some entries look alike. */
export function seriesView(attempts: Attempt[], series: Series, showUnseen: boolean) {
  const deals = attempts.flatMap(({ commitment }) => dealIn(commitment) ?? []);
  const first = at(deals, 0);
  const broken = firstBreak(attempts, first);
  const result = dealsTable(attempts, series, showUnseen);
  // After a break, the last state says nothing true about the series as a whole.
  const left = broken ? undefined : leftTable(attempts, at(deals, deals.length - 1), showUnseen);
  const changes = changesTable(series.changes);
  const display = {
    result,
    left,
    changes,
    entries: listTable("The list", first),
    search: searchDeals(result),
    prompt: { question: "Find a deal", placeholder: "An entry or a description" },
  } satisfies Display;
  const details: SeriesDetails = {
    broken,
    changedAt: series.changes.map(({ attempt }) => attempt),
    changes: sliceOf(changes, 0),
    left: left && sliceOf(left, 0),
  };
  const verb = series.changes.length > 0 ? "that started with" : "of";
  const what = `${counted(attempts.length, "deal")} from a ${first.mode} ${verb} ${describeList(first)}.`;
  return { display, details, what };
}
