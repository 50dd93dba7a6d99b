// The notes of draws that this browser keeps. Each has a storage key of its own, so two tabs cannot undo each other's work.
import { forgetAnswersAbout } from "./answers.ts";
import type { Note, NoteTime } from "./protocol.ts";
import { readEach, storage, writeOnce } from "./storage.ts";
import { setUnnoted } from "./unnoted.ts";

/**
 * A stored note. `opened` and `closed` are positions in a count of events, so that a change of clock cannot reorder
 * them.
 */
export type KeptNote = { note: Note; opened: number; closed: number | null };

const NOTE = "entropy/note/";
const CLOSED = "entropy/closed/";
const PHRASE = /^\d{12}$/;

/** Whether a stored note's time can go into `expect` (ENC-9). */
export function hasNoteTime({ notedAt, timeChecked }: Partial<NoteTime>): boolean {
  if (typeof notedAt !== "number" || typeof timeChecked !== "boolean") return false;
  const year = new Date(notedAt).getUTCFullYear();
  return year >= 1 && year <= 9999;
}

function isNote(note: Partial<Note> | undefined): note is Note {
  if (!note) return false;
  const texts = [note.id, note.issuer, note.listHash, note.description, note.what];
  const hasPhraseOrNone = note.phrase === null || (typeof note.phrase === "string" && PHRASE.test(note.phrase));
  return texts.every((text) => typeof text === "string") && hasPhraseOrNone && hasNoteTime(note);
}

function readNote({ note, opened }: Partial<KeptNote>, key: string): KeptNote | null {
  if (!isNote(note) || key !== NOTE + note.id || opened === undefined || !Number.isInteger(opened)) return null;
  const closed = Number(storage?.getItem(CLOSED + note.id));
  return { note, opened, closed: Number.isInteger(closed) && closed > 0 ? closed : null };
}

/** The oldest first. */
export const keptNotes = (): KeptNote[] => readEach(NOTE, readNote).sort((a, b) => a.opened - b.opened);

const nextEvent = (): number => 1 + Math.max(0, ...keptNotes().map(({ opened, closed }) => closed ?? opened));

/** False if this browser cannot keep it. It replaces a damaged note, which the reader can neither see nor forget. */
export function keepNote(note: Note): boolean {
  if (!keptNotes().some((kept) => kept.note.id === note.id)) storage?.removeItem(NOTE + note.id);
  setUnnoted(note.id, false);
  return writeOnce(NOTE + note.id, JSON.stringify({ note, opened: nextEvent() }));
}

export const hasSeenResult = (id: string): boolean =>
  keptNotes().some(({ note, closed }) => note.id === id && closed !== null);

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
