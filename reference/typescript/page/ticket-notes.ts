// The notes of tickets. They are kept apart from those of draws, so that noting a ticket can never note its draw's id.
import { forgetAnswersAbout, ticketName } from "./answers.ts";
import { hasNoteTime } from "./notes.ts";
import type { TicketNote } from "./protocol.ts";
import { readEach, storage, writeOnce } from "./storage.ts";

const TICKET = "entropy/ticket/";

const keyOf = ({ id, number, entry }: TicketNote): string => `${TICKET}${id}/${number}/${entry}`;

function isTicketNote(note: Partial<TicketNote>): note is TicketNote {
  const hasTexts = [note.id, note.description, note.entry].every((text) => typeof text === "string");
  return hasTexts && Number.isInteger(note.number) && hasNoteTime(note);
}

/** The oldest first. */
export function keptTickets(): TicketNote[] {
  const notes = readEach<TicketNote>(TICKET, (note, key) => (isTicketNote(note) && key === keyOf(note) ? note : null));
  return notes.sort((a, b) => a.notedAt - b.notedAt);
}

/** False if this browser cannot keep it. It replaces a damaged note, as `keepNote` does. */
export function keepTicket(note: TicketNote): boolean {
  if (!keptTickets().map(keyOf).includes(keyOf(note))) storage?.removeItem(keyOf(note));
  return writeOnce(keyOf(note), JSON.stringify(note));
}

export function forgetTicket(note: TicketNote): void {
  storage?.removeItem(keyOf(note));
  forgetAnswersAbout(ticketName(note.id, note.number));
}
