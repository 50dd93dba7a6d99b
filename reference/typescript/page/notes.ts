// The notes of draws that this browser keeps. Each has a storage key of its own, so two tabs cannot undo each other's work.
import { forgetAnswersAbout } from "./answers.ts";
import type { Note } from "./protocol.ts";
import { readEach, storage, writeOnce } from "./storage.ts";

/**
 * A stored note. `opened` and `closed` are positions in a count of events, so that a change of clock cannot reorder
 * them.
 */
export type KeptNote = { note: Note; opened: number; closed: number | null };

const NOTE = "entropy/note/";
const CLOSED = "entropy/closed/";

function isNote(note: Partial<Note> | undefined): note is Note {
  if (!note) return false;
  const texts = [note.id, note.issuer, note.listHash, note.description, note.what, note.phrase ?? ""];
  return texts.every((text) => typeof text === "string") && Number.isFinite(note.notedAt);
}

function readNote({ note, opened }: Partial<KeptNote>): KeptNote | null {
  if (!isNote(note) || opened === undefined || !Number.isInteger(opened)) return null;
  const closed = storage?.getItem(CLOSED + note.id);
  return { note, opened, closed: closed ? Number(closed) : null };
}

/** The oldest first. */
export const keptNotes = (): KeptNote[] => readEach(NOTE, readNote).sort((a, b) => a.opened - b.opened);

const nextEvent = (): number => 1 + Math.max(0, ...keptNotes().map(({ opened, closed }) => closed ?? opened));

/** False if this browser cannot keep it. */
export const keepNote = (note: Note): boolean =>
  writeOnce(NOTE + note.id, JSON.stringify({ note, opened: nextEvent() }));

/** Records that the reader was shown the results of these draws. */
export function closeNotes(ids: string[]): void {
  const event = `${nextEvent()}`;
  for (const { note } of keptNotes()) {
    if (ids.includes(note.id)) writeOnce(CLOSED + note.id, event);
  }
}

export function forgetNote(id: string): void {
  storage?.removeItem(NOTE + id);
  storage?.removeItem(CLOSED + id);
  forgetAnswersAbout(id);
}
