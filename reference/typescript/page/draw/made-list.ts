// The organiser's own draws, which stand above the form.
import { button, byId, el, fold, hint, show, untrusted } from "../dom.ts";
import { moment } from "../times.ts";
import type { Draw } from "./draw.ts";

const MOST_UNFOLDED = 3;

function itemOf(draw: Draw, open: (draw: Draw) => void): HTMLElement {
  const isDue = draw.time <= Date.now();
  return el(
    "li",
    {},
    draw.title !== "" && el("strong", {}, untrusted(draw.title)),
    hint(`${draw.what}, on ${moment(draw.time)}.`),
    el(
      "div",
      "tools",
      button(isDue ? "Show the result" : "Show the post", () => open(draw), "primary"),
    ),
  );
}

export function showMadeDraws(draws: Draw[], open: (draw: Draw) => void): void {
  const listOf = (some: Draw[]) => el("ul", "notes", ...some.map((draw) => itemOf(draw, open)));
  const older = draws.slice(MOST_UNFOLDED);
  byId("yours").hidden = draws.length === 0;
  show(
    byId("yours-list"),
    listOf(draws.slice(0, MOST_UNFOLDED)),
    older.length > 0 && fold("older", `Older draws (${older.length})`, listOf(older)),
  );
}
