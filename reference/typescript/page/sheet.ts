// A whole result as plain lines, to copy and to print.
import { copyButton } from "./copy.ts";
import { button, byId, el, show } from "./dom.ts";
import type { Section } from "./protocol.ts";

/** Every text in it is one line, as `plainText` makes it. */
export type Sheet = { title: string; facts: string; sections: Section[] };

const FOOT =
  "A printed result proves nothing by itself. To check it, open the draw's link or file on Entropy's verify page.";
/** A longer section is printed in columns. */
const LONGEST_SHORT_SECTION = 16;
/** A section with a longer line takes the whole width of the paper. */
const LONGEST_SHORT_LINE = 30;

export function sectionsText(sections: Section[]): string {
  return sections.map(({ heading, lines }) => [heading, ...lines].join("\n")).join("\n\n");
}

const sheetText = ({ title, facts, sections }: Sheet): string =>
  `${[title, facts].filter(Boolean).join("\n")}\n\n${sectionsText(sections)}`;

export function sectionView({ heading, lines }: Section): HTMLElement {
  const items = lines.map((line) => el("li", {}, el("bdi", {}, line)));
  const section = el("section", {}, el("h2", {}, el("bdi", {}, heading)), el("ul", {}, ...items));
  section.classList.toggle("long", lines.length > LONGEST_SHORT_SECTION);
  section.classList.toggle(
    "wide",
    lines.some(({ length }) => length > LONGEST_SHORT_LINE),
  );
  return section;
}

/** Makes this what the browser prints, in place of the screen, until the signal is aborted. */
export function keepForPrinting({ title, facts, sections }: Sheet, signal: AbortSignal): void {
  if (signal.aborted) return;
  show(
    byId("sheet"),
    title !== "" && el("h1", {}, el("bdi", {}, title)),
    el("p", {}, facts),
    el("div", "sections", ...sections.map(sectionView)),
    el("p", "foot", FOOT),
  );
  signal.addEventListener("abort", () => show(byId("sheet")));
}

/** The buttons to copy and to print. The sheet of a large result takes the worker a moment. */
export function sheetButtons(sheet: Promise<Sheet>, signal: AbortSignal, className = ""): HTMLElement {
  async function print(): Promise<void> {
    keepForPrinting(await sheet, signal);
    window.print();
  }
  const tools = copyButton("Copy the result", sheet.then(sheetText), null, className);
  tools.firstChild?.after(button("Print", print));
  return tools;
}
