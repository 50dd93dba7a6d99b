// Values from a distribution: DRW-9.
import { clamp, saturate, sum, twoTo } from "../arithmetic.ts";
import { type Distribution, Sampler } from "../distributions.ts";
import { counted } from "../english.ts";
import { greatest, least, times } from "../lists.ts";
import { holdsAtLeast, type Operation, requires, withDefaults } from "./operation.ts";

type Params = Distribution & { n: number };
type Summary = { min: number; max: number; mean: number; sd: number };
type Outcome = { samples: number[]; summary: Summary };

/** A factor that keeps the sums below from overflowing or vanishing. */
function scaleFor(top: number): number {
  if (top > twoTo(400)) return twoTo(-600);
  if (top < twoTo(-400)) return twoTo(600);
  return 1;
}

function summarise(samples: number[]): Summary {
  const n = samples.length;
  const min = least(samples);
  const max = greatest(samples);
  const c = scaleFor(Math.max(Math.abs(min), Math.abs(max)));
  const m = clamp(sum(samples.map((x) => x * c)) / n, min * c, max * c);
  const squares = sum(samples.map((x) => (x * c - m) * (x * c - m)));
  const sd = n === 1 ? 0 : saturate(Math.sqrt(squares / (n - 1)) / c);
  return { min, max, mean: m / c, sd };
}

export function isCertain({ distribution, params }: Distribution): boolean {
  if (distribution === "bernoulli") return params.p === 0 || params.p === 1;
  if (distribution === "binomial") return params.p === 0 || params.p === 1 || params.trials === 0;
  return distribution === "poisson" && params.rate === 0;
}

export const sample: Operation<Params, Outcome> = {
  fill(given) {
    const filled = withDefaults<Params>("sample", given);
    return { ...filled, params: withDefaults(filled.distribution, filled.params) } as Params;
  },

  count: ({ n }) => n,

  checkRequirements({ distribution, params }) {
    if (distribution === "uniform" || distribution === "triangular") {
      requires(params.low < params.high, "low is not below high.");
    }
    if (distribution === "triangular") {
      requires(params.low <= params.mode && params.mode <= params.high, "mode is not between low and high.");
    }
    return 0;
  },

  worstCase: ({ n }) => 26 * n,

  draw(params, stream) {
    const sampler = new Sampler(stream);
    const samples = times(params.n, () => sampler.sample(params));
    return { samples, summary: summarise(samples) };
  },

  longEnough: ({ n }, stated) => holdsAtLeast(stated.samples, n),

  describe({ n, distribution, params }) {
    const settings = Object.entries(params).map(([name, value]) => `${name} ${value}`);
    return `${counted(n, "value")} from the ${distribution} distribution (${settings.join(", ")}).`;
  },

  traits: (params) => ({ entryLists: [], weightLists: [], oneOutcome: isCertain(params), allChosen: false }),
};
