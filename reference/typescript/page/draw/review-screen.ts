// What the page read and what it will draw, before anything is fixed.
import { counted } from "../../src/english.ts";
import { compare } from "../../src/likeness.ts";
import { at } from "../../src/lists.ts";
import { button, type Child, el, fold, hint, p, untrusted } from "../dom.ts";
import { duration, moment } from "../times.ts";
import { chanceWords } from "./chances.ts";
import type { Draw } from "./draw.ts";
import type { List } from "./list.ts";
import { alternatesRule, inUtc } from "./posts.ts";
import { quote } from "./questions.ts";

export type Choices = { make(): void; back(): void; showPost(draw: Draw): void };

const MOST_LISTED = 1000;

export function listSummary({ entries, remarks }: List): Child[] {
  const ends = `The first is ${quote(at(entries, 0))}, and the last is ${quote(at(entries, entries.length - 1))}.`;
  return [
    p(el("strong", {}, `Read ${counted(entries.length, "entry", "entries")}. `), untrusted(ends)),
    ...remarks.map((remark) => hint(untrusted(remark))),
  ];
}

function lookAlikes({ entries }: List): Child {
  const position = compare(entries).findIndex(({ alike }) => alike);
  return position >= 0 && el("p", "notice", untrusted(`${quote(at(entries, position))} looks like another entry.`));
}

function entriesFold({ entries, chances }: List): HTMLElement {
  const items = entries
    .slice(0, MOST_LISTED)
    .map((entry, i) => el("li", {}, untrusted(entry), chances && `, ${chanceWords(at(chances, i))}`));
  const more = entries.length > MOST_LISTED && hint(`And ${counted(entries.length - MOST_LISTED, "other")}.`);
  return fold("entries", "The entries", el("ol", "entries", ...items), more);
}

export const drawFacts = ({ title, what, prizes, time }: Draw): Child[] => [
  title !== "" && p(el("q", {}, untrusted(title))),
  el("h2", { id: "what" }, `${what}.`),
  prizes && p("Prizes: ", untrusted(prizes)),
  p(`The draw is on ${moment(time)} (${inUtc(time)}).`),
];

function secondDrawWarning(earlier: Draw, { showPost }: Choices): HTMLElement {
  const madeAt = moment(Date.parse(earlier.commitment.committed_at));
  return el(
    "div",
    { id: "twice", className: "card box doubt" },
    el("h2", {}, "You already made a draw like this."),
    p(
      `One with the same entries or name was made on ${madeAt}. For one decision, only one may be posted: with two, ` +
        "you could keep the result that you liked. If you posted that one, it stands.",
    ),
    button("Show the earlier draw's post", () => showPost(earlier), "wide"),
  );
}

export function reviewScreen(draw: Draw, list: List, earlier: Draw | undefined, choices: Choices): Child[] {
  const wait = draw.time - Date.parse(draw.commitment.committed_at);
  return [
    earlier && secondDrawWarning(earlier, choices),
    el(
      "div",
      { id: "review", className: "card" },
      ...drawFacts(draw),
      hint(`That is in ${duration(wait)}, by the drand beacon's clock.`),
      draw.alternates > 0 && p(alternatesRule(draw.alternates)),
      ...listSummary(list),
      lookAlikes(list),
      hint("Whoever gets the draw can read the whole list. Once it is made, nothing in it can be changed."),
      el(
        "div",
        "tools",
        button(earlier ? "Make another draw anyway" : "Make the draw", choices.make, earlier ? "" : "primary"),
        button("Change something", choices.back),
      ),
    ),
    entriesFold(list),
  ];
}
