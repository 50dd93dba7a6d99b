// The view of each operation.
import type { OperationName, Spec } from "../../../src/draw-spec.ts";
import type { JsonObject } from "../../../src/json.ts";
import { describeDraw } from "../../../src/summary.ts";
import { assign } from "./assign.ts";
import { batch } from "./batch.ts";
import { bytes } from "./bytes.ts";
import { choose } from "./choose.ts";
import { constrained } from "./constrained.ts";
import { deal } from "./deal.ts";
import { dice } from "./dice.ts";
import { exchange } from "./exchange.ts";
import { int } from "./int.ts";
import { lottery } from "./lottery.ts";
import { match } from "./match.ts";
import { quota } from "./quota.ts";
import { records } from "./records.ts";
import { sample } from "./sample.ts";
import { shuffle } from "./shuffle.ts";
import { split } from "./split.ts";
import type { View, ViewOf } from "./view.ts";

const VIEWS: { [Name in OperationName]: ViewOf<Name> } = {
  bytes,
  int,
  shuffle,
  choose,
  sample,
  constrained,
  dice,
  lottery,
  assign,
  quota,
  match,
  split,
  batch,
  records,
  exchange,
  deal,
};

/** The view takes this spec's params, and the outcome of a valid receipt. */
export const viewOf = ({ operation }: Spec): View<unknown, JsonObject> => VIEWS[operation];

export const whatIsDrawn = (spec: Spec): string => viewOf(spec).describe?.(spec.params) ?? describeDraw(spec);
