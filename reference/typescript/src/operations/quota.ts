// Records whose values come in set proportions: QUO-1 and QUO-2.
import { inKeyOrder } from "../encoding.ts";
import { apportion } from "../everyday/apportion.ts";
import { deal } from "../everyday/deal.ts";
import { at, times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { exactWeights } from "../weights.ts";
import { constrained } from "./constrained.ts";
import { type Operation, withDefaults } from "./operation.ts";

type Params = ReturnType<typeof constrained.fill>;
type Outcome = { records: Record<string, string>[]; counts: Record<string, Record<string, number>> };
type Column = { values: string[]; counts: Record<string, number> };

/** One attribute: its value in each record, and the count of each value. */
function drawColumn(weightByValue: Record<string, number>, n: number, stream: Stream): Column {
  const members = inKeyOrder(weightByValue);
  const names = members.map(([value]) => value);
  const weights = exactWeights(members.map(([, weight]) => weight));
  const counts = at(apportion([n], weights, stream), 0);
  return {
    values: deal(counts, n, stream).map((position) => at(names, position)),
    counts: Object.fromEntries(names.map((value, i) => [value, at(counts, i)])),
  };
}

export const quota: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("quota", given),
  count: constrained.count,
  checkRequirements: constrained.checkRequirements,
  worstCase: constrained.worstCase,

  draw({ attributes, n }, stream) {
    const columns = inKeyOrder(attributes).map(([name, weights]) => ({ name, ...drawColumn(weights, n, stream) }));
    return {
      records: times(n, (i) => Object.fromEntries(columns.map(({ name, values }) => [name, at(values, i)]))),
      counts: Object.fromEntries(columns.map(({ name, counts }) => [name, counts])),
    };
  },

  longEnough: constrained.longEnough,
  describe: (params) => `${constrained.describe(params)} Each value gets its share of them, rounded up or down.`,
  traits: constrained.traits,
};
