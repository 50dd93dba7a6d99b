// A gift exchange with tight rules: EXC-1 to EXC-5. An item is its position in the list.
import { sum } from "../arithmetic.ts";
import { canonical, hash } from "../encoding.ts";
import { demand } from "../errors.ts";
import { finderOf, type MatchParams, MatchRules } from "../everyday/match-rules.ts";
import { at, exactSum, times } from "../lists.ts";
import { Stream } from "../stream.ts";
import { acceptedRules, match } from "./match.ts";
import { type Operation, triesOfTrial, withDefaults } from "./operation.ts";
import { permute } from "./shuffle.ts";

type Params = Omit<MatchParams, "mode">;
type Outcome = { pairs: [from: unknown, to: unknown][] };

const MAX_ITEMS = 300;
const TRIAL_WORK = 250_000;

export const asGifts = (params: Params): MatchParams => ({ ...params, mode: "gifts" });

/** EXC-1. */
function blocksOf({ items, apart = [] }: Params): number[][] {
  const find = finderOf(items);
  const lists = apart.map((list) => [...new Set(list.map(find))]).sort((a, b) => b.length - a.length);
  const placed = new Set<number>();
  const blocks: number[][] = [];
  for (const list of [...lists, ...times(items.length, (item) => [item])]) {
    const block = list.filter((item) => !placed.has(item)).sort((a, b) => a - b);
    for (const item of block) placed.add(item);
    if (block.length > 0) blocks.push(block);
  }
  return blocks;
}

/** c(i) of EXC-2, for each i from 0 to min(s, m). */
function choices(s: number, m: number): bigint[] {
  const c = [1n];
  for (let i = 0; i < Math.min(s, m); i++) c.push((at(c, i) * BigInt((s - i) * (m - i))) / BigInt(i + 1));
  return c;
}

/** Finds the first amount at which the running total is above r. `rest` is how far into that amount r falls. */
function locate(amounts: bigint[], r: bigint): { position: number; rest: bigint } {
  let position = 0;
  let rest = r;
  while (rest >= at(amounts, position)) rest -= at(amounts, position++);
  return { position, rest };
}

/** The counts of EXC-2 for one k and m. `rows` has the sum of the terms for each i, and `total` is W(k, m). */
type State = { c: bigint[]; rows: bigint[]; total: bigint };

/** Counts the ways to finish (EXC-2), and makes tries from those counts (EXC-3). */
class Blocks {
  private readonly states: Map<number, State>[];
  /** For each k from 0 to K, the number of items in block k and after it. */
  private readonly toCome: number[];

  constructor(readonly blocks: number[][]) {
    const sizes = blocks.map((block) => block.length);
    this.states = blocks.map(() => new Map());
    this.toCome = times(sizes.length + 1, (k) => sum(sizes.slice(k)));
  }

  private ways(k: number, m: number): bigint {
    if (m > at(this.toCome, k)) return 0n;
    return k === this.blocks.length ? 1n : this.state(k, m).total;
  }

  /** term(i, j) / c(i), for each j. */
  private terms(k: number, m: number, c: bigint[], i: number): bigint[] {
    const s = at(this.blocks, k).length;
    return c.map((cj, j) => cj * this.ways(k + 1, m + s - i - j));
  }

  private state(k: number, m: number): State {
    const known = at(this.states, k).get(m);
    if (known) return known;
    const c = choices(at(this.blocks, k).length, m);
    const rows = c.map((ci, i) => ci * exactSum(this.terms(k, m, c, i)));
    const state = { c, rows, total: exactSum(rows) };
    at(this.states, k).set(m, state);
    return state;
  }

  /** One try gives each item's receiver. */
  tryOnce(stream: Stream): number[] {
    const take = (list: number[], t: number) => permute(list.length, t, stream).map((place) => at(list, place));
    const without = (list: number[], taken: number[]) => list.filter((item) => !taken.includes(item));
    const receiverOf = times(at(this.toCome, 0), () => 0);
    let givers: number[] = [];
    let receivers: number[] = [];
    for (const [k, block] of this.blocks.entries()) {
      const m = givers.length;
      const state = this.state(k, m);
      const { position: i, rest } = locate(state.rows, stream.below(state.total));
      const { position: j } = locate(this.terms(k, m, state.c, i), rest / at(state.c, i));
      const a = take(givers, i);
      const b = take(block, i);
      const c = take(block, j);
      const d = take(receivers, j);
      for (const [place, giver] of a.entries()) receiverOf[giver] = at(b, place);
      for (const [place, giver] of c.entries()) receiverOf[giver] = at(d, place);
      givers = [...without(givers, a), ...without(block, c)];
      receivers = [...without(receivers, d), ...without(block, b)];
    }
    return receiverOf;
  }
}

/** The trial and every repetition in a batch share one set of counts. */
const counts = new WeakMap<Params, Blocks>();

function countedBlocks(params: Params): Blocks {
  const blocks = counts.get(params) ?? new Blocks(blocksOf(params));
  counts.set(params, blocks);
  return blocks;
}

const obeys = (rules: MatchRules, receiverOf: number[]): boolean =>
  receiverOf.every((receiver, giver) => rules.allows(giver, receiver));

/** Whether exactly one arrangement is allowed (EXC-5). */
function isForced(rules: MatchRules): boolean {
  const items = times(rules.n, (item) => item);
  const givers = items.map((giver) => new Set(items.filter((receiver) => rules.allows(giver, receiver))));
  for (let removed = 0; removed < rules.n; removed++) {
    const [receiver] = givers.find((allowed) => allowed.size === 1) ?? [];
    if (receiver === undefined) return false;
    // This leaves the giver with no receiver, so it is not found again.
    for (const allowed of givers) allowed.delete(receiver);
  }
  return true;
}

export const exchange: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("exchange", given),

  count: ({ items }) => items.length,

  checkRequirements(params) {
    const n = params.items.length;
    demand(n <= MAX_ITEMS, "limit_exceeded", "There are more than 300 items.");
    const rules = acceptedRules(asGifts(params));
    const blocks = countedBlocks(params);
    const workOfTry = n + 8 * blocks.blocks.length;
    const stream = new Stream(hash("exchange-trial", canonical({ operation: "exchange", params })));
    const tries = triesOfTrial(
      Math.floor(TRIAL_WORK / workOfTry),
      () => obeys(rules, blocks.tryOnce(stream)),
      "The rules are too tight to draw from. An arrangement may still exist.",
    );
    return 10 * n * n + workOfTry * tries;
  },

  worstCase: (params) => match.worstCase(asGifts(params)),

  draw(params, stream) {
    const { items } = params;
    const rules = new MatchRules(asGifts(params));
    for (;;) {
      const receiverOf = countedBlocks(params).tryOnce(stream);
      if (obeys(rules, receiverOf)) return { pairs: receiverOf.map((to, from) => [items[from], items[to]]) };
    }
  },

  longEnough: (params, stated) => match.longEnough(asGifts(params), stated),

  describe: (params) => match.describe(asGifts(params)),

  traits: (params) => ({
    entryLists: [params.items],
    weightLists: [],
    oneOutcome: isForced(new MatchRules(asGifts(params))),
    allChosen: false,
  }),
};
