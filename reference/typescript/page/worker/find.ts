// Finding the one document in whatever a person hands over: a link, a code, a file, or a chat that holds one.
import { givenAsCode } from "../../src/codes/text.ts";
import {
  isHistory,
  isProof,
  isTicket,
  readCommitment,
  readHistory,
  readProof,
  readReceipt,
  readTicket,
} from "../../src/documents.ts";
import { canonicalText, utf8 } from "../../src/encoding.ts";
import { attempt, EntropyError } from "../../src/errors.ts";
import { isObject } from "../../src/json.ts";
import type { Commitment, History, Receipt } from "../../src/records.ts";
import type { Ticket } from "../../src/tickets/ticket.ts";
import { readInput } from "../../src/verification.ts";
import type { Proof } from "../../src/witness/proof.ts";
import { type Refusal, refusal } from "../protocol.ts";
import { scanCodes } from "./scan-codes.ts";
import { scanJson } from "./scan-json.ts";

export type Document =
  | { type: "commitment"; commitment: Commitment }
  | { type: "receipt"; receipt: Receipt }
  | { type: "history"; history: History }
  | { type: "ticket"; ticket: Ticket }
  | { type: "proof"; proof: Proof };

/** A saved `commit` result. Its seed and its notices are ignored (DBT-5). */
const isCommitResult = (value: object): boolean =>
  Object.keys(value).every((key) => ["commitment", "seed", "notices"].includes(key));

function classify(value: unknown): Document {
  if (isHistory(value)) return { type: "history", history: readHistory(value) };
  if (isTicket(value)) return { type: "ticket", ticket: readTicket(value) };
  if (isProof(value)) return { type: "proof", proof: readProof(value) };
  if (isObject(value) && "schema" in value) return { type: "commitment", commitment: readCommitment(value) };
  if (isObject(value) && isCommitResult(value)) {
    return { type: "commitment", commitment: readCommitment(value.commitment) };
  }
  return { type: "receipt", receipt: readReceipt(value) };
}

function read(text: string): Document | Refusal {
  const bytes = utf8(text);
  const result = attempt(() => classify(readInput(bytes).document));
  if (!(result instanceof EntropyError)) return result;
  if (result.code !== "unreadable") return refusal(result.code, result.message);
  return refusal(givenAsCode(bytes) ? "damaged_code" : "damaged_text", result.message);
}

/**
 * Gives the same text for two copies of one document, in whatever forms. A different stated outcome counts as a
 * different document.
 */
function identity(document: Document): string {
  if (document.type === "ticket") {
    const { commitment, reveal = null, entry, number, salt, path, outcome = reveal?.outcome ?? null } = document.ticket;
    return canonicalText([commitment, reveal, outcome, entry, number, salt, path]);
  }
  if (document.type !== "receipt") return canonicalText(document);
  const { commitment, reveal, outcome = reveal.outcome } = document.receipt;
  return canonicalText([commitment, reveal, outcome]);
}

/**
 * Finds the one document in the text. It refuses two different ones, because the reader could be looking at the other.
 */
export function findDocument(text: string): Document | Refusal {
  const whole = read(text.trim());
  if (whole.type !== "refusal") return whole;

  const { objects, prose } = scanJson(text);
  let first: Document | undefined;
  for (const piece of new Set([...objects, ...scanCodes(prose)])) {
    const found = read(piece);
    if (found.type === "refusal") return found;
    if (first && identity(first) !== identity(found)) return refusal("ambiguous");
    first ??= found;
  }
  return first ?? refusal("nothing_found");
}
