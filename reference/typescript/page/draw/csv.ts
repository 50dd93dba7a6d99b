// A table as a CSV file that a spreadsheet can open safely.
import Papa from "papaparse";

/** A spreadsheet would run such a cell as a formula. A plain number with a sign is harmless. */
const FORMULA = /^(?![-+][\d.,]+%?$)\s*[=+@-]/;

/** `guarded` counts the cells that were given an apostrophe. The byte-order mark tells Excel that it is UTF-8. */
export function csvOf(table: string[][]): { text: string; guarded: number } {
  return {
    text: `\ufeff${Papa.unparse(table, { escapeFormulae: FORMULA })}\r\n`,
    guarded: table.flat().filter((cell) => FORMULA.test(cell)).length,
  };
}
