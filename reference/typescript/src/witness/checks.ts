// The checks of a proof: WIT-6.
import { knownChain, roundTime } from "../beacon.ts";
import { expectationFaults, type Fault, type Findings, findingsFrom, recordFaults, unless } from "../checks.ts";
import type { Expectations } from "../expect.ts";
import type { Commitment } from "../records.ts";
import { type Checkpoint, originOf } from "./checkpoint.ts";
import { type Leaf, rootOfLeaves } from "./proof.ts";
import { cosignedInTime, signedByIssuer } from "./signatures.ts";

type Evidence = {
  commitment: Commitment;
  /** The receipt's own findings. */
  receipt: Findings;
  checkpoint: Checkpoint;
  leaves: Leaf[];
  expect: Expectations;
};

/** Every check but `expectations_met`, which depends on these. */
const CHECKS = {
  records_valid: ({ receipt }) => recordFaults(receipt),

  kind_is_beacon: ({ commitment: c }) =>
    unless(c.beacon_anchor !== undefined, "receipt.commitment", "Only a beacon draw can be witnessed."),

  origin_matches: ({ commitment: c, checkpoint }) =>
    unless(checkpoint.origin === originOf(c.issuer), "checkpoint", "The checkpoint is not that of this issuer's list."),

  checkpoint_signed: ({ commitment: c, checkpoint }) =>
    unless(
      signedByIssuer(checkpoint, c.issuer),
      "checkpoint",
      "The issuer's signature on the checkpoint is missing or wrong.",
    ),

  leaves_give_root: ({ checkpoint, leaves }) =>
    unless(
      checkpoint.size === String(leaves.length) && checkpoint.root === rootOfLeaves(leaves),
      "leaves",
      "The list of commitments is not the one that the checkpoint was made for.",
    ),

  first_under_topic: ({ commitment: c, leaves }) => {
    const [firstId] = leaves.find(([, topic]) => topic === c.topic?.name) ?? [];
    return unless(firstId === c.commitment_id, "leaves", "The commitment is not the first in the list with its topic.");
  },

  cosigned_in_time: ({ commitment: { beacon_anchor: anchor, issuer }, checkpoint, expect }) => {
    if (!expect.witnesses) return null;
    const chain = anchor && knownChain(anchor, expect.beacon_chain);
    return expect.witnesses.flatMap((witness, i) =>
      unless(
        chain !== undefined &&
          anchor !== undefined &&
          cosignedInTime(checkpoint, witness, issuer, roundTime(chain, anchor.round)),
        `expect.witnesses.${i}`,
        `Witness ${i + 1} is not shown to have signed, as a second party, at least a minute before the round.`,
      ),
    );
  },
} satisfies Record<string, (evidence: Evidence) => Fault[] | null>;

export type ProofCheckName = keyof typeof CHECKS | "expectations_met";

function unmetExpectations({ receipt, expect }: Evidence, others: Findings<keyof typeof CHECKS>): Fault[] | null {
  const faults = expectationFaults(receipt);
  if (!expect.witnesses) return faults;
  const witnessed = others.failures.every(({ check }) => check === "records_valid");
  const message = "The proof does not show that your witnesses saw this draw in time.";
  return [...(faults ?? []), ...unless(witnessed, "expect.witnesses", message)];
}

export function runProofChecks(evidence: Evidence): Findings<ProofCheckName> {
  const others = findingsFrom<keyof typeof CHECKS, Evidence>(CHECKS, evidence);
  const last = findingsFrom({ expectations_met: () => unmetExpectations(evidence, others) }, evidence);
  return {
    valid: others.valid && last.valid,
    checks: { ...others.checks, ...last.checks },
    failures: [...others.failures, ...last.failures],
  };
}
