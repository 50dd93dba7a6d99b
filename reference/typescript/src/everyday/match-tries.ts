// Arranging many items by trying until a try succeeds: MAT-3 and MAT-4.
import { at, swap, times } from "../lists.ts";
import { TRIAL_SUCCESSES } from "../operations/operation.ts";
import type { Stream } from "../stream.ts";
import type { Link, MatchRules, Mode } from "./match-rules.ts";

const TRIAL_STEPS = 1_000_000;

/** The links that are settled once position `i` of the order is. */
const LINKS_AT: Record<Mode, (order: number[], i: number) => Link[]> = {
  gifts: (order, i) => [[i, at(order, i)]],
  cycle(order, i) {
    if (i === 0) return [];
    const links: Link[] = [[at(order, i - 1), at(order, i)]];
    if (i === order.length - 1) links.push([at(order, i), at(order, 0)]);
    return links;
  },
  pairs: (order, i) => (i % 2 === 1 ? [[at(order, i - 1), at(order, i)]] : []),
};

export class Tries {
  private readonly order: number[];
  /** How many times the tries so far have used `below`. */
  steps = 0;

  constructor(
    private readonly rules: MatchRules,
    private readonly stream: Stream,
  ) {
    this.order = times(rules.n, (item) => item);
  }

  /** One try: its arrangement, or null if it fails. */
  private next(): Link[] | null {
    const { n, mode } = this.rules;
    const links: Link[] = [];
    for (let i = 0; i < n; i++) {
      swap(this.order, i, i + this.stream.position(n - i));
      this.steps++;
      for (const link of LINKS_AT[mode](this.order, i)) {
        if (!this.rules.allows(...link)) return null;
        links.push(link);
      }
    }
    return links;
  }

  /** Makes tries until one obeys the rules (MAT-3). */
  firstSuccess(): Link[] {
    for (;;) {
      const links = this.next();
      if (links) return links;
    }
  }

  /** Whether tries succeed often enough for the draw to end soon (MAT-4). */
  passTrial(): boolean {
    let successes = 0;
    while (successes < TRIAL_SUCCESSES) {
      if (this.next()) successes++;
      if (this.steps > TRIAL_STEPS) return false;
    }
    return true;
  }
}
