// The notes of tickets. They are kept apart from those of draws, so that noting a ticket can never note its draw's id.
import { forgetAnswersAbout, ticketName } from "./answers.ts";
import type { TicketNote } from "./protocol.ts";
import { readEach, storage, writeOnce } from "./storage.ts";

const TICKET = "entropy/ticket/";

const keyOf = ({ id, number, entry }: TicketNote): string => `${TICKET}${id}/${number}/${entry}`;

function isTicketNote(note: Partial<TicketNote>): note is TicketNote {
  const hasTexts = [note.id, note.description, note.entry].every((text) => typeof text === "string");
  return hasTexts && Number.isInteger(note.number) && Number.isFinite(note.notedAt);
}

/** The oldest first. */
export function keptTickets(): TicketNote[] {
  const notes = readEach<TicketNote>(TICKET, (stored) => (isTicketNote(stored) ? stored : null));
  return notes.sort((a, b) => a.notedAt - b.notedAt);
}

/** False if this browser cannot keep it. */
export const keepTicket = (note: TicketNote): boolean => writeOnce(keyOf(note), JSON.stringify(note));

export function forgetTicket(note: TicketNote): void {
  storage?.removeItem(keyOf(note));
  forgetAnswersAbout(ticketName(note.id, note.number));
}
