// The wait for a beacon's round: while a note would count, the last minute, and once the round is due.
import { heldInTime } from "../src/times.ts";
import type { Beacon } from "./beacon.ts";
import { el, show } from "./dom.ts";
import type { Round } from "./protocol.ts";
import { duration } from "./times.ts";

export type Phase = "open" | "closing" | "due";

const TICK = 250;

function phaseAt(now: number, round: Round): Phase {
  if (now >= round.time) return "due";
  return heldInTime(now, round.time) ? "open" : "closing";
}

/** Calls `enter` at once, and at each change of phase until the round is due. `timer` shows the time that is left. */
export function followPhases(
  round: Round,
  beacon: Beacon,
  signal: AbortSignal,
  enter: (phase: Phase, timer: HTMLElement) => void,
): void {
  const timer = el("span", { id: "timer" });
  timer.setAttribute("role", "timer");
  let current: Phase | undefined;
  const tick = () => {
    const now = beacon.now();
    const phase = phaseAt(now, round);
    show(timer, duration(round.time - now));
    if (phase === current || current === "due") return;
    current = phase;
    enter(phase, timer);
  };
  tick();
  const interval = setInterval(tick, TICK);
  signal.addEventListener("abort", () => clearInterval(interval));
}
