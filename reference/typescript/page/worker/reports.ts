// From a verdict to the report that the page shows, and the tables that stay in the worker.
import type { Assurance } from "../../src/assurance.ts";
import { type Chain, knownChain } from "../../src/beacon.ts";
import type { Doubt } from "../../src/doubts.ts";
import { accept, type Spec } from "../../src/draw-spec.ts";
import { counted, grouped } from "../../src/english.ts";
import { at } from "../../src/lists.ts";
import { type Attempt, type Commitment, kindOf, type Receipt } from "../../src/records.ts";
import { isSeriesDeal, type Series } from "../../src/series.ts";
import { isSealed } from "../../src/summary.ts";
import type { Holding } from "../../src/tickets/holding.ts";
import { prizesIn } from "../../src/tickets/prizes.ts";
import { heldInTime } from "../../src/times.ts";
import type { Round } from "../../src/verdict.ts";
import { entriesHashes } from "../entries-hash.ts";
import type { AnyCondition, AnyFindings, AnyWarning, Drawn, Failed, Waiting } from "../protocol.ts";
import { failure, findingsOf } from "./failure.ts";
import type { Knowledge } from "./knowledge.ts";
import { historyTable } from "./views/history.ts";
import { splitAtPrizes } from "./views/prizes.ts";
import { seriesView } from "./views/series.ts";
import { viewOf, whatIsDrawn } from "./views/table.ts";
import { type Display, sliceOf } from "./views/view.ts";

export type Examined = { report: Waiting | Drawn | Failed; display?: Display; chain?: Chain };
type Judgement = AnyFindings & {
  warnings: AnyWarning[];
  doubts: Doubt[];
  beacon?: Round | null;
  ticket?: Holding | null;
};
type AnyVerdict = Judgement & { assurance: Assurance; conditions: AnyCondition[]; series?: Series };

/** What says which draw this is, at the top of every screen. */
export function headingOf(c: Commitment, spec: Spec) {
  const { commitment_id: id, issuer, params_hash: listHash, description } = c;
  const deal = spec.operation === "deal" && isSeriesDeal(c) ? spec.params.mode : null;
  const what = deal ? `Deal ${grouped(c.topic?.attempt ?? 1)}: ${whatIsDrawn(spec)}` : whatIsDrawn(spec);
  return {
    subject: { id, issuer, listHash, ...entriesHashes(spec), description, what },
    deal,
    prizes: prizesIn(spec, description) && splitAtPrizes(description),
  };
}

/** What every report on valid records has. */
function commonParts(c: Commitment, judgement: Judgement, { basis }: Knowledge, display: Display) {
  const { beacon } = judgement;
  const round = beacon
    ? { chainHash: beacon.chain_hash, round: beacon.round, time: Date.parse(beacon.round_time) }
    : null;
  const spec = accept(c.draw_spec);
  return {
    ...headingOf(c, spec),
    findings: findingsOf(judgement),
    warnings: judgement.warnings,
    doubts: judgement.doubts,
    basis,
    attempt: c.topic?.attempt ?? 1,
    topic: c.topic?.name ?? null,
    entries: display.entries && sliceOf(display.entries, 0),
    rules: display.rules ? sliceOf(display.rules, 0) : null,
    searchable: display.search !== null,
    prompt: display.prompt ?? null,
    round,
    tooSoonToNote: round !== null && !heldInTime(Date.parse(c.committed_at), round.time),
    isBatch: spec.operation === "batch",
    sealed: isSealed(spec),
    holding: judgement.ticket ?? null,
  };
}

export function waitingReport(commitment: Commitment, inspection: Judgement, knowledge: Knowledge): Examined {
  if (!inspection.valid) return { report: failure(inspection, [{ commitment }], knowledge) };
  const spec = accept(commitment.draw_spec);
  const display = { ...viewOf(spec).entrants(spec.params, null, null), result: null };
  const report: Waiting = {
    ...commonParts(commitment, inspection, knowledge, display),
    type: "waiting",
    kind: kindOf(commitment),
    isPublic: commitment.seed_source === "none",
  };
  const { beacon } = inspection;
  return { report, display, chain: beacon ? knownChain(beacon, knowledge.expect.beacon_chain) : undefined };
}

export function drawnReport(
  receipt: Receipt,
  verdict: AnyVerdict,
  knowledge: Knowledge,
  extras: Pick<Drawn, "receipt" | "proof"> = {},
): Examined {
  const { commitment, reveal } = receipt;
  if (verdict.assurance === "invalid" || knowledge.borrowedPhrase) {
    return { report: failure(verdict, [receipt], knowledge) };
  }
  const spec = accept(commitment.draw_spec);
  const view = viewOf(spec);
  const prizes = prizesIn(spec, commitment.description);
  const result = view.result(spec.params, reveal.outcome, prizes);
  const display = { ...view.entrants(spec.params, reveal.outcome, prizes), result };
  const report: Drawn = {
    ...commonParts(commitment, verdict, knowledge, display),
    ...extras,
    type: "drawn",
    form: kindOf(commitment),
    assurance: verdict.assurance,
    conditions: verdict.conditions,
    result: sliceOf(result, 0),
    committedAt: commitment.committed_at,
    revealedIds: [commitment.commitment_id],
  };
  return { report, display };
}

export function historyReport(attempts: Attempt[], verdict: AnyVerdict, knowledge: Knowledge): Examined {
  if (verdict.assurance === "invalid" || knowledge.borrowedPhrase) {
    return { report: failure(verdict, attempts, knowledge) };
  }
  const series = verdict.series && seriesView(attempts, verdict.series, verdict.warnings.includes("similar_entries"));
  const display = series?.display ?? { entries: null, search: null, result: historyTable(attempts) };
  // Each attempt has a description of its own, so the history has none.
  const last = { ...at(attempts, attempts.length - 1).commitment, description: "" };
  const withheld = attempts.filter(({ reveal }) => !reveal).map(({ commitment }) => commitment);
  const common = commonParts(last, verdict, knowledge, display);
  const report: Drawn = {
    ...common,
    subject: {
      ...common.subject,
      what: series?.what ?? `A history of ${counted(attempts.length, "attempt")} at one topic.`,
    },
    type: "drawn",
    form: "history",
    series: series?.details,
    withheld: withheld.map(({ topic, description }) => ({ attempt: topic?.attempt ?? 1, description })),
    assurance: verdict.assurance,
    conditions: verdict.conditions,
    result: sliceOf(display.result, 0),
    committedAt: at(attempts, 0).commitment.committed_at,
    revealedIds: attempts.filter(({ reveal }) => reveal).map(({ commitment }) => commitment.commitment_id),
  };
  return { report, display };
}
