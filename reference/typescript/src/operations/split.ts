// Items put into groups, with chances that do not depend on the order of the list: SPL-1 to SPL-5.
import { canonical, hash } from "../encoding.ts";
import { demand } from "../errors.ts";
import { apportion } from "../everyday/apportion.ts";
import { deal } from "../everyday/deal.ts";
import { finderOf } from "../everyday/match-rules.ts";
import { at, times } from "../lists.ts";
import { Stream } from "../stream.ts";
import { wholeRatios } from "../weights.ts";
import {
  type Params as AssignParams,
  assign,
  groupsOf,
  inListOrder,
  itemCount,
  type Outcome,
  outcomeOf,
  strataOf,
} from "./assign.ts";
import { type Operation, requires, triesOfTrial, withDefaults } from "./operation.ts";
import { permute } from "./shuffle.ts";

type Params = Partial<AssignParams> & { size?: number; apart?: unknown[][] };
/** What every try needs. An item is its position in the list. */
type Layout = { strata: number[][]; ratios: bigint[]; apart: number[][] };

const MAX_MENTIONS = 100_000;
const TRIAL_WORK = 1_000_000;

/** The params with `size` replaced by the groups that it stands for, as `assign` takes them (SPL-1). */
export function withGroups(params: Params): AssignParams {
  const { groups, size = 1 } = params;
  return { ...params, groups: groups ?? times(Math.ceil(itemCount(params) / size), (i) => `Group ${i + 1}`) };
}

/** The different items of each list of `apart`. A repeated list is kept once, so that it adds no work to a try. */
function apartLists({ items = [], apart }: Params): number[][] {
  if (!apart) return [];
  const find = finderOf(items);
  const lists = apart.map((list) => [...new Set(list.map(find))].sort((a, b) => a - b));
  return [...new Map(lists.map((list) => [list.join(), list])).values()];
}

function layoutOf(params: Params): Layout {
  const named = withGroups(params);
  return { strata: strataOf(named), ratios: wholeRatios(groupsOf(named).ratios), apart: apartLists(params) };
}

/** One try gives the group of each item, or null if it puts together two items that must be apart (SPL-2). */
function tryOnce({ strata, ratios, apart }: Layout, stream: Stream): number[] | null {
  const shuffledStrata = permute(strata.length, strata.length, stream).map((i) => at(strata, i));
  const groupOrder = permute(ratios.length, ratios.length, stream);
  const sizes = shuffledStrata.map((stratum) => stratum.length);
  const shuffledRatios = groupOrder.map((group) => at(ratios, group));
  const dealt = apportion(sizes, shuffledRatios, stream).map((counts, i) => deal(counts, at(sizes, i), stream));
  const groups = inListOrder(shuffledStrata, dealt).map((place) => at(groupOrder, place));
  const succeeds = apart.every((list) => new Set(list.map((item) => groups[item])).size === list.length);
  return succeeds ? groups : null;
}

/** Refuses a spec whose tries succeed too seldom for the draw to end soon (SPL-4). Returns the number of tries. */
function runTrial(params: Params, workOfTry: number): number {
  const layout = layoutOf(params);
  const stream = new Stream(hash("split-trial", canonical({ operation: "split", params })));
  return triesOfTrial(
    Math.floor(TRIAL_WORK / workOfTry),
    () => tryOnce(layout, stream) !== null,
    "apart is too tight to draw from. An arrangement may still exist.",
  );
}

/** The requirements of SPL-1 that `assign` does not have. */
function checkOwnRequirements(params: Params): void {
  const { items, groups, size, block_sizes, apart } = params;
  requires((groups === undefined) !== (size === undefined), "Exactly one of groups and size is needed.");
  const { ratios } = groupsOf(withGroups(params));
  requires(ratios.length >= 2, "There are fewer than two groups.");
  if (block_sizes) {
    requires(groups !== undefined, "block_sizes needs groups, and not size.");
    requires(ratios.every(Number.isInteger), "block_sizes needs ratios that are whole numbers.");
  }
  if (apart) {
    requires(items !== undefined, "apart needs items.");
    requires(new Set(ratios).size === 1, "apart needs equal ratios.");
    requires(!block_sizes, "apart cannot go with block_sizes.");
    for (const list of apartLists(params)) {
      requires(list.length <= ratios.length, "A list of apart has more items than there are groups.");
    }
  }
}

export const split: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("split", given),

  count: itemCount,

  checkRequirements(params) {
    checkOwnRequirements(params);
    const workOfTry = assign.checkRequirements(withGroups(params));
    if (!params.apart) return workOfTry;
    demand(params.apart.flat().length <= MAX_MENTIONS, "limit_exceeded", "apart names items more than 100,000 times.");
    return workOfTry * runTrial(params, workOfTry);
  },

  worstCase: (params) => assign.worstCase(withGroups(params)),

  draw(params, stream) {
    if (params.block_sizes) return assign.draw(withGroups(params), stream);
    const layout = layoutOf(params);
    for (;;) {
      const groups = tryOnce(layout, stream);
      if (groups) return outcomeOf(groupsOf(withGroups(params)).names, groups);
    }
  },

  longEnough: (params, stated) => assign.longEnough(withGroups(params), stated),

  describe(params) {
    const sentence = assign.describe(withGroups(params));
    return params.apart?.length ? `${sentence} Some entries are kept apart.` : sentence;
  },

  traits: (params) => assign.traits(withGroups(params)),
};
