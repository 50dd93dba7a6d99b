// Distinct numbers from a range: LOT-1 to LOT-4.
import { counted } from "../english.ts";
import { at, exactSum, times } from "../lists.ts";
import { exactWeights, PartialSums } from "../weights.ts";
import { holdsAtLeast, type Operation, requires, withDefaults } from "./operation.ts";

type WrittenRun = [length: number, weight: number];
type Params = { min: number; max: number; k: number; alternates: number; weights?: WrittenRun[]; root?: string };
type Outcome = { numbers: number[]; alternates: number[] };
/** `weight` is exact. */
export type Run = { first: number; length: number; weight: bigint };

const MAX_RANGE = 1n << 53n;

const writtenRuns = ({ min, max, weights }: Params): WrittenRun[] => weights ?? [[max - min + 1, 1]];
const weightsOf = (params: Params): number[] => writtenRuns(params).map(([, weight]) => weight);

function liveNumbers(params: Params): number {
  const live = writtenRuns(params).filter(([, weight]) => weight > 0);
  return live.reduce((total, [length]) => total + length, 0);
}

/** Splits the range of an accepted lottery into runs of numbers that have one weight (LOT-1). */
export function runsOf(params: Params): Run[] {
  const exact = exactWeights(weightsOf(params));
  const runs: Run[] = [];
  let first = params.min;
  for (const [i, [length]] of writtenRuns(params).entries()) {
    runs.push({ first, length, weight: at(exact, i) });
    first += length;
  }
  return runs;
}

export const chancesIn = ({ length, weight }: Run): bigint => BigInt(length) * weight;

export const lottery: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("lottery", given),

  count: ({ k, alternates, weights }) => Math.max(k + alternates, weights?.length ?? 1),

  checkRequirements(params) {
    const { min, max, k, alternates } = params;
    const size = BigInt(max) - BigInt(min) + 1n;
    requires(min <= max, "min is above max.");
    requires(size <= MAX_RANGE, "The range has more than 2^53 numbers.");
    const covered = exactSum(writtenRuns(params).map(([length]) => BigInt(length)));
    requires(covered === size, "The runs of weights do not add up to the size of the range.");
    requires(k + alternates <= liveNumbers(params), "Too few numbers can be picked.");
    return 0;
  },

  worstCase: ({ k, alternates }) => 18 * (k + alternates),

  draw(params, stream) {
    const runs = runsOf(params);
    const sums = new PartialSums(runs.map(chancesIn));
    const taken = runs.map(() => 0);
    // This is a partial shuffle of each run. `moved` records which number now stands where another one started.
    const moved = new Map<number, number>();
    const picks = times(params.k + params.alternates, () => {
      const { position, rest } = sums.pick(stream);
      const { first, weight } = at(runs, position);
      const front = first + at(taken, position);
      const place = front + Number(rest / weight);
      const pick = moved.get(place) ?? place;
      moved.set(place, moved.get(front) ?? front);
      taken[position] = at(taken, position) + 1;
      sums.subtract(position, weight);
      return pick;
    });
    return { numbers: picks.slice(0, params.k), alternates: picks.slice(params.k) };
  },

  longEnough: ({ k, alternates }, stated) =>
    holdsAtLeast(stated.numbers, k) && holdsAtLeast(stated.alternates, alternates),

  describe({ min, max, k, alternates, root }) {
    const extra = alternates > 0 ? ` and ${counted(alternates, "alternate")}` : "";
    const sentence = `${counted(k, "number")}${extra} from ${min} to ${max}, with no repeats.`;
    return root ? `${sentence} The numbers stand for a sealed list, which is not shown.` : sentence;
  },

  traits(params) {
    const live = liveNumbers(params);
    return { entryLists: [], weightLists: [weightsOf(params)], oneOutcome: live === 1, allChosen: params.k === live };
  },
};
