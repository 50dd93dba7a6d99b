// The plain words of a proof's verdict: WIT-9. They quote no topic.
import { accept } from "../draw-spec.ts";
import { counted } from "../english.ts";
import type { Commitment } from "../records.ts";
import {
  CONDITION_WORDS,
  chainSentences,
  dated,
  describeWithoutTicket,
  doubtSentences,
  meaning,
  NOT_ACTED_ON,
  onlyIf,
  otherWarnings,
  sentencesFor,
  WARNING_WORDS,
} from "../summary.ts";
import type { ProofCondition, ProofVerdict, ProofWarning } from "./verdict.ts";

export const PROOF_CONDITION_WORDS: Record<ProofCondition, string> = {
  ...CONDITION_WORDS,
  witnesses_settled:
    "This one key, this one topic and exactly these witnesses, with none left out, were settled for this draw " +
    "before the commitment was made. If the organiser shows no proof, treat the draw as void.",
  witness_honest: "At least one of these witnesses is honest, and has a right clock.",
};

const PROOF_WARNING_WORDS: Record<ProofWarning, string> = {
  ...WARNING_WORDS,
  similar_topics:
    "The issuer's list has topics that differ from this one only in punctuation. Check that this is exactly the " +
    "agreed one.",
};

const witnessedBy = (roundTime: string): string =>
  `The beacon's round was at ${roundTime}. A key or a topic that was settled after then may have been picked for ` +
  "its result.";

/** For a valid proof. */
export function summariseProof(c: Commitment, verdict: Omit<ProofVerdict, "summary">): string {
  const { assurance, route, rests_on, doubts, beacon, leaves, checks } = verdict;
  const sentences = [
    ...doubtSentences(doubts, c),
    describeWithoutTicket(accept(c.draw_spec)),
    `The commitment is the first with its topic in a list of ${counted(leaves, "commitment")} that the issuer signed.`,
    checks.cosigned_in_time
      ? "Each witness that you named signed that list, and dated it at least a minute before the beacon's round, so " +
        "they saw this as the first witnessed draw under the topic."
      : "No witness was checked, so the proof shows no more than its receipt: the issuer could have signed other lists.",
    meaning(assurance, verdict, c),
    ...onlyIf(rests_on),
  ];
  if (route === "witness" && beacon) sentences.push(witnessedBy(beacon.round_time));
  if (route === "topic") sentences.push(dated(c.committed_at));
  sentences.push(...sentencesFor(otherWarnings(verdict), PROOF_WARNING_WORDS, c), ...chainSentences(c), NOT_ACTED_ON);
  return sentences.join(" ");
}
