// From text to a list of entries. Whatever has two readings is asked about, and nothing is guessed.
import { sum } from "../../src/arithmetic.ts";
import { counted, grouped } from "../../src/english.ts";
import { at, times } from "../../src/lists.ts";
import { withoutUnseen } from "../unseen.ts";
import { refuseAddresses } from "./addresses.ts";
import { normalized } from "./normalize.ts";
import { type Answers, quote, refuse } from "./questions.ts";
import { isBlank, LARGEST_TEXT, lineByLine, linesOf, tableOf } from "./table.ts";

/** `remarks` say what was left out or changed. */
export type List = { entries: string[]; remarks: string[] };

const MOST_ENTRIES = 50_000;
const MOST_COLUMNS = 30;
const HEADING =
  /^((the|full|first|last|user|display|screen|team|student|list of) ?)?(names?|surnames?|e-?mails?( address(es)?)?|entr(y|ies)|entrants?|participants?|people|persons?|players?|students?|members?|attendees?|guests?|employees?|staff|customers?|candidates?|contestants?|users?|handles?|authors?|teams?|tickets?|numbers?|items?|options?|ids?|list|roster)( (names?|list|numbers?|ids?))?$/i;
const YEAR = /^(19|20)\d\d$/;
const NUMBER = /^-?\d+(\.\d+)?$/;
const NOT_A_WORD = /^(#?\d+$|@|https?:)/;
const TOTAL = /^((grand |sub-? ?)?totals?|sum)\b/i;
const CELL_ERROR = /^(#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|#{2,})|Err:\d{3})$/i;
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

function mayBeHeader(text: string, [first = "", ...rest]: string[]): boolean {
  const [, second = "", ...below] = text.trim().split("\n");
  const isSetApart = second.trim() === "" && /\S[^\S\n]*\n[^\S\n]*\S/.test(below.join("\n"));
  const isYearAboveNames = YEAR.test(first) && !rest.some((line) => NUMBER.test(line));
  const isWordAboveOthers = !NOT_A_WORD.test(first) && rest.every((line) => NOT_A_WORD.test(line));
  const isHeading = HEADING.test(first.replaceAll("_", " ")) || first.endsWith(":");
  return isHeading || isSetApart || isYearAboveNames || isWordAboveOthers;
}

function mayEndInTotal(rows: string[][]): boolean {
  const last = rows.at(-1)?.slice(0, MOST_COLUMNS) ?? [];
  const above = rows.slice(0, -1);
  const isSum = (cell: string, column: number) => {
    const numbers = above.map((cells) => cells[column] ?? "").filter((text) => NUMBER.test(text));
    return numbers.length >= 3 && Number(cell) > 0 && Math.abs(sum(numbers.map(Number)) - Number(cell)) < 1e-6;
  };
  return last.some((cell, column) => TOTAL.test(cell) || isSum(cell, column));
}

/** The position of the column of entries, or null to take each whole row. */
function chooseColumn(rows: string[][], answers: Answers): number | null {
  const width = Math.min(Math.max(...rows.slice(0, 2).map(({ length }) => length), 2), MOST_COLUMNS);
  const start = (column: number) => rows.slice(0, 2).map((cells) => quote(cells[column] ?? ""));
  const columns = times(width, (column) => `Column ${column + 1}: ${start(column).join(", ")}`);
  const options = [...columns, "Each whole line is one entry"];
  const chosen = answers.to("list", "There are several columns. Which holds the entries?", options);
  return chosen < width ? chosen : null;
}

function askAboutCompoundEntries(lines: string[], answers: Answers): void {
  const compound = lines.filter((line) => RANGE.test(line) || SEPARATOR.test(line));
  if (compound.length === 0) return;
  const others = compound.length > 1 ? ` So may ${counted(compound.length - 1, "other line")}.` : "";
  const question = `${quote(at(compound, 0))} may stand for several entries.${others} If so, put each on a line of its own.`;
  answers.to("list", question, ["Each line is one entry"]);
}

function readRows(text: string, answers: Answers, remarks: string[]): string[] {
  const table = tableOf(text);
  const hasColumns = table.rows.some((cells) => cells.length > 1);
  const column = hasColumns ? chooseColumn(table.rows, answers) : null;
  if (column !== null && !table.isRegular) {
    refuse("list", "A row has more cells than the first, or a quotation mark is unmatched. Paste only the entries.");
  }
  if (column !== null) remarks.push(`Only column ${column + 1} is used. No other column gives extra chances.`);
  const entryOf = (cells: string[]) => (column === null ? cells.join(" ").trim() : (cells[column] ?? ""));
  let rows = table.isRegular ? table.rows : lineByLine(text);

  const first = quote(entryOf(at(rows, 0)));
  if (hasColumns || mayBeHeader(text, rows.map(entryOf))) {
    if (answers.to("list", `Is the first line, ${first}, a heading?`, ["It is a heading", "It is an entry"]) === 0) {
      rows = rows.slice(1);
      remarks.push(`The heading ${first} is left out.`);
    }
  }
  if (mayEndInTotal(rows)) {
    const last = quote(at(rows, rows.length - 1).join(" "));
    if (answers.to("list", `Is the last line, ${last}, a total?`, ["It is a total", "It is an entry"]) === 0) {
      rows = rows.slice(0, -1);
      remarks.push(`The total ${last} is left out.`);
    }
  }

  const used = rows.flatMap((cells) => (column === null ? cells : [entryOf(cells)]));
  const error = used.find((cell) => CELL_ERROR.test(cell));
  if (error)
    refuse("list", `A cell shows the error ${quote(error)}, which may hide an entry. Correct it or remove it.`);
  const entries = rows.map(entryOf).filter((entry) => !isBlank(entry));
  if (entries.length < rows.length) {
    const blanks = counted(rows.length - entries.length, "row has", "rows have");
    answers.to("list", `${blanks} nothing in that column. Fill in what is missing, or go on.`, ["Leave them out"]);
    remarks.push(`${blanks} no entry.`);
  }
  refuseAddresses("list", entries);
  if (!hasColumns) askAboutCompoundEntries(entries, answers);
  return entries;
}

/** Letter case, spacing and invisible characters do not make another entry. Merging keeps the first spelling. */
function settleDuplicates(entries: string[], answers: Answers, remarks: string[]): string[] {
  const firsts = new Map<string, string>();
  const repeats: string[] = [];
  for (const entry of entries) {
    const key = normalized(withoutUnseen(entry), "NFC").toLowerCase();
    if (firsts.has(key)) repeats.push(entry);
    else firsts.set(key, entry);
  }
  if (repeats.length === 0) return entries;
  const count = counted(repeats.length, "repeat");
  const question = `${quote(at(repeats, 0))} is listed more than once. The list has ${count} in all.`;
  const merge = answers.to("list", question, ["Count each name once", "Keep every line as an entry"]) === 0;
  remarks.push(merge ? `Merged ${count}.` : `Kept ${count}. Each line has a chance, so one name can be drawn twice.`);
  return merge ? [...firsts.values()] : entries;
}

export function readList(text: string, answers: Answers): List {
  if (text.length > LARGEST_TEXT) refuse("list", "That list is over 2 MB. Use Entropy's command line for it.");
  const lines = linesOf(text);
  if (isBlank(text.replace(/[,;|"]/g, ""))) refuse("list", "Paste the entries, or choose a file.");
  const remarks: string[] = [];
  if (lines.length === 1) refuseAddresses("list", lines);
  const read = lines.length === 1 ? expand(at(lines, 0), answers) : readRows(text, answers, remarks);
  refuseIfTooMany(read.length);
  const entries = settleDuplicates(read, answers, remarks);
  if (entries.length < 2) refuse("list", "A draw needs at least two entries.");
  return { entries, remarks };
}
