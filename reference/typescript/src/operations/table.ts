// Every operation, by its name in a draw spec.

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

export const OPERATIONS = {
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
