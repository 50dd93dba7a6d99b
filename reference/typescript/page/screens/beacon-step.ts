// The first visit to a draw that a beacon decides: one tap notes it.
import { heldInTime } from "../../src/times.ts";
import { type Child, el, hint, p } from "../dom.ts";
import type { Medium, NoteTime, Round, Waiting } from "../protocol.ts";
import { keptTickets } from "../ticket-notes.ts";
import { setUnnoted } from "../unnoted.ts";
import { countdown, type Task } from "./countdown.ts";
import { distantDrawWarning, isDistant } from "./keeping.ts";
import { type Actions, noteButton, type Step } from "./step.ts";

export const TOO_LATE =
  "It is too late for a note to show that this draw is fair. That takes one made at least a minute before.";

export const isInTime = (note: NoteTime | null, round: Round): boolean =>
  note !== null && heldInTime(note.notedAt, round.time);

export function uncheckedClock(...notes: (NoteTime | null)[]): Child {
  const isUnchecked = notes.some((note) => note?.timeChecked === false);
  return isUnchecked && hint("The beacon could not be reached, so the note rests on your device's clock alone.");
}

const AGAIN: Record<Medium, string> = {
  link: "open this link again",
  file: "choose this file here again",
  text: "paste it here again",
};

export function comeBack({ isPublic, round }: Waiting, actions: Actions): string {
  if (!isPublic) return "Open the result when you get it, in this same browser.";
  const again = AGAIN[actions.medium];
  if (round && isDistant(round, actions)) return `After the draw, ${again}, in this same browser.`;
  return `Stay here, or ${again} then, in this same browser.`;
}

function onceNoted(report: Waiting, round: Round, actions: Actions): HTMLElement {
  const said = (title: string, next: string) => el("p", { id: "noted" }, el("strong", {}, `${title} `), next);
  if (!report.sealed) return said("Noted.", comeBack(report, actions));
  if (keptTickets().some((ticket) => ticket.id === report.subject.id && isInTime(ticket, round))) {
    return said(
      "The announcement and your ticket are both noted.",
      "After the draw, open your ticket's link in this same browser.",
    );
  }
  return said(
    "The announcement is noted.",
    "If you entered, now open your ticket's link in this same browser, and note that too.",
  );
}

const noteTheDraw: Task = (report, round, inTime, actions) => {
  const { note } = report.basis;
  if (isInTime(note, round))
    return [onceNoted(report, round, actions), distantDrawWarning(round, actions), uncheckedClock(note)];
  if (note || !inTime) return [p(TOO_LATE)];
  setUnnoted(report.subject.id, true);
  const keep = async () => actions.keep({ ...report.subject, ...(await actions.beacon.noteTime(round)), phrase: null });
  if (report.sealed) {
    return [
      p(
        "Did you open this from the public post that every entrant sees? Then note it. A link sent only to you proves nothing.",
      ),
      noteButton("Note this announcement", keep),
    ];
  }
  return [
    p("Note it now. Without a note, this page cannot tell you afterwards whether the draw was fair."),
    noteButton("Note this draw", keep),
  ];
};

export const beaconStep: Step = (report, actions) => countdown(report, actions, noteTheDraw);
