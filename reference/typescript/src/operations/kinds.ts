// The kinds of field that do not depend on another: FLD-2 to FLD-4, with their rows of FLD-6 and FLD-7.
import * as schemas from "built:validators";
import { twoTo } from "../arithmetic.ts";
import { type Distribution, Sampler } from "../distributions.ts";
import { asUuid, canonical, hash, inKeyOrder, size } from "../encoding.ts";
import { fit } from "../errors.ts";
import { apportion } from "../everyday/apportion.ts";
import { deal } from "../everyday/deal.ts";
import { at, greatest, times } from "../lists.ts";
import { Stream } from "../stream.ts";
import { formatTime, isRealTime } from "../times.ts";
import { PartialSums, wholeRatios } from "../weights.ts";
import { requires, space, triesOfTrial } from "./operation.ts";
import { isCertain, sample } from "./sample.ts";
import { permute } from "./shuffle.ts";

export type Category = { one_of: string[] | Record<string, number>; exact: boolean };
export type NumberKind = Distribution & { min?: number; max?: number; decimals?: number };
type IntegerKind = { min: number; max: number; unique: boolean };
type DateKind = { from: string; to: string; unique: boolean };
type StringKind = { alphabet: string; length: number; unique: boolean };
type UuidKind = { uuid: true; unique: boolean };
export type SimpleKind = Category | NumberKind | IntegerKind | DateKind | StringKind | UuidKind;
export type Value = string | number;

/** The rules of one filled kind. */
type Rules = {
  /** Throws a refusal unless the kind is accepted for `n` records. Returns the number of tries of its trial. */
  check(n: number): number;
  width(): number;
  isFixed(): boolean;
  /** The values of `m` rows. */
  draw(m: number, stream: Stream): Value[];
};

const TRIAL_TRIES = 10_000;
const DAY = 86_400_000;

/** A category's values in order, and their weights as written (FLD-2). */
export function valuesOf({ one_of }: Category): { values: string[]; weights: number[] } {
  if (Array.isArray(one_of)) return { values: one_of, weights: one_of.map(() => 1) };
  const members = inKeyOrder(one_of);
  return { values: members.map(([value]) => value), weights: members.map(([, weight]) => weight) };
}

/** The values of a category that have a chance. */
export function liveValues(kind: Category): string[] {
  const { values, weights } = valuesOf(kind);
  return values.filter((_, i) => at(weights, i) > 0);
}

function categoryRules(kind: Category): Rules {
  const { values, weights } = valuesOf(kind);
  return {
    check() {
      requires(new Set(values).size === values.length, "A value of one_of is listed twice.");
      requires(liveValues(kind).length > 0, "one_of has no positive weight.");
      return 0;
    },
    width: () => greatest(values.map(space)),
    isFixed: () => liveValues(kind).length === 1,
    draw(m, stream) {
      const w = wholeRatios(weights);
      if (!kind.exact) {
        const sums = new PartialSums(w);
        return times(m, () => at(values, sums.pick(stream).position));
      }
      const order = permute(values.length, values.length, stream);
      const shuffledWeights = order.map((i) => at(w, i));
      const counts = at(apportion([m], shuffledWeights, stream), 0);
      return deal(counts, m, stream).map((place) => at(values, at(order, place)));
    },
  };
}

/** The first `m` places of the permutation of `N`. Only the places that were swapped are stored. */
function distinctPositions(N: bigint, m: number, stream: Stream): bigint[] {
  const moved = new Map<bigint, bigint>();
  return times(m, (row) => {
    const i = BigInt(row);
    const j = i + stream.below(N - i);
    const position = moved.get(j) ?? j;
    moved.set(j, moved.get(i) ?? i);
    return position;
  });
}

/** A kind whose `N` values have positions (FLD-3). `N` is asked for only once `requirements` has passed. */
type Positions = { requirements(): void; N(): bigint; width: number; valueAt(x: bigint): Value };

function positionRules(unique: boolean, { requirements, N, width, valueAt }: Positions): Rules {
  return {
    check(n) {
      requirements();
      requires(!unique || n <= N(), "A unique field has fewer possible values than there are records.");
      return 0;
    },
    width: () => width,
    isFixed: () => N() === 1n,
    draw(m, stream) {
      const count = N();
      const positions = unique ? distinctPositions(count, m, stream) : times(m, () => stream.below(count));
      return positions.map(valueAt);
    },
  };
}

