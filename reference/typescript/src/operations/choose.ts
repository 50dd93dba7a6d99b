// Winners and alternates from a list: DRW-7 and DRW-8.
import { allEqual } from "../encoding.ts";
import { counted } from "../english.ts";
import { greatest, times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { Weights } from "../weights.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";
import { permute } from "./shuffle.ts";

type Params = { items: unknown[]; k: number; weights?: number[]; replacement: boolean; alternates: number };
type Outcome = { items: unknown[]; indices: number[]; alternates?: unknown[]; alternate_indices?: number[] };

/** The items that have a chance. */
const liveItems = ({ items, weights }: Params): unknown[] => items.filter((_, i) => weights?.[i] !== 0);

function pickPositions({ items, k, alternates, weights, replacement }: Params, stream: Stream): number[] {
  const picks = k + alternates;
  if (weights) {
    const pool = new Weights(weights);
    return times(picks, () => (replacement ? pool.pick(stream) : pool.take(stream)));
  }
  if (replacement) return times(picks, () => stream.position(items.length));
  return permute(items.length, picks, stream);
}

export const choose: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("choose", given),

  count: ({ items, k, alternates }) => Math.max(items.length, k + alternates),

  checkRequirements(params) {
    const { items, weights, k, alternates, replacement } = params;
    requires(!weights || weights.length === items.length, "There is not one weight for each item.");
    const needed = replacement ? 1 : k + alternates;
    requires(liveItems(params).length >= needed, "Too few items can be picked.");
    return 0;
  },

  worstCase({ items, k, alternates, replacement }) {
    const picks = k + alternates;
    const repeated = picks * greatest(items.map(space));
    if (replacement) return 7 * picks + repeated;
    return 7 * picks + Math.min(repeated, space(items));
  },

  draw(params, stream) {
    const named = (positions: number[]) => positions.map((i) => params.items[i]);
    const positions = pickPositions(params, stream);
    const indices = positions.slice(0, params.k);
    const winners = { items: named(indices), indices };
    if (params.alternates === 0) return winners;
    const rest = positions.slice(params.k);
    return { ...winners, alternates: named(rest), alternate_indices: rest };
  },

  longEnough({ k, alternates }, stated) {
    return holdsAtLeast(stated.indices, k) && holdsAtLeast(stated.alternate_indices ?? [], alternates);
  },

  describe({ items, k, alternates, replacement }) {
    const extra = alternates > 0 ? ` and ${counted(alternates, "alternate")}` : "";
    const sentence = `${counted(k, "pick")}${extra} from ${counted(items.length, "entry", "entries")}.`;
    return replacement ? `${sentence} An entry can be picked more than once.` : sentence;
  },

  traits(params) {
    const live = liveItems(params);
    return {
      entryLists: [params.items],
      weightLists: params.weights ? [params.weights] : [],
      oneOutcome: allEqual(live),
      allChosen: !params.replacement && params.k === live.length,
    };
  },
};
