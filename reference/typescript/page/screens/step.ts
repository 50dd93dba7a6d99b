// What each kind of commitment asks of the reader, and the button that makes a note.
import type { Beacon } from "../beacon.ts";
import type { Checker } from "../checker.ts";
import { button, type Child, el, p, show, statusLine } from "../dom.ts";
import type { Medium, Note, TicketNote, Waiting } from "../protocol.ts";
import { FRAMED } from "../storage.ts";

export type Actions = {
  checker: Checker;
  beacon: Beacon;
  medium: Medium;
  /** Judges the input again, after an answer about a rival. */
  answered(): void;
  /** Aborted once the screen is replaced. */
  signal: AbortSignal;
  /** False if this browser cannot keep the note. */
  keep(note: Note): boolean;
  keepTicket(note: TicketNote): boolean;
  /** Finishes a public draw with its round's signature. */
  finish(signature: string): void;
};

export type Step = (report: Waiting, actions: Actions) => Child[];

const IN_A_FRAME = "This page is inside another site, so it cannot note the draw. Open it in a tab of its own.";
const CANNOT_KEEP = "This browser will not keep the note. Allow this site to store data, or use another browser.";

/**
 * Makes the button that creates a note. It needs a real tap, on a page that is not in a frame. `keep` says whether the
 * note was stored.
 */
export function noteButton(label: string, keep: () => Promise<boolean>): HTMLElement {
  if (FRAMED) return p(IN_A_FRAME);
  const status = statusLine();
  const tap = button(label, note, "primary wide");
  async function note(event: MouseEvent): Promise<void> {
    if (!event.isTrusted) return;
    tap.disabled = true;
    show(status, "Making the note. Keep this page open.");
    if (await keep()) return;
    tap.disabled = false;
    show(status, CANNOT_KEEP);
  }
  return el("div", {}, tap, status);
}
