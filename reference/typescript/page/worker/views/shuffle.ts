import { counted, grouped } from "../../../src/english.ts";
import { at } from "../../../src/lists.ts";
import { ordinal } from "../../numbers.ts";
import type { Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { entryRows } from "./entries.ts";
import type { ViewOf } from "./view.ts";

/** The view of a shuffle whose places come after so many others, as in a later tier of a wait list. */
export const shuffleAfter = (before: number): ViewOf<"shuffle"> => ({
  describe: ({ items }) => `A random order of ${counted(items.length, "entry", "entries")}.`,

  entrants({ items }, outcome) {
    const entry = entryRows(items);
    const places = new Map(outcome?.permutation.map((position, place) => [position, before + place + 1]));
    const row = (i: number): Row => {
      const place = places.get(i);
      return place === undefined ? entry(i) : { ...entry(i), place, fate: `place ${grouped(place)}` };
    };
    const entries = { title: "The list", compact: false, length: items.length, row };
    return { entries, search: searchIn(entries) };
  },

  result({ items }, { permutation }) {
    const entry = entryRows(items);
    const row = (place: number): Row => ({ ...entry(at(permutation, place)), label: ordinal(before + place + 1) });
    return { title: "The order", compact: false, length: items.length, row };
  },
});

export const shuffle = shuffleAfter(0);
