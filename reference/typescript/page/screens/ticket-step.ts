// A ticket before the draw. It takes two notes, in either order, and this screen can make only the ticket's.
import { el, p } from "../dom.ts";
import { comeBack, isInTime, TOO_LATE, uncheckedClock } from "./beacon-step.ts";
import { countdown, type Task } from "./countdown.ts";
import { distantDrawWarning } from "./keeping.ts";
import { noteButton, type Step } from "./step.ts";

const FIND_THE_POST =
  "find the public post that every entrant sees, usually where you entered. Open its link in this same browser, and " +
  "note that too. If the message with your ticket does not say where the post is, ask its sender now.";

const noteTheTicket: Task = (report, round, inTime, actions) => {
  const { subject, holding, basis } = report;
  const { note, ticketNote } = basis;
  if (!holding) return [];
  const noted = (title: string, next: string) => [
    el("p", { id: "noted" }, el("strong", {}, `${title} `), next),
    distantDrawWarning(round, actions),
    uncheckedClock(note, ticketNote),
  ];
  if (isInTime(note, round) && isInTime(ticketNote, round)) {
    return noted("The announcement and your ticket are both noted.", comeBack(report, actions));
  }
  const oneIsLate = [note, ticketNote].some((made) => made && !isInTime(made, round));
  if (oneIsLate || !inTime) return [p(TOO_LATE)];
  if (ticketNote) return noted("Your ticket is noted. One step is left:", FIND_THE_POST);

  const ticket = { id: subject.id, description: subject.description, entry: holding.entry, number: holding.number };
  const keep = async () => actions.keepTicket({ ...ticket, ...(await actions.beacon.noteTime(round)) });
  const advice = note
    ? "This ticket is for the announcement that you noted. One step is left: if the entry is yours, note the ticket."
    : "To check the draw later, note two things now: this ticket, and then the public announcement.";
  return [p(advice), noteButton("Note this ticket", keep)];
};

export const ticketStep: Step = (report, actions) => {
  if (report.kind === "beacon") return countdown(report, actions, noteTheTicket);
  return [
    el("h2", {}, "There is no result here."),
    p("No public random number decides this draw, so a ticket cannot show that it is fair."),
  ];
};
