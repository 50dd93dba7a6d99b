// A list in a random order: DRW-6.
import { allEqual } from "../encoding.ts";
import { counted } from "../english.ts";
import { swap, times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { holdsAtLeast, type Operation, space, withDefaults } from "./operation.ts";

type Params = { items: unknown[] };
type Outcome = { shuffled: unknown[]; permutation: number[] };

/** The first `count` positions of the permutation of `n` items. */
export function permute(n: number, count: number, stream: Stream): number[] {
  const order = times(n, (i) => i);
  for (let i = 0; i < count; i++) swap(order, i, i + stream.position(n - i));
  return order.slice(0, count);
}

export const shuffle: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("shuffle", given),

  count: ({ items }) => items.length,

  // The schema says all that this operation requires.
  checkRequirements: () => 0,

  worstCase: ({ items }) => space(items) + 7 * items.length,

  draw({ items }, stream) {
    const permutation = permute(items.length, items.length, stream);
    return { shuffled: permutation.map((i) => items[i]), permutation };
  },

  longEnough: ({ items }, stated) => holdsAtLeast(stated.permutation, items.length),

  describe: ({ items }) => `A shuffle of ${counted(items.length, "entry", "entries")}.`,

  traits: ({ items }) => ({ entryLists: [items], weightLists: [], oneOutcome: allEqual(items), allChosen: false }),
};
