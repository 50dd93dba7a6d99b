// Items put into groups: ASG-1 and ASG-4 to ASG-7.
import { sum } from "../arithmetic.ts";
import { canonicalText, inKeyOrder } from "../encoding.ts";
import { counted } from "../english.ts";
import { demand } from "../errors.ts";
import { apportion } from "../everyday/apportion.ts";
import { deal } from "../everyday/deal.ts";
import { at, greatest, least, times } from "../lists.ts";
import { NO_BLOCK_FILLED } from "../sentences.ts";
import type { Stream } from "../stream.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";

export type Params = {
  items?: unknown[];
  n?: number;
  groups: string[] | Record<string, number>;
  strata?: unknown[];
  block_sizes?: number[];
};
export type Outcome = { assignments: string[]; counts: Record<string, number> };

const MAX_CELLS = 100_000;

export const itemCount = ({ items, n }: Pick<Params, "items" | "n">): number => Math.max(items?.length ?? 0, n ?? 0);

/** ASG-1: the groups in their order. */
export function groupsOf({ groups }: Params): { names: string[]; ratios: number[] } {
  if (Array.isArray(groups)) return { names: groups, ratios: groups.map(() => 1) };
  const members = inKeyOrder(groups);
  return { names: members.map(([name]) => name), ratios: members.map(([, ratio]) => ratio) };
}

/** ASG-1: the positions of each stratum's items. */
export function strataOf(params: Params): number[][] {
  if (!params.strata) return [times(itemCount(params), (i) => i)];
  const byLabel = new Map<string, number[]>();
  for (const [position, label] of params.strata.map(canonicalText).entries()) {
    const stratum = byLabel.get(label) ?? [];
    stratum.push(position);
    byLabel.set(label, stratum);
  }
  return [...byLabel.values()];
}

/** Deals the groups of one stratum in permuted blocks (ASG-5). */
function dealBlocks(size: number, ratios: number[], blockSizes: number[], stream: Stream): number[] {
  const R = sum(ratios);
  const dealt: number[] = [];
  while (dealt.length < size) {
    const b = stream.among(blockSizes);
    const counts = ratios.map((ratio) => (ratio * b) / R);
    dealt.push(...deal(counts, Math.min(b, size - dealt.length), stream));
  }
  return dealt;
}

/** For each stratum, the groups of its items. */
function dealStrata(sizes: number[], ratios: number[], blockSizes: number[] | undefined, stream: Stream): number[][] {
  if (blockSizes) return sizes.map((size) => dealBlocks(size, ratios, blockSizes, stream));
  return apportion(sizes, ratios.map(BigInt), stream).map((counts, i) => deal(counts, at(sizes, i), stream));
}

/** ASG-6. `groups` gives each item's group as a position in `names`. */
export function outcomeOf(names: string[], groups: number[]): Outcome {
  const totals = names.map(() => 0);
  for (const group of groups) totals[group] = at(totals, group) + 1;
  return {
    assignments: groups.map((group) => at(names, group)),
    counts: Object.fromEntries(names.map((name, group) => [name, at(totals, group)])),
  };
}

/** Turns the groups that each stratum was dealt into the group of each item, in list order. */
export function inListOrder(strata: number[][], dealt: number[][]): number[] {
  const groups = times(sum(strata.map((stratum) => stratum.length)), () => 0);
  for (const [i, stratum] of strata.entries()) {
    for (const [j, position] of stratum.entries()) groups[position] = at(at(dealt, i), j);
  }
  return groups;
}

/** Whether the draw has blocks, but every stratum is shorter than the smallest of them. */
export function fillsNoBlock(params: Params): boolean {
  if (!params.block_sizes) return false;
  const smallest = least(params.block_sizes);
  return strataOf(params).every((stratum) => stratum.length < smallest);
}

/** Whether the order of the list changes who is likely to be with whom. DBT-2 calls such a draw affected. */
export function orderMatters(params: Params): boolean {
  if (params.block_sizes) return false;
  const { ratios } = groupsOf(params);
  const R = sum(ratios);
  const uneven = strataOf(params).filter(({ length }) => ratios.some((ratio) => (length * ratio) % R !== 0));
  const manyUnequalGroups = ratios.length >= 4 && new Set(ratios).size > 1;
  return uneven.length >= 3 || (uneven.length === 2 && manyUnequalGroups);
}

export const assign: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("assign", given),

  count: itemCount,

  checkRequirements(params) {
    const { items, n, strata, block_sizes = [] } = params;
    const { names, ratios } = groupsOf(params);
    const R = sum(ratios);
    requires((items === undefined) !== (n === undefined), "Exactly one of items and n is needed.");
    requires(new Set(names).size === names.length, "A group is named twice.");
    requires(!strata || strata.length === itemCount(params), "There is not one label in strata for each item.");
    for (const size of block_sizes) requires(size % R === 0, "A block size is not a multiple of the ratios' sum.");
    const cells = strataOf(params).length * names.length;
    demand(cells <= MAX_CELLS, "limit_exceeded", "The strata times the groups are more than 100,000.");
    return itemCount(params) + 8 * cells;
  },

  worstCase(params) {
    const spaces = groupsOf(params).names.map(space);
    return itemCount(params) * greatest(spaces) + sum(spaces) + 8 * spaces.length;
  },

  draw(params, stream) {
    const { names, ratios } = groupsOf(params);
    const strata = strataOf(params);
    const sizes = strata.map((stratum) => stratum.length);
    return outcomeOf(names, inListOrder(strata, dealStrata(sizes, ratios, params.block_sizes, stream)));
  },

  longEnough: (params, stated) => holdsAtLeast(stated.assignments, itemCount(params)),

  describe(params) {
    const entries = counted(itemCount(params), "entry", "entries");
    const parts = [`${entries} put into ${counted(groupsOf(params).names.length, "group")}`];
    if (params.strata) parts.push(`within ${counted(strataOf(params).length, "stratum", "strata")}`);
    if (params.block_sizes) parts.push("by permuted blocks");
    const sentence = `${parts.join(", ")}.`;
    return fillsNoBlock(params) ? `${sentence} ${NO_BLOCK_FILLED}` : sentence;
  },

  traits: (params) => ({
    entryLists: params.items ? [params.items] : [],
    weightLists: [groupsOf(params).ratios],
    oneOutcome: false,
    allChosen: false,
  }),
};
