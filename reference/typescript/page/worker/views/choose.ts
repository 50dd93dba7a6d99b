import type { OutcomeOf } from "../../../src/draw-spec.ts";
import { counted } from "../../../src/english.ts";
import { at } from "../../../src/lists.ts";
import { chanceWords } from "../../numbers.ts";
import { PAGE_SIZE, type Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { entryRows } from "./entries.ts";
import { placeLabel, prizeCells, winnersTitle } from "./prizes.ts";
import type { Table, ViewOf } from "./view.ts";

const MOST_PRIZES = 30;

/** Gives what became of the entry at a position. */
function fates(
  { indices, alternate_indices = [] }: OutcomeOf<"choose">,
  prizes: string[] | null,
): (position: number) => Partial<Row> {
  const wins = new Map<number, number[]>();
  for (const [place, position] of indices.entries()) {
    const places = wins.get(position) ?? [];
    places.push(place);
    wins.set(position, places);
  }
  const alternates = new Map<number, number>();
  for (const [i, position] of alternate_indices.entries()) {
    if (!alternates.has(position)) alternates.set(position, i + 1);
  }
  return (position) => {
    const places = wins.get(position);
    if (places) {
      const fate = places.length === 1 ? "won" : `won ${places.length} times`;
      const gets = places.slice(0, MOST_PRIZES).flatMap((place) => prizeCells(prizes, place));
      return { won: true, fate, gets, place: at(places, 0) + 1 };
    }
    const alternate = alternates.get(position);
    return { fate: alternate === undefined ? "did not win" : `alternate ${alternate}` };
  };
}

/** The first screen starts with the largest chances, since those are what a reader may object to. */
function largestChances(weights: number[] | undefined, entry: (position: number) => Row): Table["overview"] {
  if (!weights || new Set(weights).size === 1) return undefined;
  const positions = [...weights.keys()].sort((a, b) => at(weights, b) - at(weights, a)).slice(0, PAGE_SIZE);
  const rows = positions.map((i) => ({ ...entry(i), label: "", remarks: [], fate: chanceWords(at(weights, i)) }));
  return { title: "The largest chances", length: weights.length, rows };
}

export const choose: ViewOf<"choose"> = {
  describe({ items, k, alternates, replacement }) {
    const extra = alternates > 0 ? ` and ${counted(alternates, "alternate")}` : "";
    const sentence = `${counted(k, "winner")}${extra} from ${counted(items.length, "entry", "entries")}.`;
    return replacement ? `${sentence} An entry can win more than once.` : sentence;
  },

  entrants({ items, weights }, outcome, prizes) {
    const entry = entryRows(items, weights);
    const fate = outcome && fates(outcome, prizes);
    const row = (i: number): Row => ({ ...entry(i), ...fate?.(i) });
    const entries = {
      title: "The list",
      compact: false,
      length: items.length,
      row,
      overview: largestChances(weights, entry),
    };
    return { entries, search: searchIn(entries) };
  },

  result({ items, weights, k }, { indices, alternate_indices = [] }, prizes) {
    const entry = entryRows(items, weights);
    const picks = indices.concat(alternate_indices);
    const row = (i: number): Row => ({ ...entry(at(picks, i)), label: placeLabel(i, k), gets: prizeCells(prizes, i) });
    const title = winnersTitle("winner", k, picks.length);
    return { title, compact: false, alternates: alternate_indices.length, length: picks.length, row };
  },
};