const integers = ({ min, max }: IntegerKind): Positions => ({
  requirements() {
    requires(Number.isSafeInteger(min) && Number.isSafeInteger(max), "min and max must be integers below 2^53.");
    requires(min <= max, "min is above max.");
  },
  N: () => BigInt(max) - BigInt(min) + 1n,
  width: 26,
  valueAt: (x) => Number(BigInt(min) + x),
});

function dates({ from, to }: DateKind): Positions {
  const midnight = (date: string) => `${date}T00:00:00.000Z`;
  const first = Date.parse(midnight(from));
  return {
    requirements() {
      requires(isRealTime(midnight(from)) && isRealTime(midnight(to)), "A date is not a real one.");
      requires(from <= to, "from is after to.");
    },
    N: () => BigInt((Date.parse(midnight(to)) - first) / DAY + 1),
    width: 13,
    valueAt: (x) => formatTime(first + Number(x) * DAY).slice(0, 10),
  };
}

function strings({ alphabet, length }: StringKind): Positions {
  const digits = [...alphabet];
  const base = BigInt(digits.length);
  return {
    requirements: () => requires(new Set(digits).size === digits.length, "alphabet has a character twice."),
    N: () => base ** BigInt(length),
    width: space("") + length * (greatest(digits.map(size)) - size("")),
    valueAt(x) {
      const lowestFirst: string[] = [];
      for (let rest = x; lowestFirst.length < length; rest /= base) lowestFirst.push(at(digits, Number(rest % base)));
      return lowestFirst.reverse().join("");
    },
  };
}

const UUIDS: Positions = {
  requirements() {
    // The schema says all that this kind requires.
  },
  N: () => 1n << 122n,
  width: 39,
  valueAt(x) {
    const free = x.toString(2).padStart(122, "0");
    const bits = `${free.slice(0, 48)}0100${free.slice(48, 60)}10${free.slice(60)}`;
    return asUuid(BigInt(`0b${bits}`).toString(16).padStart(32, "0"));
  },
};

/** Rounds half up, in binary64 (FLD-4). */
function rounded(x: number, decimals: number): number {
  const s = Number(`1e${decimals}`);
  const y = x * s;
  if (Math.abs(y) >= twoTo(52)) return x;
  const f = Math.floor(y);
  return y - f >= 0.5 ? (f + 1) / s : f / s;
}

function numberRules(kind: NumberKind): Rules {
  const { distribution, params, min = -Infinity, max = Infinity, decimals } = kind;
  /** One try gives its value, or null if that is out of bounds. */
  function tryOnce(sampler: Sampler): number | null {
    const drawn = sampler.sample(kind);
    const x = decimals === undefined ? drawn : rounded(drawn, decimals);
    return min <= x && x <= max ? x : null;
  }
  return {
    check() {
      fit(schemas.drawSpec, { operation: "sample", params: { distribution, params } }, "invalid_argument");
      sample.checkRequirements({ ...kind, n: 1 });
      requires(min <= max, "min is above max.");
      if (kind.min === undefined && kind.max === undefined) return 0;
      const sampler = new Sampler(new Stream(hash("records-trial", canonical(kind))));
      return triesOfTrial(TRIAL_TRIES, () => tryOnce(sampler) !== null, "Too few values fall between min and max.");
    },
    width: () => 26,
    isFixed: () => min === max || isCertain(kind),
    draw(m, stream) {
      const sampler = new Sampler(stream);
      const values: number[] = [];
      while (values.length < m) {
        const x = tryOnce(sampler);
        if (x !== null) values.push(x);
      }
      return values;
    },
  };
}

export function rulesOf(kind: SimpleKind): Rules {
  if ("one_of" in kind) return categoryRules(kind);
  if ("distribution" in kind) return numberRules(kind);
  if ("from" in kind) return positionRules(kind.unique, dates(kind));
  if ("alphabet" in kind) return positionRules(kind.unique, strings(kind));
  if ("uuid" in kind) return positionRules(kind.unique, UUIDS);
  return positionRules(kind.unique, integers(kind));
}
