// From text to rows of cells.
import Papa from "papaparse";
import { counted } from "../../src/english.ts";
import { withoutUnseen } from "../unseen.ts";
import { type Answers, quote } from "./questions.ts";

export const LARGEST_TEXT = 2_000_000;
/** Of two that split as many rows, the first is taken. A file with semicolons often has decimal commas. */
const DELIMITERS = ["\t", ";", ",", "|"];
/** The first line by which a file tells Excel its delimiter. */
const DECLARED_DELIMITER = /^"?sep=([\t;,|])"?(?=\n)/i;
const LINE_BREAK = /\r\n|[\r\n\v\f\u0085\u2028\u2029]/;
const QUOTES_AS_TEXT = "Read quotation marks as ordinary text";

/** `line` is where the row starts in the text, counted from 1. */
export type Row = { line: number; cells: string[] };

export const isBlank = (text: string): boolean => withoutUnseen(text) === "";

export const filledCells = ({ cells }: Row): number => cells.filter((cell) => !isBlank(cell)).length;

export const linesOf = (text: string): string[] =>
  text
    .split(LINE_BREAK)
    .map((line) => line.trim())
    .filter((line) => !isBlank(line));

function numberedRows(records: string[][]): Row[] {
  let line = 1;
  const rows = records.map((cells) => {
    const row = { line, cells: cells.map((cell) => cell.trim()) };
    line += cells.join("").split("\n").length;
    return row;
  });
  return rows.filter((row) => filledCells(row) > 0);
}

/** The rows as a spreadsheet writes them, with quotation marks round some cells. It is null if a mark is out of place. */
function quotedRows(text: string, delimiter: string): Row[] | null {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  return errors.length === 0 ? numberedRows(data) : null;
}

/** One row for each line, in which a quotation mark is an ordinary character. */
const literalRows = (text: string, delimiter: string): Row[] =>
  numberedRows(text.split("\n").map((line) => line.split(delimiter)));

const splitRows = (rows: Row[]): number => rows.filter(({ cells }) => cells.length > 1).length;

/** Text has columns if one delimiter splits at least half of its rows. A reading with no stray quotation mark is preferred. */
function delimiterOf(text: string): string | undefined {
  const readings = DELIMITERS.map((delimiter) => ({ delimiter, rows: quotedRows(text, delimiter) }));
  const sound = readings.flatMap(({ delimiter, rows }) => (rows ? [{ delimiter, rows }] : []));
  const stray = readings.flatMap(({ delimiter, rows }) =>
    rows ? [] : [{ delimiter, rows: literalRows(text, delimiter) }],
  );
  const bestOf = (candidates: typeof sound) =>
    candidates
      .filter(({ rows }) => 2 * splitRows(rows) >= rows.length)
      .sort((a, b) => splitRows(b.rows) - splitRows(a.rows))[0];
  return (bestOf(sound) ?? bestOf(stray))?.delimiter;
}

const opensQuote = (cell: string): boolean => cell.startsWith('"') && (cell === '"' || !cell.endsWith('"'));

function oneColumn(text: string, answers: Answers): Row[] {
  const lines = numberedRows(text.split(LINE_BREAK).map((line) => [line]));
  // A CSV file of one column puts quotation marks round a cell that holds a comma.
  for (const delimiter of DELIMITERS) {
    const rows = quotedRows(text, delimiter);
    if (rows && splitRows(rows) === 0 && rows.length === lines.length) return rows;
  }
  const open = lines.find(({ cells: [cell = ""] }) => cell.startsWith('"') && cell.split('"').length % 2 === 0);
  if (open) {
    const question =
      `Line ${open.line}, ${quote(open.cells.join(""))}, has an unmatched quotation mark, so it may go on in the next ` +
      "line. If it does, put that entry on one line.";
    answers.to("list", question, [QUOTES_AS_TEXT]);
  }
  return lines;
}

/** Two loose quotation marks can pass for one long cell, which would swallow the rows between them. */
function severalColumns(text: string, delimiter: string, answers: Answers): Row[] {
  const quoted = quotedRows(text, delimiter);
  const literal = literalRows(text, delimiter);
  const asText = `${QUOTES_AS_TEXT}: ${counted(literal.length, "row")}`;
  if (!quoted) {
    const stray = literal.find(({ cells }) => cells.some(opensQuote));
    const place = stray ? `Line ${stray.line}` : "The list";
    answers.to("list", `${place} has a quotation mark that does not close at the end of a cell.`, [asText]);
    return literal;
  }
  const isEven = literal.every(({ cells }) => cells.length === literal[0]?.cells.length);
  const mayHoldRows = (cell: string) => cell.includes("\n") && (isEven || cell.includes("\t"));
  const long = quoted.find(({ cells }) => cells.some(mayHoldRows));
  if (!long) return quoted;
  const question = `A quotation mark in line ${long.line} is closed only in a later line. Are the lines between them rows?`;
  const options = [asText, `They are all one cell: ${counted(quoted.length, "row")}`];
  return answers.to("list", question, options) === 0 ? literal : quoted;
}

/** The rows that hold anything. Where the text has no columns, each line is one cell. */
export function rowsOf(given: string, answers: Answers): Row[] {
  const lines = given.replace(/\r\n?/g, "\n");
  const text = lines.replace(DECLARED_DELIMITER, "");
  const delimiter = DECLARED_DELIMITER.exec(lines)?.[1] ?? delimiterOf(text);
  return delimiter ? severalColumns(text, delimiter, answers) : oneColumn(text, answers);
}
