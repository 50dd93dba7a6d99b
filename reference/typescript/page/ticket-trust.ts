// What the line on trust says about tickets, and about the announcements that they must match.
import type { Drawn } from "./protocol.ts";

/**
 * Says what is wrong with the time of the ticket's note, unless the same is already said of the announcement's note.
 */
export function ticketClockCautions({ basis: { note, ticketNote }, warnings }: Drawn): string[] {
  if (!ticketNote) return [];
  const sentences: string[] = [];
  if (!ticketNote.timeChecked && note?.timeChecked) {
    sentences.push("Your clock could not be checked when you noted the ticket.");
  }
  if (warnings.includes("ticket_held_before_commitment") && !warnings.includes("held_before_commitment")) {
    sentences.push("You seem to have held the ticket before the draw was made, so a clock is wrong.");
  }
  return sentences;
}

export function whyTicketIsNotFair({ form, basis, warnings }: Drawn): string {
  if (form !== "beacon") return "No public random number decided this draw, so a ticket cannot show that it was fair.";
  if (!basis.note) {
    return "This browser did not note this draw's public announcement. It could be a draw that was made for you alone.";
  }
  if (warnings.includes("held_too_late")) {
    return "You noted the announcement too late to rule out that its maker already knew the result.";
  }
  const why = basis.ticketNote
    ? "You noted this ticket too late."
    : "This browser did not note this ticket beforehand.";
  return `${why} Its maker could have listed you twice, and chosen which ticket to show you.`;
}
