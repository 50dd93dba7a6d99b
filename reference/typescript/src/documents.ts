// Telling whether a JSON value is a document of each kind: VER-1 to VER-3, VER-10, HIS-1, TKT-3 and WIT-5.
import * as schemas from "built:validators";
import { namesSomethingLater } from "./draw-spec.ts";
import { demand, fit, refusedAs } from "./errors.ts";
import { isObject, type JsonObject, readJson } from "./json.ts";
import { type Attempt, type Commitment, type History, hasRealTimes, paramsHash, type Receipt } from "./records.ts";
import { TICKET_SCHEMA, type Ticket } from "./tickets/ticket.ts";
import { readCheckpoint } from "./witness/checkpoint.ts";
import { PROOF_SCHEMA, type Proof } from "./witness/proof.ts";

export const HISTORY_SCHEMA = "entropy/v1/history";

const LATER = "The record comes from a later version of Entropy.";

/** Reads JSON, and calls any fault in it `unreadable` (step 1 of VER-1). */
export const readRecord = (bytes: Uint8Array): unknown => refusedAs("unreadable", () => readJson(bytes));

/** Whether a record's schema is from a later version (VER-2). */
export const isLater = (record: unknown): boolean =>
  isObject(record) && typeof record.schema === "string" && /^entropy\/v([2-9]|[1-9]\d+)\//.test(record.schema);

/** Refuses a commitment or a reveal whose schema is from a later version (VER-2). */
function refuseLaterRecords(receipt: unknown): void {
  if (isObject(receipt)) demand(!isLater(receipt.commitment) && !isLater(receipt.reveal), "unsupported", LATER);
}

/** Refuses an intact spec that names an operation or a distribution that this release does not have (VER-3). */
export function refuseLaterDraw({ draw_spec, params_hash }: Commitment): void {
  const later = namesSomethingLater(draw_spec) && paramsHash(draw_spec) === params_hash;
  demand(!later, "unsupported", LATER);
}

function refuseUnrealTimes({ commitment, reveal }: Attempt): void {
  const real = hasRealTimes(commitment) && (!reveal || hasRealTimes(reveal));
  demand(real, "unreadable", "A time in the record is not a real one.");
}

export function readReceipt(value: unknown): Receipt {
  demand(!isLater(value), "unsupported", LATER);
  refuseLaterRecords(value);
  const receipt = fit(schemas.receipt, value, "unreadable");
  refuseUnrealTimes(receipt);
  refuseLaterDraw(receipt.commitment);
  return receipt;
}

export function readCommitment(value: unknown): Commitment {
  demand(!isLater(value), "unsupported", LATER);
  const commitment = fit(schemas.commitment, value, "unreadable");
  refuseUnrealTimes({ commitment });
  refuseLaterDraw(commitment);
  return commitment;
}

export const isHistory = (value: unknown): value is JsonObject => isObject(value) && value.schema === HISTORY_SCHEMA;

export function readHistory(value: JsonObject): History {
  if (Array.isArray(value.attempts)) value.attempts.forEach(refuseLaterRecords);
  const history = fit(schemas.history, value, "unreadable");
  for (const attempt of history.attempts) refuseUnrealTimes(attempt);
  for (const attempt of history.attempts) refuseLaterDraw(attempt.commitment);
  return history;
}

export const isTicket = (value: unknown): value is JsonObject => isObject(value) && value.schema === TICKET_SCHEMA;

export function readTicket(value: JsonObject): Ticket {
  refuseLaterRecords(value);
  const ticket = fit(schemas.ticket, value, "unreadable");
  refuseUnrealTimes(ticket);
  refuseLaterDraw(ticket.commitment);
  return ticket;
}

export const isProof = (value: unknown): value is JsonObject => isObject(value) && value.schema === PROOF_SCHEMA;

export function readProof(value: JsonObject): Proof {
  refuseLaterRecords(value.receipt);
  const proof = fit(schemas.proof, value, "unreadable");
  refuseUnrealTimes(proof.receipt);
  readCheckpoint(proof.checkpoint);
  refuseLaterDraw(proof.receipt.commitment);
  return proof;
}
