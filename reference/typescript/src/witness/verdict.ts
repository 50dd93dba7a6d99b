// Judging a proof: WIT-6 and WIT-8 to WIT-10.
import { type Assurance, type Condition, isRepeat, type Route } from "../assurance.ts";
import { onOtherChain } from "../beacon.ts";
import type { Findings } from "../checks.ts";
import type { Doubt } from "../doubts.ts";
import type { Expectations } from "../expect.ts";
import type { Commitment, Kind } from "../records.ts";
import { invalidVerdict, judgeReceipt, type Round, type Verdict } from "../verdict.ts";
import type { Warning } from "../warnings.ts";
import { readCheckpoint } from "./checkpoint.ts";
import { type ProofCheckName, runProofChecks } from "./checks.ts";
import { type Proof, similarTopics } from "./proof.ts";
import { PROOF_CONDITION_WORDS, summariseProof } from "./summary.ts";

export type ProofCondition = Condition | "witnesses_settled" | "witness_honest";
export type ProofWarning = Warning | "similar_topics";
type ProofStanding = { assurance: Assurance; route: Route | "witness" | null; conditions: ProofCondition[] };
export type ProofVerdict = Findings<ProofCheckName> &
  ProofStanding & {
    summary: string;
    rests_on: string[];
    warnings: ProofWarning[];
    doubts: Doubt[];
    kind: Kind | null;
    beacon: Round | null;
    draw_seed: string | null;
    leaves: number;
    similar_topics: string[];
  };

/** Works out the level, route and conditions of a valid proof (WIT-8, WIT-9). */
function assessProof(c: Commitment, receipt: Verdict, expect: Expectations): ProofStanding {
  if (!expect.witnesses) return { assurance: receipt.assurance, route: receipt.route, conditions: receipt.conditions };
  if (!expect.issuer || !expect.topic || isRepeat(c)) return { assurance: "consistent", route: null, conditions: [] };
  const conditions: ProofCondition[] = [
    "witnesses_settled",
    "witness_honest",
    "list_agreed",
    "only_draw",
    "beacon_honest",
  ];
  if (onOtherChain(c)) conditions.push("chain_trusted");
  return { assurance: "fair", route: "witness", conditions };
}

export function judgeProof(proof: Proof, expect: Expectations): ProofVerdict {
  const { commitment } = proof.receipt;
  const { leaves } = proof;
  const receipt = judgeReceipt(proof.receipt, { ...expect, witnesses: undefined });
  const checkpoint = readCheckpoint(proof.checkpoint);
  const findings = runProofChecks({ commitment, receipt, checkpoint, leaves, expect });
  if (!findings.valid || !commitment.topic) {
    return { ...invalidVerdict(findings), route: null, draw_seed: null, leaves: leaves.length, similar_topics: [] };
  }
  const standing = assessProof(commitment, receipt, expect);
  const similar = similarTopics(leaves, commitment.topic.name);
  const warnings: ProofWarning[] = [...receipt.warnings];
  if (similar.length > 0) warnings.push("similar_topics");
  const verdict = {
    ...findings,
    ...standing,
    rests_on: standing.conditions.map((condition) => PROOF_CONDITION_WORDS[condition]),
    warnings,
    doubts: receipt.doubts,
    kind: receipt.kind,
    beacon: receipt.beacon,
    draw_seed: receipt.draw_seed,
    leaves: leaves.length,
    similar_topics: similar,
  };
  return { ...verdict, summary: summariseProof(commitment, verdict) };
}
