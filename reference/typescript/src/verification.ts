// `verify` and `inspect`, from input in any form to the answer: VER-1, VER-10, HIS-1, COD-7, TKT-3 and WIT-5.
import { documentOfBrief, isBrief } from "./codes/brief.ts";
import { decode } from "./codes/decode.ts";
import { givenAsCode } from "./codes/text.ts";
import {
  isHistory,
  isProof,
  isTicket,
  readCommitment,
  readHistory,
  readProof,
  readReceipt,
  readRecord,
  readTicket,
} from "./documents.ts";
import { readExpect } from "./expect.ts";
import { type HistoryVerdict, judgeHistory } from "./history.ts";
import type { JsonObject } from "./json.ts";
import { at } from "./lists.ts";
import { judgeTicket, type TicketVerdict } from "./tickets/verdict.ts";
import { type Inspection, judgeCommitment, judgeReceipt, type Verdict } from "./verdict.ts";
import { judgeProof, type ProofVerdict } from "./witness/verdict.ts";

/** A reader cannot see inside a code, so a valid answer about one shows these. */
type Contents = { draw_spec?: JsonObject; outcome?: JsonObject };

/** The JSON value that the input is, or that it stands for. */
export function readInput(input: Uint8Array): { document: unknown; fromCode: boolean } {
  if (givenAsCode(input)) return { document: decode(input).document, fromCode: true };
  const value = readRecord(input);
  if (isBrief(value)) return { document: documentOfBrief(value), fromCode: true };
  return { document: value, fromCode: false };
}

function verifyHistory(document: JsonObject, withContents: boolean, expect?: Uint8Array): HistoryVerdict {
  const history = readHistory(document);
  const verdict = judgeHistory(history, readExpect(expect));
  if (!withContents || !verdict.valid) return verdict;
  const attempts = verdict.attempts.map((attempt, i) => {
    const { reveal } = at(history.attempts, i);
    return reveal ? { ...attempt, outcome: reveal.outcome } : attempt;
  });
  return { ...verdict, attempts };
}

type AnyVerdict = ((Verdict | ProofVerdict) & Contents) | HistoryVerdict | TicketVerdict;
type AnyInspection = (Inspection & Contents) | TicketVerdict;

/** `expect` is JSON text, which is read only once the document has been (VER-1, VRD-5). */
export function verifyDocument(document: unknown, withContents: boolean, expect?: Uint8Array): AnyVerdict {
  if (isHistory(document)) return verifyHistory(document, withContents, expect);
  if (isTicket(document)) return judgeTicket(readTicket(document), readExpect(expect));
  const proof = isProof(document) ? readProof(document) : null;
  const receipt = proof?.receipt ?? readReceipt(document);
  const verdict = proof ? judgeProof(proof, readExpect(expect)) : judgeReceipt(receipt, readExpect(expect));
  if (!withContents || !verdict.valid) return verdict;
  return { ...verdict, draw_spec: receipt.commitment.draw_spec, outcome: receipt.reveal.outcome };
}

export function inspectDocument(document: unknown, withContents: boolean, expect?: Uint8Array): AnyInspection {
  if (isTicket(document)) return judgeTicket({ ...readTicket(document), reveal: undefined }, readExpect(expect));
  const commitment = readCommitment(document);
  const inspection = judgeCommitment(commitment, readExpect(expect));
  if (!withContents || !inspection.valid) return inspection;
  return { ...inspection, draw_spec: commitment.draw_spec };
}

export function verify(input: Uint8Array, expect?: Uint8Array): AnyVerdict {
  const { document, fromCode } = readInput(input);
  return verifyDocument(document, fromCode, expect);
}

export function inspect(input: Uint8Array, expect?: Uint8Array): AnyInspection {
  const { document, fromCode } = readInput(input);
  return inspectDocument(document, fromCode, expect);
}
