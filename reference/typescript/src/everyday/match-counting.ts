// Counting the arrangements of a few items, and finding the one at a position: MAT-2.
import type { Link, MatchRules, Mode } from "./match-rules.ts";

/** A list that is partly written: a bit for each item that can no longer be chosen, and whose turn it is. */
type State = { used: number; from: number };

const bit = (item: number): number => 1 << item;

function firstUnused(used: number): number {
  let item = 0;
  while (used & bit(item)) item++;
  return item;
}

/** The state after `to` is written. */
const AFTER: Record<Mode, (state: State, to: number) => State> = {
  gifts: ({ used, from }, to) => ({ used: used | bit(to), from: from + 1 }),
  cycle: ({ used }, to) => ({ used: used | bit(to), from: to }),
  pairs(state, to) {
    const used = state.used | bit(state.from) | bit(to);
    return { used, from: firstUnused(used) };
  },
};

const START: State = { used: 0, from: 0 };

/** Every count is at most 16!, which is exact as a number. */
export class Arrangements {
  /** The number of items, with the extra one of `pairs`. */
  private readonly size: number;
  private readonly everyone: number;
  private readonly known = new Map<number, number>();

  constructor(private readonly rules: MatchRules) {
    this.size = rules.mode === "pairs" ? rules.n + (rules.n % 2) : rules.n;
    this.everyone = bit(this.size) - 1;
  }

  private mayWrite({ used, from }: State, to: number): boolean {
    if (used & bit(to)) return false;
    if (to === this.rules.n) return true;
    // A circle comes back to item 0 only once it has been through all the others.
    if (this.rules.mode === "cycle" && to === 0 && (used | bit(0)) !== this.everyone) return false;
    return this.rules.allows(from, to);
  }

  /** The number of ways to finish the list. */
  count(state: State = START): number {
    if (state.used === this.everyone) return 1;
    const key = state.used * this.size + state.from;
    let ways = this.known.get(key);
    if (ways !== undefined) return ways;
    ways = 0;
    for (let to = 0; to < this.size; to++) {
      if (this.mayWrite(state, to)) ways += this.count(AFTER[this.rules.mode](state, to));
    }
    this.known.set(key, ways);
    return ways;
  }

  /** The arrangement at this position among the ways to finish the list. */
  at(position: number, state: State = START): Link[] {
    if (state.used === this.everyone) return [];
    let rest = position;
    for (let to = 0; to < this.size; to++) {
      if (!this.mayWrite(state, to)) continue;
      const next = AFTER[this.rules.mode](state, to);
      const ways = this.count(next);
      if (rest < ways) {
        const later = this.at(rest, next);
        return to === this.rules.n ? later : [[state.from, to], ...later];
      }
      rest -= ways;
    }
    throw new RangeError(`No arrangement at position ${position}.`);
  }
}
