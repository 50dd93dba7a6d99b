// Other noted draws that may have been for the same decision. Whoever starts two can show the one that they like.
import type { KeptNote } from "./notes.ts";
import type { Drawn, Note, TicketNote, Waiting } from "./protocol.ts";

/** The notes that bear on a report, apart from its own. */
export type Others = {
  rivals: KeptNote[];
  /** For a ticket whose draw has no note: the announcements that do have one. */
  announcements: Note[];
  /** For a ticket: the other tickets noted for its draw. For an announcement with none: those that fit no announcement. */
  tickets: TicketNote[];
};

const end = ({ closed }: KeptNote): number => closed ?? Number.POSITIVE_INFINITY;
const openTogether = (a: KeptNote, b: KeptNote): boolean => a.opened <= end(b) && b.opened <= end(a);

function isRival(other: KeptNote, { subject, sealed }: Drawn | Waiting, own: KeptNote | undefined): boolean {
  const { issuer, listHash, description } = other.note;
  const sameList = listHash === subject.listHash;
  const sameDescription = description !== "" && description === subject.description;
  if (own && openTogether(own, other)) return true;
  if (other.closed === null) return issuer === subject.issuer || sameList || sameDescription;
  // A draw that was finished and then made again is a restart. A list that is sealed again has a new root.
  return (sameList && description === subject.description) || (sealed && sameDescription);
}

/** `shownIds` are the draws on the screen, which are no rivals of themselves. */
function rivalsOf(report: Drawn | Waiting, shownIds: string[], notes: KeptNote[]): KeptNote[] {
  const ownId = report.basis.note?.id ?? report.subject.id;
  const own = notes.find(({ note }) => note.id === ownId);
  return notes.filter((other) => other !== own && !shownIds.includes(other.note.id) && isRival(other, report, own));
}

function otherTickets(
  { subject, sealed, holding }: Drawn | Waiting,
  notes: KeptNote[],
  tickets: TicketNote[],
): TicketNote[] {
  const ofThisDraw = tickets.filter(({ id }) => id === subject.id);
  if (holding) return ofThisDraw.filter(({ entry, number }) => entry !== holding.entry || number !== holding.number);
  if (!sealed || ofThisDraw.length > 0) return [];
  return tickets.filter(({ id }) => !notes.some(({ note }) => note.id === id));
}

export function othersOf(report: Drawn | Waiting, notes: KeptNote[], tickets: TicketNote[]): Others {
  const { basis, holding } = report;
  const shownIds = report.type === "drawn" ? report.revealedIds : [];
  const rivals = rivalsOf(report, shownIds, notes);
  const isUnannounced = holding !== null && basis.note === null;
  const announcements = isUnannounced ? notes.map(({ note }) => note).filter(({ phrase }) => phrase === null) : [];
  return {
    rivals: rivals.filter(({ note }) => !announcements.includes(note)),
    announcements,
    tickets: otherTickets(report, notes, tickets),
  };
}
