// A pick from what earlier deals have left: DEA-1 to DEA-6.
import { sum } from "../arithmetic.ts";
import { counted } from "../english.ts";
import { demand } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import { at, greatest, least, times } from "../lists.ts";
import { countsOf, fromToken, less, repeated, type Token, tokenizer } from "../multisets.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";
import { permute } from "./shuffle.ts";

export type Mode = "deck" | "rota" | "trial";
export type State = { out: unknown[]; last: unknown[] };
export type Deal = { items?: unknown[]; n?: number; k: number; mode: Mode; copies: number; state: State };
type Outcome = { items: unknown[]; state: State };
type Tokens = { list: Token[]; all: Token[]; out: Token[]; last: Token[] };

export const EMPTY_STATE: State = { out: [], last: [] };

const MAX_LENGTH = 200_000;
const MAX_WORK = 1_000_000;
const MAX_INPUT = 16_777_216;

export const fillDeal = (given: JsonObject): Deal => withDefaults("deal", { copies: 1, state: EMPTY_STATE, ...given });

export const listOf = ({ items, n = 0 }: Deal): unknown[] => items ?? times(n, (i) => i + 1);

const lengthOf = ({ items = [], n = 0 }: Deal): number => Math.max(items.length, n);

/** Such as "3 sets of 2 entries". */
export function describeList(params: Deal): string {
  const entries = counted(lengthOf(params), "entry", "entries");
  return params.copies > 1 ? `${counted(params.copies, "set")} of ${entries}` : entries;
}

function checkLimits(params: Deal): void {
  const { items = [], k, mode, copies, state } = params;
  const lengths = [lengthOf(params) * copies, k, state.out.length, state.last.length];
  demand(greatest(lengths) <= MAX_LENGTH, "limit_exceeded", "The deal has more than 200,000 values in one list.");
  const work = k * sum(lengths);
  demand(mode === "deck" || work <= MAX_WORK, "limit_exceeded", "The deal is too much work. Deal fewer at once.");
  demand(space(items) + space(state) <= MAX_INPUT, "limit_exceeded", "The list and the state are larger than 16 MiB.");
}

function tokensOf(params: Deal): Tokens {
  const tokens = tokenizer();
  const list = tokens(listOf(params));
  return { list, all: repeated(list, params.copies), out: tokens(params.state.out), last: tokens(params.state.last) };
}

/** What is not out. In a deck this is the pool (DEA-3). */
export function notOut(params: Deal): unknown[] {
  const { all, out } = tokensOf(params);
  return less(all, out).map(fromToken);
}

/** What stays out once all that is due has come back. The spec calls this `settle`. */
const SETTLE = {
  rota: (list: Token[], out: Token[]) => (less(list, out).length === 0 ? [] : out),

  // All the whole sets come back at once, since one at a time would take quadratic time.
  trial(list: Token[], out: Token[]) {
    const held = countsOf(out);
    const sets = least([...countsOf(list)].map(([token, count]) => Math.floor((held.get(token) ?? 0) / count)));
    return less(out, repeated(list, sets));
  },
};

function rotaPool(waiting: Token[], dealt: Token[], last: Token[]): Token[] {
  const pool = less(waiting, dealt);
  const rested = less(pool, last);
  return rested.length > 0 ? rested : pool;
}

/** Deals a rota (DEA-4) or a trial (DEA-5), with `pick` choosing from each pool. */
function oneAtATime(params: Deal, mode: keyof typeof SETTLE, pick: (pool: Token[]) => Token) {
  const { list, all, out: given, last } = tokensOf(params);
  const dealt: Token[] = [];
  let out = SETTLE[mode](list, given);
  while (dealt.length < params.k) {
    const waiting = less(all, out);
    const token = pick(mode === "rota" ? rotaPool(waiting, dealt, last) : waiting);
    dealt.push(token);
    out = SETTLE[mode](list, [...out, token]);
  }
  return { items: dealt.map(fromToken), out: out.map(fromToken) };
}

/** The pools that the warnings look at (DEA-6). */
function poolsOf(params: Deal): Token[][] {
  if (params.mode === "deck") {
    const { all, out } = tokensOf(params);
    return [less(all, out)];
  }
  const pools: Token[][] = [];
  oneAtATime(params, params.mode, (pool) => {
    pools.push(pool);
    return at(pool, 0);
  });
  return pools;
}

export const deal: Operation<Deal, Outcome> = {
  // Filling hides whether `copies` was given, so that is checked here, after the limits that come before it.
  fill(given) {
    const params = fillDeal(given);
    checkLimits(params);
    requires(params.mode !== "trial" || given.copies !== undefined, "A trial must give copies.");
    return params;
  },

  count: lengthOf,

  checkRequirements(params) {
    const { items, n, k, mode, copies, state } = params;
    requires((items === undefined) !== (n === undefined), "A deal needs exactly one of items and n.");
    // Making the pool of a large deck is slow, and is needed only near its end.
    if (mode === "deck" && k + state.out.length > lengthOf(params) * copies) {
      requires(k <= notOut(params).length, "Too few are left in the deck.");
    }
    if (mode === "rota") {
      const { list } = tokensOf(params);
      requires(new Set(list).size === list.length && copies === 1, "A rota has no duplicates and no copies.");
      requires(k <= list.length, "A rota cannot deal more than its list at once.");
    }
    return 0;
  },

  worstCase: ({ items, n, k, state }) => space(state.out) + 3 * k * greatest((items ?? [n]).map(space)),

  draw(params, stream) {
    if (params.mode !== "deck") {
      const { items, out } = oneAtATime(params, params.mode, (pool) => stream.among(pool));
      return { items, state: { out, last: items } };
    }
    const pool = notOut(params);
    const items = permute(pool.length, params.k, stream).map((i) => pool[i]);
    return { items, state: { out: params.state.out.concat(items), last: items } };
  },

  longEnough: ({ k }, stated) => holdsAtLeast(stated.items, k),

  describe(params) {
    const { k, mode, state } = params;
    const out = state.out.length > 0 ? `, with ${counted(state.out.length, "entry", "entries")} already out` : "";
    return `${counted(k, "pick")} from a ${mode} of ${describeList(params)}${out}.`;
  },

  traits(params) {
    const { items, k, mode } = params;
    const pools = poolsOf(params);
    const takesFirstPool = k === at(pools, 0).length;
    const allChosen = { deck: takesFirstPool, rota: takesFirstPool || k === lengthOf(params), trial: false };
    return {
      // The numbers up to `n` have no duplicates and no look-alikes to find.
      entryLists: items ? [items] : [],
      weightLists: [],
      oneOutcome: pools.every((pool) => pool.every((token) => token === pool[0])),
      allChosen: allChosen[mode],
    };
  },
};
