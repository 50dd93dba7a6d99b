// From text to a list of entries. Whatever has two readings is asked about, and nothing is guessed.
import { counted, grouped } from "../../src/english.ts";
import { at, times } from "../../src/lists.ts";
import { refuseAddresses } from "./addresses.ts";
import { chancesAfterNames, type Entry } from "./chances.ts";
import { type Column, cellIn, columnsOf, nameColumns, nameIn } from "./columns.ts";
import { entryRows, type NamedRow } from "./headings.ts";
import type { Form } from "./plan.ts";
import { type Answers, quote, type Reading, refuse } from "./questions.ts";
import { settleRepeats } from "./repeats.ts";
import { isCellError } from "./rules.ts";
import { isBlank, LARGEST_TEXT, linesOf, rowsOf } from "./table.ts";

/** `chances` is null if all are equal. `remarks` say what was left out or changed. */
export type List = { entries: string[]; chances: number[] | null; remarks: string[] };

const MOST_ENTRIES = 50_000;
const RANGE = /^(\d{1,9}) ?(?:-|–|—|\.{2,3}|…|to) ?(\d{1,9})$/i;
const SEPARATOR = /[,;\t|]/;

function refuseIfTooMany(count: number): void {
  if (count <= MOST_ENTRIES) return;
  refuse("list", `This page takes up to ${grouped(MOST_ENTRIES)} entries. Use Entropy's command line for more.`);
}

/** A draw needs two entries, so a single line is either several or a mistake. */
function expand(line: string, answers: Answers): string[] {
  const [, from = "0", to = "0"] = RANGE.exec(line) ?? [];
  const count = Number(to) - Number(from) + 1;
  if (count > 1) {
    refuseIfTooMany(count);
    answers.to("list", `${quote(line)} looks like a range. Is it?`, [`Use each number from ${from} to ${to}`]);
    return times(count, (i) => `${Number(from) + i}`.padStart(from.length, "0"));
  }
  const parts = linesOf(line.split(SEPARATOR).join("\n"));
  if (parts.length < 2) refuse("list", "There is only one entry. Put each on a line of its own.");
  answers.to("list", `${quote(line)} looks like several entries. Is it?`, [`Split it into ${parts.length} entries`]);
  return parts;
}

function readLine(line: string, reading: Reading): Entry[] {
  refuseAddresses("list", [line]);
  const rows = expand(line, reading.answers).map((name) => ({ line: 1, cells: [name], name }));
  refuseIfTooMany(rows.length);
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
  const isCompound = ({ name }: Entry) => (hasColumns ? name.includes("\n") : RANGE.test(name) || SEPARATOR.test(name));
  const compound = entries.filter(isCompound);
  if (compound.length === 0) return;
  const { line, name } = at(compound, 0);
  const others = compound.length > 1 ? ` So may ${counted(compound.length - 1, "other line")}.` : "";
  const question = `Line ${line}, ${quote(name)}, may stand for several entries.${others} If so, put each on a line of its own.`;
  answers.to("list", question, ["Each is one entry"]);
}

function readRows(text: string, reading: Reading): Entry[] {
  const all = rowsOf(text, reading.answers);
  const columns = columnsOf(all);
  const names = nameColumns(all, columns, reading.answers);
  const named = all.map((row) => ({ ...row, name: nameIn(row, names) }));
  const body = entryRows(named, reading);
  refuseIfTooMany(body.length);
  refuseCellErrors(body, names);
  const rows = withoutBlanks(body, reading);
  refuseAddresses(
    "list",
    rows.map(({ name }) => name),
  );
  const entries = chancesAfterNames(rows, reading);
  askAboutCompoundEntries(entries, columns.length > 0, reading.answers);
  const unused = names.length === 0 ? [] : columns.filter((column) => !names.includes(column));
  return settleRepeats(entries, unused, reading);
}

export function readList({ list: text, kind }: Pick<Form, "list" | "kind">, answers: Answers): List {
  if (text.length > LARGEST_TEXT) refuse("list", "That list is over 2 MB. Use Entropy's command line for it.");
  if (isBlank(text.replace(/[,;|"]/g, ""))) refuse("list", "Paste the entries, or choose a file.");
  const reading: Reading = { answers, remarks: [], takesChances: kind === "winners" };
  const lines = linesOf(text);
  const entries = lines.length === 1 ? readLine(at(lines, 0), reading) : readRows(text, reading);
  if (entries.length < 2) refuse("list", "A draw needs at least two entries.");
  const chances = entries.map((entry) => entry.chances);
  if (chances.every((count) => count === 0)) refuse("list", "No entry has a chance.");
  return {
    entries: entries.map(({ name }) => linesOf(name).join(" ")),
    chances: new Set(chances).size > 1 ? chances : null,
    remarks: reading.remarks,
  };
}
