// A `split` is shown as an `assign` is, once its `size` has been turned into groups.
import { withGroups } from "../../../src/operations/split.ts";
import { assign } from "./assign.ts";
import type { ViewOf } from "./view.ts";

export const split: ViewOf<"split"> = {
  describe: (params) => assign.describe(withGroups(params)),
  entrants: (params, outcome) => assign.entrants(withGroups(params), outcome),
  result: (params, outcome) => assign.result(withGroups(params), outcome),
};
