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
import { canonicalText, equal, utf8 } from "../../src/encoding.ts";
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

/** What `whole` becomes with `part` beside it, if that is an earlier or a public part of the same draw. */
function absorb(whole: Document, part: Document): Document | null {
  if (whole.type === "receipt" && part.type === "commitment") {
    return equal(whole.receipt.commitment, part.commitment) ? whole : null;
  }
  if (whole.type !== "ticket") return null;
  if (part.type === "commitment") return equal(whole.ticket.commitment, part.commitment) ? whole : null;
  if (part.type !== "receipt" || !equal(whole.ticket.commitment, part.receipt.commitment)) return null;
  const finished: Document = { type: "ticket", ticket: { ...whole.ticket, ...part.receipt } };
  return !whole.ticket.reveal || identity(finished) === identity(whole) ? finished : null;
}

const joined = (a: Document, b: Document): Document | null =>
  identity(a) === identity(b) ? a : (absorb(a, b) ?? absorb(b, a));

/**
 * Finds the one document in the text. The links of one draw count as one. It refuses two different ones, because the
 * reader could be looking at the other.
 */
export function findDocument(text: string): Document | Refusal {
  const whole = read(text.trim());
  if (whole.type !== "refusal") return whole;

  const { objects, prose } = scanJson(text);
  let first: Document | undefined;
  for (const piece of new Set([...objects, ...scanCodes(prose)])) {
    const found = read(piece);
    if (found.type === "refusal") return found;
    const both: Document | null = first ? joined(first, found) : found;
    if (!both) return refusal("ambiguous");
    first = both;
  }
  return first ?? refusal("nothing_found");
}
