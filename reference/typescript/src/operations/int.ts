// Whole numbers from a range: DRW-5.
import { counted } from "../english.ts";
import { times } from "../lists.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";

type Params = { min: number | string; max: number | string; count: number };
type Outcome = { values: (number | string)[] };

const MAX_BOUND = 1n << 256n;

export const int: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("int", given),

  count: ({ count }) => count,

  checkRequirements({ min, max }) {
    requires(BigInt(min) <= BigInt(max), "min is above max.");
    requires(-MAX_BOUND <= BigInt(min) && BigInt(max) <= MAX_BOUND, "A bound is beyond 2^256.");
    return 0;
  },

  worstCase: ({ min, max, count }) => count * Math.max(space(String(min)), space(String(max))),

  draw({ min, max, count }, stream) {
    const lowest = BigInt(min);
    const span = BigInt(max) - lowest + 1n;
    const small = Number.isSafeInteger(Number(min)) && Number.isSafeInteger(Number(max));
    const write = small ? Number : String;
    return { values: times(count, () => write(lowest + stream.below(span))) };
  },

  longEnough: ({ count }, stated) => holdsAtLeast(stated.values, count),

  describe: ({ min, max, count }) => `${counted(count, "whole number")} from ${min} to ${max}.`,

  traits: ({ min, max }) => ({
    entryLists: [],
    weightLists: [],
    oneOutcome: BigInt(min) === BigInt(max),
    allChosen: false,
  }),
};
