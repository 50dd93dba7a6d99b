// What the page read and what it will draw, while all of it can still be changed.
import { listed } from "../../src/english.ts";
import { compare } from "../../src/likeness.ts";
import { at } from "../../src/lists.ts";
import { button, type Child, el, hint, p, untrusted } from "../dom.ts";
import { whatIsAlike } from "../resemblance.ts";
import { duration, moment } from "../times.ts";
import type { Draw } from "./draw.ts";
import type { List } from "./list.ts";
import { listView } from "./list-view.ts";
import { alternatesRule, whenWords } from "./posts.ts";
import { quote } from "./questions.ts";
import type { Timing } from "./schedule.ts";

export type Choices = { make(): void; back(): void; open(draw: Draw): void };

function lookAlikes({ entries }: List): Child {
  const position = compare(entries).findIndex(({ alike }) => alike);
  return position >= 0 && el("p", "notice", untrusted(`${quote(at(entries, position))} looks like another entry.`));
}

export const drawFacts = ({ title, what, rules, prizes, time }: Draw): Child[] => [
  title !== "" && el("p", "title", untrusted(title)),
  el("h2", {}, `${what}.`),
  prizes && p("Prizes: ", untrusted(prizes)),
  rules.length > 0 && p(rules.join(" ")),
  p(`The draw is on ${whenWords(time)}.`),
];

function secondDrawWarning(draw: Draw, earlier: Draw, { open }: Choices): HTMLElement {
  const madeAt = moment(Date.parse(earlier.commitment.committed_at));
  const name = earlier.title === "" ? "A draw" : quote(earlier.title);
  return el(
    "div",
    { id: "twice", className: "card box doubt" },
    el("h2", {}, "You already made a draw like this."),
    p(untrusted(name), `, made on ${madeAt}, has ${listed(whatIsAlike(draw, earlier))}.`),
    p(
      "For one prize or decision, only one draw may be posted: with two, you could keep the result that you liked. If " +
        "you posted that one, it stands, even if you left someone out.",
    ),
    button("Show the earlier draw", () => open(earlier), "wide"),
  );
}

export function reviewScreen(
  draw: Draw,
  list: List,
  { when }: Timing,
  earlier: Draw | undefined,
  choices: Choices,
): Child[] {
  const wait = duration(draw.time - Date.parse(draw.commitment.committed_at));
  return [
    earlier && secondDrawWarning(draw, earlier, choices),
    el(
      "div",
      { id: "review", className: "card" },
      ...drawFacts(draw),
      hint(
        `That is in ${wait}, by the drand beacon's clock.`,
        when !== "at" && " The wait starts when you make the draw.",
      ),
      draw.alternates > 0 && p(alternatesRule(draw.alternates)),
      ...listView(list),
      lookAlikes(list),
      hint("Whoever gets the draw can read the whole list. Once it is made, nothing in it can be changed."),
      el(
        "div",
        "tools",
        button(earlier ? "Make another draw anyway" : "Make the draw", choices.make, earlier ? "" : "primary"),
        button("Change something", choices.back),
      ),
    ),
  ];
}
