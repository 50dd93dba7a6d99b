// Judging each kind of document by what the reader knew.
import { judgeHistory } from "../../src/history.ts";
import type { Commitment, History, Receipt } from "../../src/records.ts";
import type { Ticket } from "../../src/tickets/ticket.ts";
import { judgeTicket } from "../../src/tickets/verdict.ts";
import { judgeCommitment, judgeReceipt } from "../../src/verdict.ts";
import { readCheckpoint } from "../../src/witness/checkpoint.ts";
import type { Proof } from "../../src/witness/proof.ts";
import { judgeProof } from "../../src/witness/verdict.ts";
import type { Job } from "../protocol.ts";
import type { Document } from "./find.ts";
import { finish } from "./finish.ts";
import { knowledgeOf, knowledgeOfTicket } from "./knowledge.ts";
import { drawnReport, type Examined, historyReport, waitingReport } from "./reports.ts";

/** The receipt of a public draw whose round has been fetched, or null. */
function finished(commitment: Commitment, inspection: { valid: boolean }, { published }: Job): Receipt | null {
  return inspection.valid && commitment.seed_source === "none" && published ? finish(commitment, published) : null;
}

function examineCommitment(commitment: Commitment, job: Job): Examined {
  const knowledge = knowledgeOf([{ commitment }], job);
  const inspection = judgeCommitment(commitment, knowledge.expect);
  const receipt = finished(commitment, inspection, job);
  if (!receipt) return waitingReport(commitment, inspection, knowledge);
  const file = new Blob([JSON.stringify(receipt), "\n"], { type: "application/json" });
  return drawnReport(receipt, judgeReceipt(receipt, knowledge.expect), knowledge, { receipt: file });
}

function examineReceipt(receipt: Receipt, job: Job): Examined {
  const knowledge = knowledgeOf([receipt], job);
  return drawnReport(receipt, judgeReceipt(receipt, knowledge.expect), knowledge);
}

function examineHistory(history: History, job: Job): Examined {
  const knowledge = knowledgeOf(history.attempts, job);
  const { expect } = knowledge;
  // Each deal has another state, so a deal that the reader gives as the agreed settings is that of the series (SER-6).
  const agreed =
    expect.draw_spec?.operation === "deal" ? { draw_spec: undefined, series: expect.draw_spec.params } : {};
  return historyReport(history.attempts, judgeHistory(history, { ...expect, ...agreed }), knowledge);
}

function examineTicket(ticket: Ticket, job: Job): Examined {
  const { commitment, reveal } = ticket;
  const knowledge = knowledgeOfTicket(ticket, job);
  const verdict = judgeTicket(ticket, knowledge.expect);
  if (reveal) return drawnReport({ commitment, reveal }, verdict, knowledge);
  const receipt = finished(commitment, verdict, job);
  if (!receipt) return waitingReport(commitment, verdict, knowledge);
  // TKT-3: an outcome that was stated with no reveal is ignored.
  return examineTicket({ ...ticket, reveal: receipt.reveal, outcome: undefined }, job);
}

/** How many keys other than the issuer's the checkpoint has a line for. Nothing says that those lines hold. */
function cosignersOf({ checkpoint }: Proof): number {
  const { origin, lines } = readCheckpoint(checkpoint);
  return new Set(lines.filter(({ name }) => name !== origin).map(({ name, id }) => `${name} ${id}`)).size;
}

function examineProof(proof: Proof, job: Job): Examined {
  const knowledge = knowledgeOf([proof.receipt], job);
  const verdict = judgeProof(proof, knowledge.expect);
  const details = {
    similarTopics: verdict.similar_topics,
    cosigners: cosignersOf(proof),
    witnessesChecked: new Set(knowledge.expect.witnesses?.map(({ name, id }) => `${name} ${id}`)).size,
  };
  return drawnReport(proof.receipt, verdict, knowledge, { proof: details });
}

export function examine(document: Document, job: Job): Examined {
  switch (document.type) {
    case "commitment":
      return examineCommitment(document.commitment, job);
    case "receipt":
      return examineReceipt(document.receipt, job);
    case "history":
      return examineHistory(document.history, job);
    case "ticket":
      return examineTicket(document.ticket, job);
    case "proof":
      return examineProof(document.proof, job);
  }
}
