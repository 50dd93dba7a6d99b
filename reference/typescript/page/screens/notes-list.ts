// The reader's own notes, to see and to clear.
import { button, byId, el, hint, show } from "../dom.ts";
import { forgetNote, keptNotes } from "../notes.ts";
import { forgetTicket, keptTickets } from "../ticket-notes.ts";
import { keptNoteSummary, ticketSummary } from "./parts.ts";

const WARNING = "Without its note, this page cannot show that a draw was fair. This cannot be undone.";

type Item = { summary: HTMLElement; forget(): void };

/** The draws and then the tickets, each with the latest first. */
function listedNotes(): Item[] {
  const draws = keptNotes().map((kept) => ({ summary: keptNoteSummary(kept), forget: () => forgetNote(kept.note.id) }));
  const tickets = keptTickets().map((note) => ({ summary: ticketSummary(note), forget: () => forgetTicket(note) }));
  return [...draws.reverse(), ...tickets.reverse()];
}

export function showNotes(onForgotten: () => void): void {
  const notes = listedNotes();
  const forget = (question: string, chosen: Item[]) => {
    if (!confirm(`${question} ${WARNING}`)) return;
    for (const item of chosen) item.forget();
    onForgotten();
  };
  const items = notes.map((item) => {
    const forgetOne = button("Forget this note", () => forget("Forget this note?", [item]));
    return el("li", {}, item.summary, forgetOne);
  });
  const forgetAll = button("Forget all notes", () => forget("Forget all your notes?", notes));
  show(byId("notes-title"), `Your notes (${notes.length})`);
  if (notes.length === 0) show(byId("notes-list"), hint("You have not noted a draw in this browser."));
  else show(byId("notes-list"), el("ul", "notes", ...items), forgetAll);
}
