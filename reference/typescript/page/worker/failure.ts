// The report on records that fail a check, with the cause that matters most to the reader.
import { at } from "../../src/lists.ts";
import type { Attempt } from "../../src/records.ts";
import type { AnyFindings, Cause, Failed } from "../protocol.ts";
import type { Knowledge } from "./knowledge.ts";
import { slipBetween } from "./slips.ts";

/** A verdict's findings, without the rest of it. */
export const findingsOf = ({ valid, checks, failures }: AnyFindings) => ({ valid, checks, failures }) as AnyFindings;

function causeOf({ checks, failures }: AnyFindings, knowledge: Knowledge, difference: string | null): Cause {
  const only = (ending: string) => failures.every(({ field }) => field.endsWith(ending));
  const broken = failures.filter(({ check }) => check !== "expectations_met").map(({ check }) => check);
  if (knowledge.borrowedPhrase) return "borrowed_phrase";
  if (only("beacon_anchor.chain_hash")) return "unknown_chain";
  if (broken.length > 0) {
    if (broken.every((check) => check === "cosigned_in_time")) return "not_witnessed";
    return broken.every((check) => check === "first_under_topic") ? "not_first" : "records";
  }
  if (only("expect.witnesses") && !("cosigned_in_time" in checks)) return "no_proof";
  if (only("expect.challenge")) return difference ? "near_phrase" : "other_phrase";
  return "unexpected";
}

export function failure(findings: AnyFindings, attempts: Attempt[], knowledge: Knowledge): Failed {
  const { challenge: mine, commitment_id: id } = knowledge.expect;
  const attempt = attempts.find(({ commitment }) => commitment.commitment_id === id) ?? at(attempts, 0);
  const used = attempt.reveal?.challenge;
  const phrases = mine && used ? { mine, used } : null;
  const difference = phrases && slipBetween(phrases.mine, phrases.used);
  const cause = causeOf(findings, knowledge, difference);
  return { type: "failed", findings: findingsOf(findings), basis: knowledge.basis, cause, phrases, difference };
}
