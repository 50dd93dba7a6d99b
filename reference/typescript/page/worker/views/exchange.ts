// An `exchange` is shown as a `match` of gifts is.
import { asGifts } from "../../../src/operations/exchange.ts";
import { match } from "./match.ts";
import type { ViewOf } from "./view.ts";

export const exchange: ViewOf<"exchange"> = {
  entrants: (params, outcome) => match.entrants(asGifts(params), outcome, null),
  result: (params, outcome) => match.result(asGifts(params), outcome, null),
};
