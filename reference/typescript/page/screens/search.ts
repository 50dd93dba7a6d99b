// The one search: were you in the list, and did you win?
import { counted } from "../../src/english.ts";
import type { Checker } from "../checker.ts";
import { el, show, statusLine } from "../dom.ts";
import type { Found, Prompt } from "../protocol.ts";
import { explainedRows } from "./rows.ts";

export const BEFORE_THE_DRAW: Prompt = { question: "Are you in?", placeholder: "Your name or number" };
export const AFTER_THE_DRAW: Prompt = { ...BEFORE_THE_DRAW, question: "Were you in, and did you win?" };

function answerTo({ rows, matches, exact, answer }: Found): string {
  if (answer) return answer;
  if (matches === 0) return "Not in the list.";
  if (exact === 0)
    return `No entry is written exactly like that. ${counted(matches, "entry is", "entries are")} close:`;
  const listing = exact === 1 ? "In the list" : `In the list ${exact} times`;
  const fates = new Set(rows.slice(0, exact).flatMap(({ fate }) => fate ?? []));
  return fates.size > 0 ? `${listing}: ${[...fates].join(", ")}.` : `${listing}.`;
}

export function searchBox(checker: Checker, { question, placeholder }: Prompt): HTMLElement {
  const box = el("input", { id: "search", type: "search", placeholder, autocomplete: "off" });
  box.spellcheck = false;
  const answer = statusLine("answer");
  const matches = el("div", { id: "matches" });
  box.oninput = async () => {
    const text = box.value;
    const found = text.trim() === "" ? null : await checker.ask("search", text);
    if (text !== box.value) return;
    show(answer, found && answerTo(found));
    show(matches, ...(found?.matches ? explainedRows(found.rows) : []));
  };
  return el("div", "card", el("label", { htmlFor: "search" }, question), box, answer, matches);
}
