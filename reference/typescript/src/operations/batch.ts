// Many draws under one commitment: BAT-1 to BAT-5.
import { sum } from "../arithmetic.ts";
import { acceptWithWork, MAX_SIZE, operationOf, type Spec } from "../draw-spec.ts";
import { bigEndian, hash, size, unhex } from "../encoding.ts";
import { counted, grouped } from "../english.ts";
import { demand } from "../errors.ts";
import { isObject, type JsonObject } from "../json.ts";
import { times } from "../lists.ts";
import { Stream } from "../stream.ts";
import { holdsAtLeast, type Operation, requires, space, TRIAL_SUCCESSES } from "./operation.ts";

type GivenPart = { name: string; draw_spec: JsonObject; repeat?: number };
export type Part = { name: string; draw_spec: Spec; repeat: number };
type Params = { parts: Part[] };
type Outcome = { parts: { name: string; outcomes: JsonObject[] }[] };

const MAX_REPEATS = 1_000_000;
const MAX_WORK = 2_000_000;
const MAX_WORST_CASE = 8_388_608;

const repeatsOf = (parts: { repeat?: number }[]): number => sum(parts.map(({ repeat = 1 }) => repeat));

/** Takes steps 1 to 3 of BAT-1, and gives the filled parts. */
function acceptParts(parts: GivenPart[]): Part[] {
  demand(repeatsOf(parts) <= MAX_REPEATS, "limit_exceeded", "The parts are repeated more than 1,000,000 times in all.");
  requires(new Set(parts.map(({ name }) => name)).size === parts.length, "Two parts have the same name.");
  requires(!parts.some(({ draw_spec }) => draw_spec.operation === "batch"), "A part cannot be a batch.");
  requires(!parts.some(({ draw_spec }) => draw_spec.operation === "deal"), "A part cannot be a deal.");
  let totalSize = 0;
  let totalWork = 0;
  return parts.map(({ name, draw_spec, repeat = 1 }) => {
    const { spec, work } = acceptWithWork(draw_spec);
    totalSize += repeat * size(draw_spec);
    totalWork += (1 + Math.floor(repeat / TRIAL_SUCCESSES)) * work;
    demand(totalSize <= MAX_SIZE, "limit_exceeded", "The parts, with their repeats, are larger than 64 MiB.");
    demand(totalWork <= MAX_WORK, "limit_exceeded", "The parts, with their repeats, are too much work.");
    return { name, draw_spec: spec, repeat };
  });
}

function holdsAllOutcomes({ draw_spec: spec, repeat }: Part, stated: unknown): boolean {
  if (!isObject(stated) || !holdsAtLeast(stated.outcomes, repeat)) return false;
  return stated.outcomes.every((outcome) => isObject(outcome) && operationOf(spec).longEnough(spec.params, outcome));
}

export const batch: Operation<Params, Outcome> = {
  // A part can be filled only once it has been accepted, so this step also refuses.
  fill: (given) => ({ parts: acceptParts(given.parts as GivenPart[]) }),

  count: ({ parts }) => repeatsOf(parts),

  // `fill` has taken the other steps of BAT-1. No batch is a part of another, so none has work.
  checkRequirements(params) {
    demand(batch.worstCase(params) <= MAX_WORST_CASE, "limit_exceeded", "The outcome could be larger than 8 MiB.");
    return 0;
  },

  worstCase({ parts }) {
    const worstCases = parts.map(
      ({ name, draw_spec: spec, repeat }) => space(name) + repeat * (32 + operationOf(spec).worstCase(spec.params)),
    );
    return sum(worstCases);
  },

  draw({ parts }, stream) {
    const seed = unhex(stream.seed);
    const streamOf = (p: number, r: number) => new Stream(hash("batch", seed, bigEndian(p, 4), bigEndian(r, 4)));
    return {
      parts: parts.map(({ name, draw_spec: spec, repeat }, p) => ({
        name,
        outcomes: times(repeat, (r) => operationOf(spec).draw(spec.params, streamOf(p, r))),
      })),
    };
  },

  longEnough: ({ parts }, { parts: stated }) =>
    Array.isArray(stated) && parts.every((part, p) => holdsAllOutcomes(part, stated[p])),

  describe({ parts }) {
    const draws = repeatsOf(parts);
    if (draws === parts.length) return `A batch of ${counted(draws, "draw")}.`;
    return `A batch of ${grouped(draws)} draws, in ${counted(parts.length, "part")}.`;
  },

  traits({ parts }) {
    const traits = parts.map(({ draw_spec: spec }) => operationOf(spec).traits(spec.params));
    return {
      entryLists: traits.flatMap(({ entryLists }) => entryLists),
      weightLists: traits.flatMap(({ weightLists }) => weightLists),
      oneOutcome: traits.some(({ oneOutcome }) => oneOutcome),
      allChosen: traits.some(({ allChosen }) => allChosen),
    };
  },
};
