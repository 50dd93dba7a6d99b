// A name that is listed more than once may be two people, or one person with two tickets, or a slip.
import { sum } from "../../src/arithmetic.ts";
import { counted } from "../../src/english.ts";
import { at } from "../../src/lists.ts";
import { withoutUnseen } from "../unseen.ts";
import type { Entry } from "./chances.ts";
import { type Column, cellIn, hasWords, JOIN_OFFER } from "./columns.ts";
import { normalized } from "./normalize.ts";
import { quote, type Reading } from "./questions.ts";
import { holdsAddress, isCellError } from "./rules.ts";

type Remedy = { option: string; remark: string; apply(): Entry[] };

/** Letter case, spacing and invisible characters do not make another name. */
const keyOf = (text: string): string => normalized(withoutUnseen(text), "NFC").toLowerCase();

function groupsByName(entries: Entry[]): Entry[][] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const key = keyOf(entry.name);
    const group = groups.get(key) ?? [];
    group.push(entry);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** The columns in which some namesakes differ, and which can be published. Those with words come before the others. */
function tellingColumns(entries: Entry[], repeated: Entry[][], columns: Column[]): Column[] {
  const cells = (rows: Entry[], column: Column) => rows.map((row) => cellIn(row, column));
  const telling = columns.filter(
    (column) =>
      repeated.some((group) => new Set(cells(group, column).map(keyOf)).size > 1) &&
      !cells(entries, column).some((cell) => holdsAddress(cell) || isCellError(cell)),
  );
  const withWords = telling.filter((column) => hasWords(entries, column));
  return [...withWords, ...telling.filter((column) => !withWords.includes(column))];
}

/** Merging keeps the first spelling. */
function merging(groups: Entry[][], count: string, takesChances: boolean): Remedy[] {
  const addUp: Remedy = {
    option: "One person: add up their chances",
    remark: `Added up the chances of ${count}.`,
    apply: () => groups.map((group) => ({ ...at(group, 0), chances: sum(group.map(({ chances }) => chances)) })),
  };
  const once: Remedy = {
    option: "One person: count each name once",
    remark: `Merged ${count}.`,
    apply: () => groups.map((group) => at(group, 0)),
  };
  if (!takesChances) return [once];
  const chancesAgree = groups.every((group) => group.every(({ chances }) => chances === at(group, 0).chances));
  return chancesAgree ? [addUp, once] : [addUp];
}

/** It offers a second column first, then keeping the repeats, and merging last. `columns` are those not yet in use. */
export function settleRepeats(entries: Entry[], columns: Column[], reading: Reading): Entry[] {
  const groups = groupsByName(entries);
  const repeated = groups.filter(({ length }) => length > 1);
  const [first, second] = repeated[0] ?? [];
  if (!first || !second) return entries;
  const count = counted(entries.length - groups.length, "repeat");

  const joining = tellingColumns(entries, repeated, columns).map(
    (column): Remedy => ({
      option: `Add to each name: ${column.label}`,
      remark: `Column ${column.position + 1} is added to each name.`,
      apply() {
        if (!reading.answers.wants(JOIN_OFFER)) reading.answers.offers.delete(JOIN_OFFER);
        const joined = entries.map((entry) => ({ ...entry, name: `${entry.name} ${cellIn(entry, column)}`.trim() }));
        const unused = columns.filter((other) => other !== column);
        return settleRepeats(joined, unused, reading);
      },
    }),
  );
  const keeping: Remedy = {
    option: "Different people: keep every line",
    remark: `Kept ${count}. Each line is an entry of its own, so one name can be drawn twice.`,
    apply: () => entries,
  };
  const remedies = [...joining, keeping, ...merging(groups, count, reading.takesChances)];

  const where = first.line === second.line ? "" : `, in lines ${first.line} and ${second.line}`;
  const question = `${quote(first.name)} is listed more than once${where}. The list has ${count} in all.`;
  const options = remedies.map(({ option }) => option);
  const remedy = at(remedies, reading.answers.to("list", question, options));
  reading.remarks.push(remedy.remark);
  return remedy.apply();
}
