// Judging one receipt or one commitment: VER-9 and VER-10.
import { assess, type Standing } from "./assurance.ts";
import { knownChain, roundTime } from "./beacon.ts";
import { type Findings, runChecks } from "./checks.ts";
import { type Doubt, doubtsOf } from "./doubts.ts";
import { accept, type Spec } from "./draw-spec.ts";
import { attempt, EntropyError } from "./errors.ts";
import type { Expectations } from "./expect.ts";
import { type Anchor, type Commitment, drawSeed, type Kind, kindOf, type Receipt } from "./records.ts";
import { CONDITION_WORDS, INVALID, summariseCommitment, summariseReceipt } from "./summary.ts";
import { formatTime } from "./times.ts";
import { type Warning, warningsOf } from "./warnings.ts";

export type Round = Anchor & { round_time: string };
type Report = Findings & {
  summary: string;
  kind: Kind | null;
  beacon: Round | null;
  warnings: Warning[];
  doubts: Doubt[];
};
export type Verdict = Report & Standing & { rests_on: string[]; draw_seed: string | null };
export type Inspection = Report & { commitment_id: string };

const invalid = <Name extends string>(findings: Findings<Name>) => ({
  ...findings,
  summary: INVALID,
  kind: null,
  beacon: null,
  warnings: [],
  doubts: [],
});

/** What an invalid receipt, ticket and proof all say beside their findings. */
export const invalidVerdict = <Name extends string>(findings: Findings<Name>) => ({
  ...invalid(findings),
  assurance: "invalid" as const,
  conditions: [],
  rests_on: [],
});

export function specOrNull({ draw_spec }: Commitment): Spec | null {
  const spec = attempt(() => accept(draw_spec));
  return spec instanceof EntropyError ? null : spec;
}

function roundOf({ beacon_anchor: anchor }: Commitment, expect: Expectations): Round | null {
  const chain = anchor && knownChain(anchor, expect.beacon_chain);
  if (!chain) return null;
  return { ...anchor, round_time: formatTime(roundTime(chain, anchor.round)) };
}

const timeOf = (round: Round | null): number | null => round && Date.parse(round.round_time);

export function judgeReceipt({ commitment, reveal, outcome }: Receipt, expect: Expectations): Verdict {
  const spec = specOrNull(commitment);
  const findings = runChecks({ commitment, spec, expect, reveal, outcome });
  if (!findings.valid || !spec) return { ...invalidVerdict(findings), route: null, draw_seed: null };
  const beacon = roundOf(commitment, expect);
  const standing = assess(commitment, expect, timeOf(beacon));
  const warnings = warningsOf(commitment, spec, expect, timeOf(beacon));
  const doubts = doubtsOf({ commitment, reveal }, spec, warnings);
  return {
    ...findings,
    ...standing,
    rests_on: standing.conditions.map((condition) => CONDITION_WORDS[condition]),
    warnings,
    doubts,
    summary: summariseReceipt(commitment, spec, standing, { warnings, doubts }),
    kind: kindOf(commitment),
    beacon,
    draw_seed: drawSeed(commitment, reveal),
  };
}

export function judgeCommitment(commitment: Commitment, expect: Expectations): Inspection {
  const { commitment_id } = commitment;
  const spec = specOrNull(commitment);
  const findings = runChecks({ commitment, spec, expect });
  if (!findings.valid || !spec) return { ...invalid(findings), commitment_id };
  const beacon = roundOf(commitment, expect);
  const warnings = warningsOf(commitment, spec, expect, timeOf(beacon));
  const doubts = doubtsOf({ commitment }, spec, warnings);
  const summary = summariseCommitment(commitment, spec, { warnings, doubts });
  return { ...findings, commitment_id, warnings, doubts, summary, kind: kindOf(commitment), beacon };
}
