// Records whose attributes follow given weights: DRW-10 and DRW-11.
// Objects are made by Object.fromEntries, which keeps `__proto__` an ordinary key (ENC-3) where assignment would not.
import { chi2Tail, saturate, sum } from "../arithmetic.ts";
import { inKeyOrder } from "../encoding.ts";
import { counted } from "../english.ts";
import { at, greatest, times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { Weights } from "../weights.ts";
import { holdsAtLeast, type Operation, requires, space, withDefaults } from "./operation.ts";

type Params = { attributes: Record<string, Record<string, number>>; n: number };
type Conformance = {
  target: Record<string, number>;
  counts: Record<string, number>;
  chi_squared: number;
  df: number;
  p_value: number;
  note?: "n_too_small";
};
type Outcome = { records: Record<string, string>[]; conformance: Record<string, Conformance> };

/** One attribute, with a tally of the values picked so far. */
class Column {
  private readonly values: string[];
  private readonly weights: number[];
  private readonly counts: number[];
  private readonly pool: Weights;

  constructor(
    readonly name: string,
    weightByValue: Record<string, number>,
  ) {
    const members = inKeyOrder(weightByValue);
    this.values = members.map(([value]) => value);
    this.weights = members.map(([, weight]) => weight);
    this.counts = members.map(() => 0);
    this.pool = new Weights(this.weights);
  }

  pick(stream: Stream): string {
    const position = this.pool.pick(stream);
    this.counts[position] = at(this.counts, position) + 1;
    return at(this.values, position);
  }

  /** DRW-11, after `n` picks. */
  conformance(n: number): Conformance {
    const largest = greatest(this.weights);
    const shares = this.weights.map((weight) => weight / largest);
    const total = sum(shares);
    const targets = shares.map((share) => share / total);
    const cells = targets
      .map((target, i) => ({ target, e: n * target, count: at(this.counts, i) }))
      .filter(({ target }) => target > 0);
    const chiSquared = saturate(sum(cells.map(({ e, count }) => ((count - e) * (count - e)) / e)));
    const block: Conformance = {
      target: this.byValue(targets),
      counts: this.byValue(this.counts),
      chi_squared: chiSquared,
      df: cells.length - 1,
      p_value: chi2Tail(chiSquared, cells.length - 1),
    };
    if (cells.some(({ e }) => e < 5)) block.note = "n_too_small";
    return block;
  }

  private byValue(numbers: number[]): Record<string, number> {
    return Object.fromEntries(this.values.map((value, i) => [value, at(numbers, i)]));
  }
}

const weightLists = ({ attributes }: Params): number[][] => Object.values(attributes).map(Object.values);
const positives = (weights: number[]): number => weights.filter((weight) => weight > 0).length;

export const constrained: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("constrained", given),

  count: ({ attributes, n }) => n * Object.keys(attributes).length,

  checkRequirements(params) {
    for (const weights of weightLists(params)) requires(positives(weights) > 0, "An attribute has no positive weight.");
    return 0;
  },

  worstCase({ attributes, n }) {
    // A member takes the space of its name and its value, which covers its colon and its comma or closing brace.
    let record = 2;
    let valueCount = 0;
    for (const [name, weightByValue] of Object.entries(attributes)) {
      const values = Object.keys(weightByValue);
      record += space(name) + greatest(values.map(space));
      valueCount += values.length;
    }
    return n * record + 2 * space(attributes) + 33 * valueCount;
  },

  draw({ attributes, n }, stream) {
    const columns = inKeyOrder(attributes).map(([name, weightByValue]) => new Column(name, weightByValue));
    const records = times(n, () => Object.fromEntries(columns.map((column) => [column.name, column.pick(stream)])));
    const conformance = Object.fromEntries(columns.map((column) => [column.name, column.conformance(n)]));
    return { records, conformance };
  },

  longEnough: ({ n }, stated) => holdsAtLeast(stated.records, n),

  describe: ({ attributes, n }) =>
    `${counted(n, "record")} of ${counted(Object.keys(attributes).length, "attribute")}.`,

  traits: (params) => ({
    entryLists: Object.values(params.attributes).map(Object.keys),
    weightLists: weightLists(params),
    oneOutcome: weightLists(params).every((weights) => positives(weights) === 1),
    allChosen: false,
  }),
};
