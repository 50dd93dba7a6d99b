// From text to a list of entries. Whatever has two readings is asked about, and nothing is guessed.
import { counted, grouped } from "../../src/english.ts";
import { at } from "../../src/lists.ts";
import { refuseAddresses } from "./addresses.ts";
import { chancesAfterNames, chancesColumn, chancesInColumn, type Entry } from "./chances.ts";
import { type Column, cellIn, columnsOf, nameColumns, nameIn } from "./columns.ts";
import { entryRows, type NamedRow } from "./headings.ts";
import type { Form } from "./plan.ts";
import { type Answers, quote, type Reading, refuse } from "./questions.ts";
import { mayBeRange, numbersIn, rangesIn, sizeOf } from "./ranges.ts";
import { settleRepeats } from "./repeats.ts";
import { isCellError } from "./rules.ts";
import { isBlank, LARGEST_TEXT, linesOf, rowsOf } from "./table.ts";

/** `chances` is null if all are equal. `remarks` say what was left out or changed. */
export type List = { entries: string[]; chances: number[] | null; remarks: string[] };

const MOST_ENTRIES = 50_000;
const NO_ENTRIES = "Paste the entries, or choose a file.";
const SEPARATOR = /[,;\t|]/;

function refuseIfTooMany(count: number): void {
  if (count <= MOST_ENTRIES) return;
  refuse("list", `This page takes up to ${grouped(MOST_ENTRIES)} entries. Use Entropy's command line for more.`);
}

/** The numbers that the lines stand for, if they are ranges. Several lines may also be entries, as "9-10" is an hour. */
function numbersOfRanges(lines: string[], answers: Answers): string[] | null {
  const ranges = rangesIn(lines);
  if (!ranges) return null;
  const size = sizeOf(ranges);
  const what = ranges.length === 1 ? "a range" : "ranges";
  const options = [`Use each number: ${grouped(size)} entries`];
  if (lines.length > 1) options.push("Each line is one entry");
  if (answers.to("list", `${quote(lines.join(", "))} looks like ${what} of numbers.`, options) === 1) return lines;
  refuseIfTooMany(size);
  return numbersIn(ranges);
}

/** A draw needs two entries, so a single line is either several or a mistake. */
function partsOfLine(line: string, answers: Answers): string[] {
  refuseAddresses("list", [line]);
  const parts = linesOf(line.split(SEPARATOR).join("\n"));
  if (parts.length < 2) refuse("list", "There is only one entry. Put each on a line of its own.");
  refuseIfTooMany(parts.length);
  answers.to("list", `${quote(line)} looks like several entries. Is it?`, [`Split it into ${parts.length} entries`]);
  return parts;
}

/** For entries that have no line of their own. */
function readNames(names: string[], reading: Reading): Entry[] {
  const rows = names.map((name) => ({ line: 1, cells: [name], name }));
  return settleRepeats(chancesAfterNames(rows, reading), [], reading);
}

function refuseCellErrors(rows: NamedRow[], names: Column[]): void {
  for (const row of rows) {
    const used = names.length === 0 ? row.cells : names.map((column) => cellIn(row, column));
    const error = used.find(isCellError);
    if (!error) continue;
    refuse(
      "list",
      `Line ${row.line} shows the error ${quote(error)}, which may hide an entry. Correct it or remove it.`,
    );
  }
}

function withoutBlanks(rows: NamedRow[], { answers, remarks }: Reading): NamedRow[] {
  const blank = rows.filter(({ name }) => name === "");
  if (blank.length === 0) return rows;
  const count = counted(blank.length, "row has", "rows have");
  const question = `${count} no name, starting with line ${at(blank, 0).line}. Fill in what is missing, or go on.`;
  answers.to("list", question, ["Leave them out"]);
  remarks.push(`${count} no name, and no entry.`);
  return rows.filter(({ name }) => name !== "");
}

/** In a table the cells already part the entries, so there only a name of several lines is asked about. */
function askAboutCompoundEntries(entries: Entry[], hasColumns: boolean, answers: Answers): void {
  const isCompound = ({ name }: Entry) => (hasColumns ? name.includes("\n") : mayBeRange(name) || SEPARATOR.test(name));
  const compound = entries.filter(isCompound);
  if (compound.length === 0) return;
  const { line, name } = at(compound, 0);
  const others = compound.length > 1 ? ` So may ${counted(compound.length - 1, "other line")}.` : "";
  const question = `Line ${line}, ${quote(name)}, may stand for several entries.${others} If so, put each on a line of its own.`;
  answers.to("list", question, ["Each is one entry"]);
}

function readRows(text: string, reading: Reading): Entry[] {
  const all = rowsOf(text, reading.answers);
  if (all.length === 0) refuse("list", NO_ENTRIES);
  const columns = columnsOf(all);
  const names = nameColumns(all, columns, reading.answers);
  const named = all.map((row) => ({ ...row, name: nameIn(row, names) }));
  const body = entryRows(named, reading);
  refuseIfTooMany(body.length);
  // Ranges may stand under a heading.
  const numbers =
    columns.length === 0 &&
    numbersOfRanges(
      body.map(({ name }) => name),
      reading.answers,
    );
  if (numbers) return readNames(numbers, reading);
  refuseCellErrors(body, names);
  const rows = withoutBlanks(body, reading);
  refuseAddresses(
    "list",
    rows.map(({ name }) => name),
  );
  const others = names.length === 0 ? [] : columns.filter((column) => !names.includes(column));
  const ofChances = chancesColumn(rows, others, reading);
  const entries = ofChances ? chancesInColumn(rows, ofChances, reading) : chancesAfterNames(rows, reading);
  askAboutCompoundEntries(entries, columns.length > 0, reading.answers);
  const unused = others.filter((column) => column !== ofChances);
  return settleRepeats(entries, unused, reading);
}

function readEntries(text: string, reading: Reading): Entry[] {
  const lines = linesOf(text);
  const numbers = numbersOfRanges(lines, reading.answers);
  if (numbers) return readNames(numbers, reading);
  if (lines.length === 1) return readNames(partsOfLine(at(lines, 0), reading.answers), reading);
  return readRows(text, reading);
}

export function readList({ list: text, kind }: Pick<Form, "list" | "kind">, answers: Answers): List {
  if (text.length > LARGEST_TEXT) refuse("list", "That list is over 2 MB. Use Entropy's command line for it.");
  if (isBlank(text.replace(/[,;|"]/g, ""))) refuse("list", NO_ENTRIES);
  const reading: Reading = { answers, remarks: [], takesChances: kind === "winners" };
  const entries = readEntries(text, reading);
  if (entries.length < 2) refuse("list", "A draw needs at least two entries.");
  const chances = entries.map((entry) => entry.chances);
  if (chances.every((count) => count === 0)) refuse("list", "No entry has a chance.");
  return {
    entries: entries.map(({ name }) => linesOf(name).join(" ")),
    chances: new Set(chances).size > 1 ? chances : null,
    remarks: reading.remarks,
  };
}
