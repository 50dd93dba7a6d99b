// A list of entries, each with what a reader should notice about it.
import { asText, compare } from "../../../src/likeness.ts";
import { at } from "../../../src/lists.ts";
import { chanceWords } from "../../numbers.ts";
import type { Row } from "../../protocol.ts";
import { withoutUnseen } from "../../unseen.ts";
import { cellsOf, oneCell } from "./view.ts";

const MOST_KEPT_APART = 100;

/** For each value, whether another differs from it only in spaces or in characters that draw nothing. */
function hiddenDifferences(values: unknown[]): boolean[] {
  const texts = values.map(asText);
  const keys = texts.map(withoutUnseen);
  const firstByKey = new Map<string, string>();
  const mixed = new Set<string>();
  for (const [i, key] of keys.entries()) {
    const first = firstByKey.get(key);
    if (first === undefined) firstByKey.set(key, at(texts, i));
    else if (first !== texts[i]) mixed.add(key);
  }
  return keys.map((key) => mixed.has(key));
}

type Comparison = { likeness: ReturnType<typeof compare>; hidden: boolean[]; hasNumbers: boolean };

/** A list is shown in the result and by itself, and again for each new answer, but is compared only once. */
const comparisons = new WeakMap<unknown[], Comparison>();

function comparisonOf(values: unknown[]): Comparison {
  const comparison = comparisons.get(values) ?? {
    likeness: compare(values),
    hidden: hiddenDifferences(values),
    hasNumbers: values.some((value) => /\d/.test(asText(value))),
  };
  comparisons.set(values, comparison);
  return comparison;
}

/** Gives the row of the entry at a position. If entries hold numbers, as tickets do, the rows are not numbered too. */
export function entryRows(values: unknown[], weights?: number[]): (position: number) => Row {
  const { likeness, hidden, hasNumbers } = comparisonOf(values);
  return (i) => {
    const { copies, alike } = at(likeness, i);
    const remarks: string[] = [];
    if (weights) remarks.push(chanceWords(at(weights, i)));
    if (copies > 1) remarks.push(`listed ${copies} times`);
    if (alike) remarks.push("looks like another entry");
    return { label: hasNumbers ? "" : `${i + 1}`, ...cellsOf(values[i]), remarks, showUnseen: hidden[i] };
  };
}

/** The row for one list of `apart`. */
export function apartRow(list: unknown[]): Row {
  const cells = list.slice(0, MOST_KEPT_APART).map((item) => oneCell(item));
  return { label: "", sentence: "Kept apart:", cells, more: list.length - cells.length };
}
