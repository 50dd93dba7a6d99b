import type { OutcomeOf } from "../../../src/draw-spec.ts";
import { counted, grouped } from "../../../src/english.ts";
import {
  type Comparison,
  type Dice,
  diceOf,
  readNotation,
  type Term,
  type Test,
} from "../../../src/everyday/notation.ts";
import { at } from "../../../src/lists.ts";
import { type Found, PAGE_SIZE, type Row } from "../../protocol.ts";
import { NOTHING_FOUND } from "../search.ts";
import { numberAskedFor } from "./numbers.ts";
import { sentenceRow, tableOf, type ViewOf } from "./view.ts";

type Outcome = OutcomeOf<"dice">;
type Die = Outcome["rolls"][number][number];

const MOST_DICE = 100;
const LONGEST_NOTATION = 30;

const COMPARISONS: Record<Comparison, string> = {
  "<=": "at most",
  ">=": "at least",
  "<": "less than",
  ">": "more than",
  "=": "exactly",
};
const FATES: Record<Die["fate"], string[]> = {
  kept: [],
  dropped: ["dropped"],
  rerolled: ["rolled again"],
  success: ["counts"],
  failure: ["does not count"],
};

const testWords = ({ comparison, value }: Test): string => `${COMPARISONS[comparison]} ${grouped(value)}`;

/** In the order in which the modifiers apply (DIC-3). */
function diceSentences({ count, lowest, highest, reroll, explodes, select, target }: Dice): string[] {
  const sentences = [`${counted(count, "die", "dice")} numbered ${lowest} to ${grouped(highest)}.`];
  if (reroll) sentences.push(`A die that shows ${testWords(reroll)} is rolled again, once.`);
  if (explodes) sentences.push(`Each ${grouped(highest)} adds another die, up to 20 in a row.`);
  if (select?.counts === "kept") sentences.push(`Keep the ${select.keeps} ${select.number}.`);
  if (select?.counts === "dropped") {
    sentences.push(`Drop the ${select.keeps === "highest" ? "lowest" : "highest"} ${select.number}.`);
  }
  if (target) sentences.push(`Count the dice that show ${testWords(target)}. Their sum is not tested.`);
  return sentences;
}

function termRow({ sign, value }: Term, position: number): Row {
  const words = typeof value === "number" ? `${grouped(value)}.` : diceSentences(value).join(" ");
  if (sign < 0) return sentenceRow(`Take away ${words}`);
  return sentenceRow(position === 0 ? words : `Add ${words}`);
}

function dieWords({ face, fate, exploded }: Die): string {
  const notes = exploded ? [...FATES[fate], "adds a die"] : FATES[fate];
  return notes.length > 0 ? `${face} (${notes.join(" and ")})` : `${face}`;
}

function rollRow({ totals, rolls }: Outcome, position: number): Row {
  const thrown = at(rolls, position);
  const faces = thrown.slice(0, MOST_DICE).map(dieWords);
  if (thrown.length > MOST_DICE) faces.push(`and ${grouped(thrown.length - MOST_DICE)} more`);
  const remarks = [`The dice showed ${faces.join(", ")}`];
  return { label: `Roll ${position + 1}`, cells: [{ text: `${at(totals, position)}` }], remarks };
}

function rollsWithTotal(outcome: Outcome, text: string): Found {
  const wanted = numberAskedFor(text);
  const positions = outcome.totals.flatMap((total, i) => (BigInt(total) === wanted ? [i] : []));
  if (positions.length === 0) return { ...NOTHING_FOUND, answer: "No roll has that total." };
  const rows = positions.slice(0, PAGE_SIZE).map((i) => rollRow(outcome, i));
  const answer = `${counted(positions.length, "roll has", "rolls have")} that total.`;
  return { rows, matches: positions.length, exact: positions.length, answer };
}

/** A reader could take `3d6>4` for a test of the sum, so the first screen says how a test was read. */
function targetSentences(notation: string): string[] {
  const dice = diceOf(readNotation(notation));
  const [target] = dice.flatMap(({ target }) => target ?? []);
  if (!target) return [];
  if (dice.length > 1) return ["A test counts the dice that pass it. It does not test their sum."];
  return [`It counts the dice that show ${testWords(target)}. It does not test their sum.`];
}

export const dice: ViewOf<"dice"> = {
  // A notation that was accepted has only the characters of DIC-1, so it is no free text.
  describe({ notation, count }) {
    const written = notation.replaceAll(" ", "");
    const what = written.length <= LONGEST_NOTATION ? written : "several kinds of dice";
    return [`${counted(count, "roll")} of ${what}.`, ...targetSentences(notation)].join(" ");
  },

  entrants: ({ notation }, outcome) => ({
    entries: null,
    rules: tableOf("The dice", readNotation(notation).map(termRow)),
    search: outcome && ((text) => rollsWithTotal(outcome, text)),
    prompt: { question: "Was a total rolled?", placeholder: "A total" },
  }),

  result: ({ count }, outcome) => ({
    title: count === 1 ? "The total" : "The totals",
    compact: true,
    length: count,
    row: (i) => rollRow(outcome, i),
  }),
};
