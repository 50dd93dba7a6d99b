// From a code to the document that it stands for: COD-2, COD-3 and TKT-8.
import { HISTORY_SCHEMA, readRecord, refuseLaterDraw } from "../documents.ts";
import { accept, MAX_SIZE, operationOf, type Spec } from "../draw-spec.ts";

import { attempt, demand, EntropyError } from "../errors.ts";
import { at } from "../lists.ts";
import type { Attempt, Commitment, History } from "../records.ts";
import { withOutcome } from "../reveal.ts";
import type { Ticket } from "../tickets/ticket.ts";
import { Fields, wellMade } from "./fields.ts";
import { inflate } from "./inflate.ts";
import { readRow } from "./rows.ts";
import { payloadOf, tidy } from "./text.ts";
import { readTicketRow } from "./ticket.ts";

export type Decoded =
  | { form: "commitment"; document: Commitment }
  | { form: "receipt"; document: Attempt }
  | { form: "history"; document: History }
  | { form: "ticket"; document: Ticket };

const FORMS: Record<number, Decoded["form"]> = { 1: "commitment", 2: "receipt", 3: "history", 4: "ticket" };
const MAX_ATTEMPTS = 10_000;

/** Reads the records out of a payload (steps 5 and 6 of COD-2). Only a ticket's code gives a `ticket`. */
function readRecords(form: Decoded["form"], payload: Fields): { records: Attempt[]; ticket?: Ticket } {
  const fields = new Fields(payload.bytes(payload.integer(4)));
  const rows = readRecord(inflate(payload.rest()));
  wellMade(Array.isArray(rows));
  if (form === "ticket") {
    wellMade(rows.length === 2);
    const record = readRow(rows[0], fields);
    return { records: [record], ticket: readTicketRow(rows[1], fields, record) };
  }
  const most = form === "history" ? MAX_ATTEMPTS : 1;
  wellMade(rows.length >= 1 && rows.length <= most);
  const records = rows.map((row) => readRow(row, fields));
  wellMade(fields.atEnd);
  if (form === "commitment") wellMade(at(records, 0).reveal === undefined);
  if (form === "receipt") wellMade(at(records, 0).reveal !== undefined);
  return { records };
}

/** Accepts the spec of a revealed record, or refuses the whole code (step 8 of COD-2). */
function acceptSpec({ draw_spec }: Commitment): Spec {
  const spec = attempt(() => accept(draw_spec));
  if (!(spec instanceof EntropyError)) return spec;
  throw spec.code === "limit_exceeded" ? spec : new EntropyError("unreadable", spec.message);
}

/** Checks every spec and the total size, and only then makes the draws (steps 8 and 9 of COD-2). */
function drawOutcomes(records: Attempt[]): Attempt[] {
  const specs = records.map(({ commitment, reveal }) => reveal && acceptSpec(commitment));
  let total = 0;
  for (const spec of specs) {
    if (spec) total += operationOf(spec).worstCase(spec.params);
  }
  demand(total <= MAX_SIZE, "limit_exceeded", "The outcomes could be larger than 64 MiB in all.");
  return records.map(({ commitment, reveal }, i) => {
    const spec = specs[i];
    if (!reveal || !spec) return { commitment };
    return { commitment, reveal: withOutcome(commitment, spec, reveal) };
  });
}

export function decode(input: Uint8Array): Decoded {
  const payload = new Fields(payloadOf(tidy(input)));
  const form = FORMS[payload.byte()];
  demand(form !== undefined, "unsupported", "The code comes from a later version of Entropy.");
  const { records, ticket } = readRecords(form, payload);
  for (const { commitment } of records) refuseLaterDraw(commitment);
  const attempts = drawOutcomes(records);
  if (ticket) return { form: "ticket", document: { ...ticket, ...at(attempts, 0) } };
  if (form === "commitment") return { form, document: at(attempts, 0).commitment };
  if (form === "receipt") return { form, document: at(attempts, 0) };
  return { form: "history", document: { schema: HISTORY_SCHEMA, attempts } };
}
