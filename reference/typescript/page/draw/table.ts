// From pasted text or a file to rows of cells.
import Papa from "papaparse";
import { withoutUnseen } from "../unseen.ts";
import { quote, refuse } from "./questions.ts";

export const LARGEST_TEXT = 2_000_000;
/** Of two that split as many rows, the first is taken. A file with semicolons often has decimal commas. */
const DELIMITERS = ["\t", ";", ",", "|"];

/** `isRegular` is false if a quotation mark is unmatched, or a row has more cells than the first. */
export type Table = { rows: string[][]; isRegular: boolean };

export const isBlank = (text: string): boolean => withoutUnseen(text) === "";

export const linesOf = (text: string): string[] =>
  text
    .split(/\r\n|[\r\n\v\f\u0085\u2028\u2029]/)
    .map((line) => line.trim())
    .filter((line) => !isBlank(line));

/** Each line as a row of one cell. A spreadsheet's cell that holds a line break would become two entries. */
export function lineByLine(text: string): string[][] {
  const lines = linesOf(text);
  const open = lines.find((line) => line.startsWith('"') && line.split('"').length % 2 === 0);
  if (open !== undefined) {
    const advice = "Put each entry on one line, or remove the mark.";
    refuse("list", `${quote(open)} has an unmatched quotation mark, so it may go on in the next line. ${advice}`);
  }
  return lines.map((line) => [line]);
}

function parse(text: string, delimiter: string): Table {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const rows = data.map((cells) => cells.map((cell) => cell.trim())).filter((cells) => !cells.every(isBlank));
  const width = rows[0]?.length ?? 0;
  return { rows, isRegular: errors.length === 0 && rows.every((cells) => cells.slice(width).every(isBlank)) };
}

const splitRows = ({ rows }: Table): number => rows.filter((cells) => cells.length > 1).length;

/** Text has columns if one delimiter splits at least half of its rows. Otherwise each line is one cell. */
export function tableOf(text: string): Table {
  const readings = DELIMITERS.map((delimiter) => parse(text, delimiter));
  const best = readings.reduce((a, b) => (splitRows(b) > splitRows(a) ? b : a));
  if (2 * splitRows(best) >= best.rows.length) return best;
  const lineCount = linesOf(text).length;
  // A CSV file of one column puts quotation marks round a cell that holds a comma.
  const isOneColumn = (table: Table) => table.isRegular && splitRows(table) === 0 && table.rows.length === lineCount;
  return readings.find(isOneColumn) ?? { rows: lineByLine(text), isRegular: true };
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

const NOT_TEXT = "That file is not text in UTF-8 or UTF-16. Save it as “CSV UTF-8”, or copy its names and paste them.";

export async function textOf(file: Blob): Promise<string> {
  if (file.size > LARGEST_TEXT) refuse("list", "That file is over 2 MB. Use Entropy's command line for it.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    refuse("list", NOT_TEXT);
  }
  if (text.includes("\0")) refuse("list", NOT_TEXT);
  return text;
}
