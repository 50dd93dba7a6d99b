// The screen for a result whose beacon round is still being checked. It is never green, and offers nothing to tap.
import { type Child, el, p } from "../dom.ts";
import type { Unchecked } from "../protocol.ts";
import { drawCard, preview } from "./parts.ts";
import { ticketLines, winningNumbers } from "./ticket.ts";

export function uncheckedScreen(report: Unchecked): Child[] {
  const { holding, result } = report;
  const outcome = holding ? [...ticketLines(holding), ...winningNumbers(result, holding)] : preview(result);
  return [
    drawCard(report, el("p", "caution notice", "Not checked yet"), ...outcome),
    el(
      "div",
      "card box neutral",
      el("h2", {}, "Do not rely on this result yet."),
      p("This page is still checking that the public number behind it is genuine."),
    ),
  ];
}
