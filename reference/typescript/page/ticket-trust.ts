// What the line on trust says about tickets, and about the announcements that they must match.
import type { Drawn, Waiting } from "./protocol.ts";
import type { Others } from "./rivals.ts";

/** Where the reader's notes do not fit what is on the screen. */
export function ticketCautions({ holding, basis }: Drawn | Waiting, { announcements, tickets }: Others): string[] {
  if (!holding) return tickets.length > 0 ? ["No ticket that you noted is for this draw."] : [];
  const sentences: string[] = [];
  if (announcements.length > 0) sentences.push("This ticket is not for any announcement that you noted.");
  if (tickets.length > 0) {
    sentences.push(
      basis.ticketNote
        ? "You noted another ticket for this draw too."
        : "This is not the ticket that you noted for this draw.",
    );
  }
  return sentences;
}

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
