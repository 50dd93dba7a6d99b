// A result as sections of plain lines, to copy and to print.
import { counted, grouped } from "../../src/english.ts";
import type { Cell, Row, Section } from "../protocol.ts";
import { plainText } from "../unseen.ts";
import type { Table } from "./views/view.ts";

export const MOST_LINES = 10_000;

/** Cells are parted by commas, except where the page's own words stand between them. */
function cellsText(cells: Cell[], showUnseen?: boolean): string {
  const parts = cells.map(({ lead, name, text }, i) => {
    const separator = lead || cells[i - 1]?.text === undefined ? " " : ", ";
    const words = [
      lead,
      name !== undefined && `${plainText(name)}:`,
      text !== undefined && plainText(text, showUnseen),
    ];
    return separator + words.filter(Boolean).join(" ");
  });
  return parts.join("").trimStart();
}

function lineOf({ label, sentence, cells, gets = [], spoiler, more, quote, fate, showUnseen }: Row): string {
  const parts = [
    label && `${label}:`,
    sentence,
    cellsText(spoiler ? cells : [...cells, ...gets], showUnseen),
    spoiler && "(hidden)",
    more && `and ${grouped(more)} more`,
    quote && `“${plainText(quote)}”`,
    fate && `(${fate})`,
  ];
  return parts.filter(Boolean).join(" ");
}

function headingOf({ title, length, alternates = 0 }: Table, { part }: Row, position: number): string {
  if (part) return plainText(part.draw === undefined ? part.name : `${part.name}, draw ${grouped(part.draw)}`);
  return position < length - alternates ? title.replace(/ and alternates$/, "") : "The alternates";
}

export function sectionsOf(table: Table): Section[] {
  const own = table.sections?.();
  if (own) return own;
  const sections: Section[] = [];
  for (let position = 0; position < Math.min(table.length, MOST_LINES); position++) {
    const row = table.row(position);
    const heading = headingOf(table, row, position);
    if (sections.at(-1)?.heading !== heading) sections.push({ heading, lines: [] });
    sections.at(-1)?.lines.push(lineOf(row));
  }
  const rest = table.length - MOST_LINES;
  if (rest > 0) sections.push({ heading: "Left out", lines: [`The result has ${counted(rest, "more line")}.`] });
  return sections;
}
