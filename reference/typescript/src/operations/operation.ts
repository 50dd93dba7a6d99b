// What every operation must supply. Nothing here is optional, so a new operation cannot fall into a default.
import { defaults } from "built:validators";
import { size } from "../encoding.ts";
import { demand, EntropyError } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import type { Stream } from "../stream.ts";

/** What the warnings need to know about a draw. This is the operation's row of VRD-3. */
export type Traits = {
  entryLists: unknown[][];
  weightLists: number[][];
  oneOutcome: boolean;
  /** Every entry that has a chance is a winner. The caller drops this where `oneOutcome` holds. */
  allChosen: boolean;
};

/** DRW-1 calls `fill`, `count`, `checkRequirements` and `worstCase`, in that order. The rest get accepted params. */
export interface Operation<Params, Outcome extends JsonObject> {
  /** Fills in the defaults of params that fit the schema (DRW-2). */
  fill(given: JsonObject): Params;
  /** The greatest of the numbers that LIM-2 bounds. */
  count(params: Params): number;
  /** Throws a refusal if the params break a rule of the operation (step 4 of DRW-1). Returns the work of BAT-3. */
  checkRequirements(params: Params): number;
  /** An upper bound on the size of the outcome, in bytes (LIM-3). */
  worstCase(params: Params): number;
  draw(params: Params, stream: Stream): Outcome;
  /** False if a stated outcome is too short to be right on any seed, which saves making the draw (VER-7). */
  longEnough(params: Params, stated: JsonObject): boolean;
  /** What is drawn, in whole sentences that quote no free text from the params (VER-9). */
  describe(params: Params): string;
  traits(params: Params): Traits;
}

/** Adds the defaults that draw-spec.json has under this name to the given members. */
export function withDefaults<Filled>(definition: string, given: JsonObject): Filled {
  return { ...defaults[definition], ...given } as Filled;
}

export function requires(holds: boolean, message: string): asserts holds {
  demand(holds, "invalid_argument", message, "params");
}

/** The bytes that a value takes in a list, with its comma. LIM-3 calls this `s`. */
export const space = (value: unknown): number => size(value) + 1;

export const holdsAtLeast = (list: unknown, length: number): list is unknown[] =>
  Array.isArray(list) && list.length >= length;

/** A trial ends at this many successes, so it takes about as long as this many draws. */
export const TRIAL_SUCCESSES = 20;

/** Gives the number of tries up to the 20th that succeeds, or refuses the spec if that is more than `most`. */
export function triesOfTrial(most: number, succeeds: () => boolean, refusal: string): number {
  let successes = 0;
  for (let tries = 1; tries <= most; tries++) {
    if (succeeds() && ++successes === TRIAL_SUCCESSES) return tries;
  }
  throw new EntropyError("limit_exceeded", refusal);
}
