// Who may be matched with whom: MAT-1. An item is its position in the list.
import { canonicalText } from "../encoding.ts";
import { demand } from "../errors.ts";
import { at, times } from "../lists.ts";
import { requires } from "../operations/operation.ts";

export type Mode = "gifts" | "cycle" | "pairs";
export type MatchParams = { items: unknown[]; mode: Mode; apart?: unknown[][]; forbid?: unknown[][] };
/** In `pairs`, each couple is one link, in either direction, and whoever is left over is in none. */
export type Link = [from: number, to: number];

/** A set of items, stored as bits. There is one for each item, so with 5,000 items they must be small. */
class ItemSet {
  private readonly words: Int32Array;

  constructor(n: number) {
    this.words = new Int32Array(Math.ceil(n / 32));
  }

  has(item: number): boolean {
    return ((this.words[item >> 5] ?? 0) & (1 << (item % 32))) !== 0;
  }

  add(item: number): void {
    this.words[item >> 5] = (this.words[item >> 5] ?? 0) | (1 << (item % 32));
  }

  addAll(other: ItemSet): void {
    for (let i = 0; i < this.words.length; i++) this.words[i] = (this.words[i] ?? 0) | (other.words[i] ?? 0);
  }

  keepOnly(other: ItemSet): void {
    for (let i = 0; i < this.words.length; i++) this.words[i] = (this.words[i] ?? 0) & (other.words[i] ?? 0);
  }

  equals(other: ItemSet): boolean {
    return this.words.every((word, i) => word === other.words[i]);
  }
}

/** Returns a function that gives the position of a value in `items`. It refuses equal items and unknown values. */
export function finderOf(items: unknown[]): (value: unknown) => number {
  const positions = new Map(items.map((item, position) => [canonicalText(item), position]));
  requires(positions.size === items.length, "Two items are equal.");
  return (value) => {
    const position = positions.get(canonicalText(value));
    demand(position !== undefined, "invalid_argument", "Something in apart or forbid is not an item.", "params");
    return position;
  };
}

export class MatchRules {
  readonly n: number;
  readonly mode: Mode;
  /** For each item, those that it may not give to or, in `pairs`, be the partner of. */
  private readonly barred: ItemSet[];

  /** It throws the refusal if `items`, `apart` or `forbid` breaks MAT-1. */
  constructor({ items, mode, apart = [], forbid = [] }: MatchParams) {
    this.n = items.length;
    this.mode = mode;
    this.barred = items.map(() => new ItemSet(this.n));
    const find = finderOf(items);
    for (const group of apart) this.keepApart(new Set(group.map(find)));
    for (const [from, to] of forbid) this.bar(find(from), find(to));
    for (let item = 0; item < this.n; item++) this.bar(item, item);
  }

  private bar(from: number, to: number): void {
    at(this.barred, from).add(to);
    if (this.mode === "pairs") at(this.barred, to).add(from);
  }

  private keepApart(group: Set<number>): void {
    const half = this.mode === "pairs" ? Math.ceil(this.n / 2) : this.n / 2;
    requires(group.size <= half, "A group of apart holds more than half of the items.");
    if (group.size < 2) return;
    const members = new ItemSet(this.n);
    for (const item of group) members.add(item);
    for (const item of group) at(this.barred, item).addAll(members);
  }

  /** Whether the one may give to the other or, in `pairs`, be its partner. */
  allows(from: number, to: number): boolean {
    return !at(this.barred, from).has(to);
  }

  /** The items that have nobody to give to, or nobody to receive from. */
  stuck(): number[] {
    const everyone = new ItemSet(this.n);
    const items = times(this.n, (item) => item);
    for (const item of items) everyone.add(item);
    const barredToAll = new ItemSet(this.n);
    barredToAll.addAll(everyone);
    for (const barred of this.barred) barredToAll.keepOnly(barred);
    return items.filter((item) => at(this.barred, item).equals(everyone) || barredToAll.has(item));
  }
}
