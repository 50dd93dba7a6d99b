// A draw that a beacon decides: the countdown, and the wait for its round.
import { heldInTime } from "../../src/times.ts";
import { type Child, el, hint, p, show, statusLine } from "../dom.ts";
import { followPhases, type Phase } from "../phases.ts";
import type { Round, Waiting } from "../protocol.ts";
import { fastClock, moment } from "../times.ts";
import { TOO_SOON } from "../wording.ts";
import { fetchRound } from "./fetch-round.ts";
import type { Actions } from "./step.ts";

/** What to ask of the reader before the round. `inTime` is whether a note that is made now would count. */
export type Task = (report: Waiting, round: Round, inTime: boolean, actions: Actions) => Child[];

function afterTheRound({ isPublic }: Waiting, round: Round, actions: Actions): Child[] {
  if (isPublic) return fetchRound(round, actions);
  return [
    el("h2", {}, "The result is due."),
    p(`It was decided on ${moment(round.time)}. Only the draw's maker can show it, so ask them for the link.`),
  ];
}

export function countdown(report: Waiting, actions: Actions, task: Task): Child[] {
  const { round } = report;
  if (!round) return [];
  const { beacon, signal } = actions;
  const panel = el("div");
  const clockLine = statusLine("notice");
  let shown: Phase | undefined;

  const enter = (phase: Phase, timer: HTMLElement) => {
    shown = phase;
    show(clockLine);
    if (phase === "due") return show(panel, ...afterTheRound(report, round, actions));
    const when = hint(`A public random number decides it, on ${moment(round.time)}.`);
    const request = report.tooSoonToNote ? [p(TOO_SOON)] : task(report, round, phase === "open", actions);
    show(panel, el("h2", {}, "The draw is in ", timer), when, ...request);
  };

  async function checkClock(round: Round): Promise<void> {
    const latest = await beacon.checkClock(round);
    // A fast clock matters here only if it is all that keeps the reader from making a note.
    const costsTheNote = shown === "closing" && latest !== null && heldInTime(latest, round.time);
    const isNoted = (report.holding ? report.basis.ticketNote : report.basis.note) !== null;
    // The countdown, and its words on being too late for a note, would contradict the line below them.
    if (costsTheNote && !isNoted) show(panel, el("h2", {}, "Check your clock before you note this draw."));
    show(clockLine, costsTheNote && fastClock(latest, round.time));
  }

  followPhases(round, beacon, signal, enter);
  // A slow clock would count down to a round that is already out.
  if (shown !== "due") void checkClock(round);
  return [panel, clockLine];
}
