// Items put into groups: ASG-1 and ASG-4 to ASG-7.
import { sum } from "../arithmetic.ts";
import { canonicalText, inKeyOrder } from "../encoding.ts";
import { counted } from "../english.ts";
import { demand } from "../errors.ts";
import { apportion } from "../everyday/apportion.ts";
import { deal } from "../everyday/deal.ts";
import { at, greatest, times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";

type Params = {
  items?: unknown[];
  n?: number;
  groups: string[] | Record<string, number>;
  strata?: unknown[];
  block_sizes?: number[];
};
type Outcome = { assignments: string[]; counts: Record<string, number> };

const MAX_CELLS = 100_000;

const itemCount = ({ items, n }: Params): number => Math.max(items?.length ?? 0, n ?? 0);

/** ASG-1: the groups in their order. */
export function groupsOf({ groups }: Params): { names: string[]; ratios: number[] } {
  if (Array.isArray(groups)) return { names: groups, ratios: groups.map(() => 1) };
  const members = inKeyOrder(groups);
  return { names: members.map(([name]) => name), ratios: members.map(([, ratio]) => ratio) };
}

/** ASG-1: the positions of each stratum's items. */
function strataOf(params: Params): number[][] {
  if (!params.strata) return [times(itemCount(params), (i) => i)];
  const byLabel = new Map<string, number[]>();
  for (const [position, label] of params.strata.map(canonicalText).entries()) {
    const stratum = byLabel.get(label) ?? [];
    stratum.push(position);
    byLabel.set(label, stratum);
  }
  return [...byLabel.values()];
}

/** ASG-5, for one stratum. */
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
  },

  worstCase(params) {
    const spaces = groupsOf(params).names.map(space);
    return itemCount(params) * greatest(spaces) + sum(spaces) + 8 * spaces.length;
  },

  draw(params, stream) {
    const { names, ratios } = groupsOf(params);
    const strata = strataOf(params);
    const sizes = strata.map((stratum) => stratum.length);
    const assignments = times(itemCount(params), () => "");
    const totals = names.map(() => 0);
    for (const [i, dealt] of dealStrata(sizes, ratios, params.block_sizes, stream).entries()) {
      for (const [j, position] of at(strata, i).entries()) {
        const group = at(dealt, j);
        assignments[position] = at(names, group);
        totals[group] = at(totals, group) + 1;
      }
    }
    return { assignments, counts: Object.fromEntries(names.map((name, group) => [name, at(totals, group)])) };
  },

  longEnough: (params, stated) => holdsAtLeast(stated.assignments, itemCount(params)),

  describe(params) {
    const entries = counted(itemCount(params), "entry", "entries");
    const parts = [`${entries} put into ${counted(groupsOf(params).names.length, "group")}`];
    if (params.strata) parts.push(`within ${counted(strataOf(params).length, "stratum", "strata")}`);
    if (params.block_sizes) parts.push("by permuted blocks");
    return `${parts.join(", ")}.`;
  },

  traits: (params) => ({
    entryLists: params.items ? [params.items] : [],
    weightLists: [groupsOf(params).ratios],
    oneOutcome: false,
    allChosen: false,
  }),
};
