// Weighted picks: STR-5 and STR-6.
import { split, twoTo } from "./arithmetic.ts";
import { at, exactSum, greatest, least } from "./lists.ts";
import type { Stream } from "./stream.ts";

function gcd(a: bigint, b: bigint): bigint {
  while (b > 0n) [a, b] = [b, a % b];
  return a;
}

/** Turns weights into the smallest integers that have exactly the same proportions (STR-5). */
export function exactWeights(weights: number[]): bigint[] {
  const lowest = least(weights.filter((weight) => weight > 0).map((weight) => split(weight)[1]));
  const scaled = weights.map((weight) => {
    if (weight === 0) return 0n;
    const [m, e] = split(weight);
    return BigInt(m * twoTo(53)) << BigInt(e - lowest);
  });
  const divisor = scaled.reduce(gcd);
  return scaled.map((weight) => weight / divisor);
}

/** Reads numbers as the decimals that they spell, and multiplies them by the least integer that makes all whole (SPL-1). */
export function wholeRatios(ratios: number[]): bigint[] {
  const decimals = ratios.map((ratio) => {
    const [mantissa = "", exponent = "0"] = String(ratio).split("e");
    const [whole = "", fraction = ""] = mantissa.split(".");
    return { digits: BigInt(whole + fraction), places: fraction.length - Number(exponent) };
  });
  const most = Math.max(0, greatest(decimals.map(({ places }) => places)));
  const scaled = decimals.map(({ digits, places }) => digits * 10n ** BigInt(most - places));
  const excess = scaled.reduce(gcd, 10n ** BigInt(most));
  return scaled.map((ratio) => ratio / excess);
}

/** Amounts in a Fenwick tree: node i holds the sum of the `i & -i` amounts that end at position i − 1. */
export class PartialSums {
  private readonly tree: bigint[];
  private total: bigint;

  constructor(amounts: bigint[]) {
    this.total = exactSum(amounts);
    this.tree = [0n, ...amounts];
    for (let i = 1; i < this.tree.length; i++) {
      const parent = i + (i & -i);
      if (parent < this.tree.length) this.tree[parent] = at(this.tree, parent) + at(this.tree, i);
    }
  }

  /**
   * Picks a position in proportion to its amount (STR-6). `rest` is how far into that amount the random number fell.
   */
  pick(stream: Stream): { position: number; rest: bigint } {
    let rest = stream.below(this.total);
    let position = 0;
    for (let step = 1 << (31 - Math.clz32(this.tree.length - 1)); step > 0; step >>= 1) {
      const node = this.tree[position + step];
      if (node !== undefined && node <= rest) {
        rest -= node;
        position += step;
      }
    }
    return { position, rest };
  }

  subtract(position: number, amount: bigint): void {
    this.total -= amount;
    for (let i = position + 1; i < this.tree.length; i += i & -i) this.tree[i] = at(this.tree, i) - amount;
  }
}

export class Weights {
  private readonly exact: bigint[];
  private readonly sums: PartialSums;

  constructor(weights: number[]) {
    this.exact = exactWeights(weights);
    this.sums = new PartialSums(this.exact);
  }

  pick(stream: Stream): number {
    return this.sums.pick(stream).position;
  }

  /** DRW-8: a pick whose weight then becomes 0. */
  take(stream: Stream): number {
    const position = this.pick(stream);
    this.sums.subtract(position, at(this.exact, position));
    return position;
  }
}
