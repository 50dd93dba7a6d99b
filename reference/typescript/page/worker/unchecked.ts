// The result of a beacon draw, for the page to show while the slow check of its round runs. No verdict uses this.
import { sum } from "../../src/arithmetic.ts";
import { accept, type OutcomeOf, operationOf, type Spec } from "../../src/draw-spec.ts";
import { outcome } from "../../src/draws.ts";
import { equal } from "../../src/encoding.ts";
import { type Attempt, drawSeed, PUBLIC_SEED, type SeedInputs, seedHash } from "../../src/records.ts";
import { holdingOf } from "../../src/tickets/holding.ts";
import { prizesIn } from "../../src/tickets/prizes.ts";
import { judgeTicket } from "../../src/tickets/verdict.ts";
import { judgeCommitment } from "../../src/verdict.ts";
import type { Job, Unchecked } from "../protocol.ts";
import type { Document } from "./find.ts";
import { knowledgeOf } from "./knowledge.ts";
import { headingOf } from "./reports.ts";
import { viewOf } from "./views/table.ts";
import { sliceOf } from "./views/view.ts";

/** An early result costs one more run of the draw. For a larger draw than this, that takes longer than the round's check. */
const MOST_ITEMS = 10_000;

function itemsIn(spec: Spec): number {
  if (spec.operation !== "batch") return operationOf(spec).count(spec.params);
  return sum(spec.params.parts.map(({ draw_spec, repeat }) => repeat * itemsIn(draw_spec)));
}

function recordsOf(document: Document): Attempt | null {
  switch (document.type) {
    case "commitment":
      return { commitment: document.commitment };
    case "receipt":
      return document.receipt;
    case "ticket":
      return document.ticket;
    case "proof":
      return document.proof.receipt;
    case "history":
      return null;
  }
}

function seedInputs({ reveal }: Attempt, { published }: Job): SeedInputs | undefined {
  return reveal ?? (published && { seed: PUBLIC_SEED, beacon_signature: published.signature });
}

/** Gives null if the commitment, the seed, the stated outcome or the ticket is wrong, since those are quick to check. */
export function uncheckedResult(document: Document, job: Job): Unchecked | null {
  const records = recordsOf(document);
  const inputs = records && seedInputs(records, job);
  if (!inputs || !records.commitment.beacon_anchor) return null;
  const { commitment, reveal } = records;
  const spec = accept(commitment.draw_spec);
  if (itemsIn(spec) > MOST_ITEMS) return null;

  const { expect } = knowledgeOf([{ commitment }], job);
  const ticket = document.type === "ticket" ? document.ticket : null;
  const inspection = ticket
    ? judgeTicket({ ...ticket, reveal: undefined }, expect)
    : judgeCommitment(commitment, expect);
  const seed = drawSeed(commitment, inputs);
  if (!inspection.valid || seed === null || seedHash(inputs.seed) !== commitment.seed_hash) return null;
  const drawn = outcome(spec, seed);
  if (reveal && !equal(drawn, reveal.outcome)) return null;

  const isTicket = ticket !== null && spec.operation === "lottery";
  return {
    ...headingOf(commitment, spec),
    type: "unchecked",
    warnings: inspection.warnings,
    holding: isTicket ? holdingOf(ticket, spec.params, drawn as OutcomeOf<"lottery">) : null,
    result: sliceOf(viewOf(spec).result(spec.params, drawn, prizesIn(spec, commitment.description)), 0),
  };
}
