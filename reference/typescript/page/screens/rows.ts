// Rows of a result or of a list.
import { grouped } from "../../src/english.ts";
import type { Checker } from "../checker.ts";
import { button, type Child, el, hint, show, statusLine, untrusted } from "../dom.ts";
import { type Cell, PAGE_SIZE, type PartHeading, type Row, type Slice, type TableName } from "../protocol.ts";
import { exactMoment } from "../times.ts";
import { columnsView } from "./columns.ts";

const MANY_PAGES = 4;
const LEGEND = "A boxed code such as U+200B stands for a stray space, or a character that cannot be seen.";

function cellView({ lead, name, text }: Cell, showUnseen?: boolean): Child[] {
  const label = name !== undefined && el("span", "name", untrusted(name), ": ");
  const cell = text !== undefined && el("span", "cell", label, untrusted(text, showUnseen));
  return [lead && el("span", "lead", `${lead} `), cell, " "];
}

function cellsView(cells: Cell[], className: string, showUnseen?: boolean): HTMLElement {
  const views = cells.flatMap((cell) => cellView(cell, showUnseen));
  return el("span", cells.length > 1 ? `${className} several` : className, ...views);
}

/** Makes a button that is replaced by the content when tapped. Until then the content is not in the document. */
function behindATap(content: HTMLElement): HTMLElement {
  content.tabIndex = -1;
  const tap = button("Show the match", () => {
    tap.replaceWith(content);
    content.focus();
  });
  return tap;
}

function valueView({ sentence, cells, gets = [], spoiler, more = 0, quote, showUnseen }: Row): HTMLElement {
  const given = gets.length > 0 && cellsView(gets, "gets", showUnseen);
  return el(
    "span",
    "value",
    sentence && el("span", "sentence", `${sentence} `),
    cellsView(cells, "own", showUnseen),
    given && spoiler ? behindATap(given) : given,
    more > 0 && el("span", "mark", `and ${grouped(more)} more`),
    quote && el("q", {}, untrusted(quote)),
  );
}

function rowView(row: Row): HTMLElement {
  const { label, remarks = [], time, fate, won } = row;
  return el(
    "li",
    {},
    el("span", "label", label),
    valueView(row),
    fate && el("span", won ? "fate won" : "fate", fate),
    remarks.length > 0 && el("span", "remarks", remarks.join(", ")),
    time !== undefined && el("span", "remarks time", `Dated ${exactMoment(time)}`),
  );
}

function headingView({ name, about, decided, draw }: PartHeading): HTMLElement {
  return el(
    "li",
    "part",
    el("strong", {}, untrusted(name)),
    draw !== undefined && el("span", "lead", ` draw ${grouped(draw)}`),
    hint(about, decided && el("strong", "notice", ` ${decided}`)),
  );
}

export function rowsView(rows: Row[], className = ""): HTMLElement {
  const views = rows.flatMap((row, i) => {
    const before = rows[i - 1]?.part;
    const startsPart = row.part && (row.part.name !== before?.name || row.part.draw !== before.draw);
    return row.part && startsPart ? [headingView(row.part), rowView(row)] : rowView(row);
  });
  return el("ol", `rows ${className}`, ...views);
}

/** The rows in full, with a key to any boxed code in them. */
export function explainedRows(rows: Row[], columns?: string[]): Child[] {
  const list = columns ? columnsView(columns, rows) : rowsView(rows);
  return [list, list.querySelector(".unseen") && hint(LEGEND)];
}

/** A table of any length, with one page of it in the document. */
export function pagedTable(checker: Checker, name: TableName, first: Slice): HTMLElement {
  const page = el("div", {}, ...explainedRows(first.rows, first.columns));
  if (first.length <= PAGE_SIZE) return page;

  page.tabIndex = -1;
  page.className = "page";
  let offset = 0;
  const range = statusLine("count");
  const showRange = () => {
    const last = Math.min(offset + PAGE_SIZE, first.length);
    show(range, `${grouped(offset + 1)} to ${grouped(last)} of ${grouped(first.length)}`);
  };
  async function turn(pages: number) {
    const wanted = offset + pages * PAGE_SIZE;
    if (wanted < 0 || wanted >= first.length) return;
    offset = wanted;
    const slice = await checker.ask("slice", name, offset);
    show(page, ...explainedRows(slice?.rows ?? [], first.columns));
    showRange();
    page.focus({ preventScroll: true });
    page.scrollIntoView();
  }
  showRange();
  const previous = button("Previous", () => turn(-1));
  const next = button("Next", () => turn(1));
  const lastPage = Math.ceil(first.length / PAGE_SIZE) - 1;
  const last = lastPage >= MANY_PAGES && button("Last", () => turn(lastPage - offset / PAGE_SIZE));
  return el("div", {}, page, el("div", "tools", range, previous, next, last));
}
