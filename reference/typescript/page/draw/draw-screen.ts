// One draw that this browser made. The screen moves by itself from the post, through the last minute, to the result.
import { QUICKNET } from "../../src/beacon.ts";
import { judgeReceipt } from "../../src/verdict.ts";
import { Beacon } from "../beacon.ts";
import { el, hint, show } from "../dom.ts";
import { followPhases } from "../phases.ts";
import { fetchRound } from "../screens/fetch-round.ts";
import { finish } from "../worker/finish.ts";
import type { Draw } from "./draw.ts";
import { closingScreen, postScreen } from "./post-screen.ts";
import { resultScreen } from "./result-screen.ts";
import { drawFacts } from "./review-screen.ts";
import { verifiedTime } from "./schedule.ts";

const DAMAGED = "This browser's copy of the draw does not pass its checks. Open the link that you posted instead.";

/** `signal` is aborted once the organiser leaves this draw. */
export function drawScreen(draw: Draw, signal: AbortSignal): HTMLElement {
  const screen = el("div", "parts");
  const round = { chainHash: QUICKNET.hash, round: draw.round, time: draw.time };
  const beacon = new Beacon(async (number, signature) => verifiedTime(number, signature));

  function showResult(signature: string): void {
    const receipt = finish(draw.commitment, { signature, now: beacon.now() });
    const { valid } = judgeReceipt(receipt, {});
    show(screen, valid ? resultScreen(draw, receipt, signal) : el("p", "card box bad", DAMAGED));
    window.scrollTo(0, 0);
  }

  followPhases(round, beacon, signal, (phase, timer) => {
    if (phase === "due") {
      const fetching = fetchRound(round, { beacon, signal, finish: showResult });
      return show(
        screen,
        el("div", { id: "step", className: "card box neutral" }, ...fetching),
        el("div", "card", ...drawFacts(draw)),
      );
    }
    const countdown = el(
      "div",
      { id: "countdown", className: "card box neutral" },
      el("h2", {}, "The draw is in ", timer),
      hint("The result appears here by itself. If you leave, find it under “Your draws”."),
    );
    show(screen, countdown, ...(phase === "open" ? postScreen(draw) : closingScreen(draw)));
  });
  // A slow clock would count down to a round that is already out.
  if (beacon.now() < round.time) void beacon.checkClock(round);
  return screen;
}
