// Judging every attempt under a topic: HIS-2 to HIS-5, and SER-6.
import { ASSURANCES, type Assurance, CONDITIONS, type Condition } from "./assurance.ts";
import { expectationFaults, type Fault, type Findings, findingsFrom, recordFaults, unless } from "./checks.ts";
import { type Doubt, historyDoubts } from "./doubts.ts";
import { type Expectations, MATCHED_MEMBERS } from "./expect.ts";
import type { JsonObject } from "./json.ts";
import { at } from "./lists.ts";
import type { Attempt, Commitment, History } from "./records.ts";
import { type Series, seriesIn, startsAsAgreed } from "./series.ts";
import { CONDITION_WORDS, INVALID, summariseHistory } from "./summary.ts";
import { judgeCommitment, judgeReceipt, specOrNull } from "./verdict.ts";
import { WARNINGS, type Warning } from "./warnings.ts";

type Judged = Findings & {
  revealed: boolean;
  assurance: Assurance;
  conditions: Condition[];
  warnings: Warning[];
  doubts: Doubt[];
};
type Evidence = { commitments: Commitment[]; judged: Judged[]; expect: Expectations };

/**
 * Judges one attempt (HIS-2). Each is given `witnesses`, so that expecting witnesses fails on every attempt (WIT-8).
 */
function judgeAttempt({ commitment, reveal }: Attempt, all: Expectations): Judged {
  const { issuer, topic, draw_spec, beacon_chain, witnesses } = all;
  const shared = { issuer, topic, draw_spec, beacon_chain, witnesses };
  const expect = commitment.commitment_id === all.commitment_id ? { ...all, series: undefined } : shared;
  if (reveal) return { ...judgeReceipt({ commitment, reveal }, expect), revealed: true };
  const inspection = judgeCommitment(commitment, expect);
  return { ...inspection, revealed: false, assurance: inspection.valid ? "consistent" : "invalid", conditions: [] };
}

/** Collects faults from every attempt, and says in each which attempt it belongs to. */
function faultsOfAttempts(judged: Judged[], faultsOf: (findings: Findings) => Fault[] | null): Fault[] {
  return judged.flatMap((findings, i) =>
    (faultsOf(findings) ?? []).map(({ field, message }) => ({
      field: `attempts.${i}.${field}`,
      message: `Record ${i + 1}: ${message}`,
    })),
  );
}

/** One fault, at the first commitment that breaks the rule. */
function firstBreach(commitments: Commitment[], holds: (c: Commitment, i: number) => boolean, words: string): Fault[] {
  const position = commitments.findIndex((commitment, i) => !holds(commitment, i));
  return unless(position < 0, `attempts.${position}.commitment`, `Record ${position + 1} ${words}`);
}

function startsTheSeries(first: Commitment, { series }: Expectations): boolean {
  if (!series) return true;
  const spec = specOrNull(first);
  return spec?.operation === "deal" && startsAsAgreed(spec.params, series);
}

/** The checks of a history as a whole (HIS-3). */
const CHECKS = {
  records_valid: ({ judged }) => faultsOfAttempts(judged, recordFaults),

  one_issuer: ({ commitments }) =>
    firstBreach(commitments, (c) => c.issuer === at(commitments, 0).issuer, "is signed with another key."),

  one_topic: ({ commitments }) =>
    firstBreach(
      commitments,
      (c) => c.topic !== undefined && c.topic.name === at(commitments, 0).topic?.name,
      "has another topic, or none.",
    ),

  sequence_rises: ({ commitments }) =>
    firstBreach(commitments, (c, i) => i === 0 || c.sequence > at(commitments, i - 1).sequence, "is out of order."),

  attempts_complete: ({ commitments }) =>
    firstBreach(
      commitments,
      (c, i) => c.topic?.attempt === i + 1,
      "is not the attempt that belongs there, so one is missing or repeated.",
    ),

  expectations_met({ commitments, judged, expect }) {
    if (MATCHED_MEMBERS.every((member) => expect[member] === undefined)) return null;
    const { commitment_id: id, challenge } = expect;
    const idFound = id === undefined || commitments.some((c) => c.commitment_id === id);
    const phrasePlaced = challenge === undefined || id !== undefined;
    return [
      ...faultsOfAttempts(judged, expectationFaults),
      ...unless(idFound, "expect.commitment_id", "No attempt has the id that you were given."),
      ...unless(phrasePlaced, "expect.challenge", "A phrase needs the id of the attempt that it was for."),
      ...unless(
        startsTheSeries(at(commitments, 0), expect),
        "expect.series",
        "The first deal does not have the agreed list, mode and copies.",
      ),
    ];
  },
} satisfies Record<string, (evidence: Evidence) => Fault[] | null>;

export type HistoryCheckName = keyof typeof CHECKS;
export type HistoryVerdict = Findings<HistoryCheckName> & {
  assurance: Assurance;
  summary: string;
  rests_on: string[];
  conditions: Condition[];
  warnings: Warning[];
  doubts: Doubt[];
  attempts: { revealed: boolean; assurance: Assurance; outcome?: JsonObject }[];
  series?: Series;
};

/** Gathers the conditions on which a history's level rests (HIS-5). */
function historyConditions(judged: Judged[], assurance: Assurance, expect: Expectations): Condition[] {
  if (assurance === "consistent") return [];
  const found = new Set(judged.flatMap((one) => one.conditions));
  if (assurance === "unpredictable") {
    found.delete("only_draw");
    if (expect.topic !== undefined) found.add("topic_settled");
  }
  return CONDITIONS.filter((condition) => found.has(condition));
}

/** Gathers the attempts' warnings, and adds those that only a history has (HIS-5). */
function historyWarnings(judged: Judged[]): Warning[] {
  const found = new Set(judged.flatMap((one) => one.warnings));
  if (judged.some((one) => !one.revealed)) found.add("unrevealed_attempts");
  found.add("cut_tail_unseen");
  return WARNINGS.filter((warning) => found.has(warning));
}

/** Judges a history. Its level is the lowest of its attempts' levels (HIS-4). */
export function judgeHistory(history: History, expect: Expectations): HistoryVerdict {
  const commitments = history.attempts.map(({ commitment }) => commitment);
  const judged = history.attempts.map((attempt) => judgeAttempt(attempt, expect));
  const findings = findingsFrom<HistoryCheckName, Evidence>(CHECKS, { commitments, judged, expect });
  const attempts = judged.map(({ revealed, assurance }) => ({ revealed, assurance }));
  if (!findings.valid) {
    return {
      ...findings,
      attempts,
      assurance: "invalid",
      summary: INVALID,
      rests_on: [],
      conditions: [],
      warnings: [],
      doubts: [],
    };
  }
  const lowest = Math.min(...judged.map((one) => ASSURANCES.indexOf(one.assurance)));
  const assurance = at(ASSURANCES, lowest);
  const conditions = historyConditions(judged, assurance, expect);
  const warnings = historyWarnings(judged);
  const series = seriesIn(history.attempts);
  const doubts = historyDoubts(
    judged.map((one) => one.doubts),
    series,
  );
  return {
    ...findings,
    attempts,
    assurance,
    conditions,
    warnings,
    doubts,
    ...(series && { series }),
    rests_on: conditions.map((condition) => CONDITION_WORDS[condition]),
    summary: summariseHistory(commitments, { assurance, conditions }, { warnings, doubts }, series),
  };
}
