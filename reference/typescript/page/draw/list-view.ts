// The list as it was read.
import { sum } from "../../src/arithmetic.ts";
import { counted } from "../../src/english.ts";
import { at, greatest } from "../../src/lists.ts";
import { type Child, el, hint, p, untrusted } from "../dom.ts";
import { chanceWords } from "../numbers.ts";
import type { List } from "./list.ts";
import { quote } from "./questions.ts";

const MOST_LISTED = 1000;

function aboutChances({ entries, chances }: List): Child {
  if (!chances) return null;
  const most = greatest(chances);
  const leader = quote(at(entries, chances.indexOf(most)));
  const total = chanceWords(Number(sum(chances).toPrecision(15)));
  const without = chances.filter((count) => count === 0).length;
  const none = without > 0 ? ` ${counted(without, "entry has", "entries have")} none.` : "";
  return untrusted(` They have ${total} in all. The most is ${most}, for ${leader}.${none}`);
}

function entriesBox({ entries, chances }: List): HTMLElement {
  const items = entries
    .slice(0, MOST_LISTED)
    .map((entry, i) => el("li", {}, untrusted(entry), chances && el("span", "hint", chanceWords(at(chances, i)))));
  if (entries.length > MOST_LISTED)
    items.push(el("li", "hint", `and ${counted(entries.length - MOST_LISTED, "other")}`));
  return el("ul", { className: "entries", tabIndex: 0, ariaLabel: "The list as it was read" }, ...items);
}

export function listView(list: List): Child[] {
  const { entries, remarks } = list;
  const ends = `The first is ${quote(at(entries, 0))}, and the last is ${quote(at(entries, entries.length - 1))}.`;
  const summary = p(
    el("strong", {}, `Read ${counted(entries.length, "entry", "entries")}. `),
    untrusted(ends),
    aboutChances(list),
  );
  summary.setAttribute("role", "status");
  return [summary, entriesBox(list), ...remarks.map((remark) => hint(untrusted(remark)))];
}
