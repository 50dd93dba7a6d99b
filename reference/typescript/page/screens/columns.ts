// Records as a table with a column for each field. A wide one scrolls sideways by itself, and keeps its row numbers.
import { type Child, el, hint, untrusted } from "../dom.ts";
import type { Row } from "../protocol.ts";

const cell = (tag: "th" | "td", content: Child, scope?: string) =>
  el(tag, scope ? { scope } : {}, el("div", {}, content));

function recordView({ label, values = [] }: Row): HTMLElement {
  return el("tr", {}, cell("th", label, "row"), ...values.map((text) => cell("td", untrusted(text))));
}

export function columnsView(columns: string[], rows: Row[]): HTMLElement {
  const names = el("tr", {}, cell("th", "No.", "col"), ...columns.map((name) => cell("th", untrusted(name), "col")));
  const table = el("table", {}, el("thead", {}, names), el("tbody", {}, ...rows.map(recordView)));
  const advice = hint("Scroll sideways for the other fields.");
  const scroller = el("section", { className: "columns", tabIndex: 0, ariaLabel: "The records" }, table);
  // The table has no width until its section is opened.
  new ResizeObserver(() => {
    advice.hidden = scroller.scrollWidth <= scroller.clientWidth;
  }).observe(scroller);
  return el("div", {}, advice, scroller);
}
