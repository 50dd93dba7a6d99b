// Making `expect`, from the reader's notes and typed answers alone (COD-9). The records only choose which note is read.
import { utf8 } from "../../src/encoding.ts";
import { refusedAs } from "../../src/errors.ts";
import { type Expectations, readExpect } from "../../src/expect.ts";
import { type JsonObject, readJson } from "../../src/json.ts";
import { type Attempt, kindOf } from "../../src/records.ts";
import type { Ticket } from "../../src/tickets/ticket.ts";
import { formatTime } from "../../src/times.ts";
import type { Basis, Entered, Job, Note } from "../protocol.ts";

export type Knowledge = {
  expect: Expectations;
  basis: Basis;
  /** A result uses a phrase that this browser made for another draw. */
  borrowedPhrase: boolean;
};

/** Keeps only the digits, so that a noted phrase is still found if spaces or other text were added to it. */
const digitsOf = (phrase: string): string => phrase.normalize("NFKC").replace(/\D/g, "");

function noteWhosePhraseIsReused({ commitment, reveal }: Attempt, notes: Note[]): Note | undefined {
  const digits = digitsOf(reveal?.challenge ?? "");
  return notes.find(({ id, phrase }) => phrase !== null && id !== commitment.commitment_id && digits.includes(phrase));
}

/**
 * Chooses the note to check against, since `expect` can name only one id. It prefers an attempt with the wrong phrase,
 * and otherwise the last one.
 */
function ownNote(attempts: Attempt[], notes: Note[]): { note: Note; attempt: Attempt } | undefined {
  const noted = attempts.flatMap((attempt) => {
    const note = notes.find(({ id }) => id === attempt.commitment.commitment_id);
    return note ? [{ note, attempt }] : [];
  });
  const wrong = noted.find(({ note, attempt }) => attempt.reveal && (attempt.reveal.challenge ?? null) !== note.phrase);
  return wrong ?? noted.at(-1);
}

function fromNote({ id, phrase, notedAt }: Note): JsonObject {
  if (phrase !== null) return { commitment_id: id, challenge: phrase };
  return { commitment_id: id, held_since: formatTime(notedAt) };
}

function fromAnswers(entered: Entered): JsonObject {
  const members: JsonObject = { ...entered };
  for (const name of ["draw_spec", "beacon_chain"] as const) {
    const text = entered[name];
    if (text !== undefined) members[name] = refusedAs("invalid_argument", () => readJson(utf8(text)), name);
  }
  if (entered.witnesses !== undefined) members.witnesses = entered.witnesses.split(/,?\s+/);
  return members;
}

/** An answer that the reader typed replaces that part of a note. */
export function knowledgeOf(attempts: Attempt[], { notes, entered }: Job): Knowledge {
  const reused = attempts.map((attempt) => noteWhosePhraseIsReused(attempt, notes)).find(Boolean);
  const own = ownNote(attempts, notes);
  const note = reused ?? own?.note ?? null;
  const members = { ...(note && fromNote(note)), ...fromAnswers(entered) };
  const isTimed = own !== undefined && kindOf(own.attempt.commitment) === "beacon";
  return {
    expect: readExpect(utf8(JSON.stringify(members))),
    basis: {
      note,
      ticketNote: null,
      timeFromNote: isTimed && entered.held_since === undefined,
      takesAnswers: true,
      typed: Object.keys(entered).length > 0,
    },
    borrowedPhrase: reused !== undefined,
  };
}

/** TKT-5. The id and its time come from the announcement's note alone, and the ticket's time from this very ticket's. */
export function knowledgeOfTicket(ticket: Ticket, job: Job): Knowledge {
  const { expect, basis, borrowedPhrase } = knowledgeOf([ticket], { ...job, entered: {} });
  const ticketNote = job.tickets.find(
    ({ id, entry, number }) =>
      id === ticket.commitment.commitment_id && entry === ticket.entry && number === ticket.number,
  );
  return {
    expect: { ...expect, ticket_held_since: ticketNote?.notedAt },
    basis: { ...basis, ticketNote: ticketNote ?? null, takesAnswers: false },
    borrowedPhrase,
  };
}
