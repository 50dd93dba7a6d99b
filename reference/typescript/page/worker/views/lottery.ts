import type { OutcomeOf, ParamsOf } from "../../../src/draw-spec.ts";
import { counted } from "../../../src/english.ts";
import { at } from "../../../src/lists.ts";
import { type Run, runsOf } from "../../../src/operations/lottery.ts";
import { chanceWords } from "../../numbers.ts";
import type { Found, Row } from "../../protocol.ts";
import { NOTHING_FOUND } from "../search.ts";
import { numberAskedFor } from "./numbers.ts";
import { placeLabel, prizeCells, winnersTitle } from "./prizes.ts";
import { sentenceRow, type Table, type ViewOf } from "./view.ts";

type Params = ParamsOf<"lottery">;
type Outcome = OutcomeOf<"lottery">;

const ONLY_NUMBERS = "The list is sealed, so only a number can be looked up. Your ticket's link shows yours.";

function runRow({ first, length, weight }: Run): Row {
  if (length === 1) return sentenceRow(`Number ${first}: ${chanceWords(weight)}`);
  return sentenceRow(`Numbers ${first} to ${first + (length - 1)}: ${chanceWords(weight)} each`);
}

function fateOf(number: number, { numbers, alternates }: Outcome, prizes: string[] | null): Partial<Row> {
  const place = numbers.indexOf(number);
  if (place >= 0) return { won: true, fate: "won", gets: prizeCells(prizes, place) };
  const alternate = alternates.indexOf(number);
  return { fate: alternate >= 0 ? `alternate ${alternate + 1}` : "did not win" };
}

function lookUp(params: Params, outcome: Outcome | null, prizes: string[] | null, text: string): Found {
  const wanted = numberAskedFor(text);
  if (wanted === null) return params.root ? { ...NOTHING_FOUND, answer: ONLY_NUMBERS } : NOTHING_FOUND;
  const run = runsOf(params).findLast(({ first }) => first <= wanted);
  if (!run || wanted > params.max) return NOTHING_FOUND;
  const row = { label: "", cells: [{ text: `${wanted}` }], remarks: [chanceWords(run.weight)] };
  return { rows: [{ ...row, ...(outcome && fateOf(Number(wanted), outcome, prizes)) }], matches: 1, exact: 1 };
}

export const lottery: ViewOf<"lottery"> = {
  describe({ min, max, k, alternates, root }) {
    const extra = alternates > 0 ? ` and ${counted(alternates, "alternate")}` : "";
    if (!root) return `${counted(k, "number")}${extra} from ${min} to ${max}, with no repeats.`;
    return `${counted(k, "winner")}${extra} from a sealed list of ${counted(max - min + 1, "entry", "entries")}.`;
  },

  entrants(params, outcome, prizes) {
    const runs = runsOf(params).toSorted((a, b) => Number(b.weight - a.weight));
    const title = runs.length > 1 ? "The chances, largest first" : "The chances";
    const rules: Table = { title, compact: false, length: runs.length, row: (i) => runRow(at(runs, i)) };
    return {
      entries: null,
      rules,
      search: (text) => lookUp(params, outcome, prizes, text),
      prompt: { question: "Look up a number", placeholder: "Your number" },
    };
  },

  result({ k }, { numbers, alternates }, prizes) {
    const picks = numbers.concat(alternates);
    return {
      title: winnersTitle("winning number", k, picks.length),
      // On one line, an alternate would pass for a winner.
      compact: prizes === null && alternates.length === 0,
      alternates: alternates.length,
      length: picks.length,
      row: (i) => ({ label: placeLabel(i, k), cells: [{ text: `${at(picks, i)}` }], gets: prizeCells(prizes, i) }),
    };
  },
};
