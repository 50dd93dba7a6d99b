// Other notes that may be for the same decision. Whoever starts two draws can show the one that they like. A new key or
// description costs them nothing, so only the reader's answer clears a rival.
import { skeleton } from "../src/likeness.ts";
import { type Answer, answerFor, pairOf, ticketName } from "./answers.ts";
import type { KeptNote } from "./notes.ts";
import type { Drawn, Note, TicketNote, Waiting } from "./protocol.ts";
import { RESEMBLANCES, resembles, sameDescription, whatIsAlike } from "./resemblance.ts";
import { withoutUnseen } from "./unseen.ts";

type Report = Drawn | Waiting;

const HOUR_MS = 3_600_000;

/** `pair` names the question. It is null where no answer would help: the same entry was given two tickets. */
export type Rival = { pair: string | null; answer: Answer | null } & (
  | { kind: "draw"; kept: KeptNote; alike: string[] }
  | { kind: "ticket of this draw" | "ticket of another draw"; ticket: TicketNote }
);

export const isUnanswered = ({ pair, answer }: Rival): boolean => pair !== null && answer === null;
export const castsDoubt = ({ answer }: Rival): boolean => answer?.same !== false;

const question = (a: string, b: string) => ({ pair: pairOf(a, b), answer: answerFor(pairOf(a, b)) });

const end = ({ closed }: KeptNote): number => closed ?? Number.POSITIVE_INFINITY;
const openTogether = (a: KeptNote, b: KeptNote): boolean => a.opened <= end(b) && b.opened <= end(a);

/** The very same draw, made again. A list that is sealed again has a new root. */
const isRestart = (note: Note, { subject, sealed }: Report): boolean =>
  (note.listHash === subject.listHash && skeleton(note.description) === skeleton(subject.description)) ||
  (sealed && sameDescription(note, subject));

function suspectNotes(report: Report, own: KeptNote | undefined, others: KeptNote[]): (other: KeptNote) => boolean {
  const { subject, holding } = report;
  if (!own) {
    return ({ note, closed }) => {
      if (closed !== null) return isRestart(note, report);
      const mayBeItsAnnouncement = holding !== null && note.phrase === null;
      return mayBeItsAnnouncement || note.issuer === subject.issuer || resembles(note, subject);
    };
  }
  // Of a series, such as a weekly draw, only the one before and the one after are asked about. Each kind of
  // resemblance has a series of its own, so that a decoy in one cannot hide a rival in the other.
  const neighbours = RESEMBLANCES.flatMap((alike) => {
    const series = others.filter((other) => alike(other.note, subject));
    return [series.findLast(({ opened }) => opened < own.opened), series.find(({ opened }) => opened > own.opened)];
  });
  const isRetry = (note: Note) => resembles(note, subject) && Math.abs(note.notedAt - own.note.notedAt) <= HOUR_MS;
  return (other) =>
    openTogether(own, other) || isRestart(other.note, report) || isRetry(other.note) || neighbours.includes(other);
}

function rivalDraws(report: Report, notes: KeptNote[]): Rival[] {
  const { subject } = report;
  const ownId = report.basis.note?.id ?? subject.id;
  const shownIds = report.type === "drawn" ? report.revealedIds : [];
  const own = notes.find(({ note }) => note.id === ownId);
  const others = notes.filter((other) => other !== own && !shownIds.includes(other.note.id));
  const isSuspect = suspectNotes(report, own, others);
  return others.flatMap((kept): Rival[] => {
    const asked = question(ownId, kept.note.id);
    if (!isSuspect(kept) && !asked.answer?.same) return [];
    return [{ ...asked, kind: "draw", kept, alike: whatIsAlike(kept.note, subject) }];
  });
}

const plainEntry = (entry: string): string => withoutUnseen(entry).toLowerCase();

function rivalTickets({ subject, sealed, holding }: Report, notes: KeptNote[], tickets: TicketNote[]): Rival[] {
  const { id } = subject;
  const ofThisDraw = tickets.filter((ticket) => ticket.id === id);
  if (holding) {
    const others = ofThisDraw.filter(({ entry, number }) => entry !== holding.entry || number !== holding.number);
    return others.map((ticket) => {
      const isOwnEntry = plainEntry(ticket.entry) === plainEntry(holding.entry);
      const asked = question(ticketName(id, holding.number), ticketName(id, ticket.number));
      return { ...(isOwnEntry ? { pair: null, answer: null } : asked), kind: "ticket of this draw", ticket };
    });
  }
  if (!sealed || ofThisDraw.length > 0) return [];
  const unannounced = tickets.filter((ticket) => !notes.some(({ note }) => note.id === ticket.id));
  return unannounced.map((ticket) => ({ ...question(id, ticket.id), kind: "ticket of another draw", ticket }));
}

/** The notes that bear on a report, apart from its own, each with the reader's answer if there is one. */
export const rivalsOf = (report: Report, notes: KeptNote[], tickets: TicketNote[]): Rival[] => [
  ...rivalDraws(report, notes),
  ...rivalTickets(report, notes, tickets),
];
