// Makes series of deals, as an issuer would.
import { attemptAt, draw } from "./records.mjs";

export const deal = (params) => ({ operation: "deal", params });

/** One receipt for each step. A step may replace params, such as the list or the state, and may give a description. */
export function dealsOf(params, steps) {
  let state;
  return steps.map(({ description = "", ...replaced }, i) => {
    const receipt = draw(deal({ ...params, state, ...replaced }), { description, ...attemptAt("game/7", i + 1) });
    ({ state } = receipt.reveal.outcome);
    return receipt;
  });
}

/** So many steps, described as "week 1", "week 2" and so on. */
export const weeks = (length) => Array.from({ length }, (_, i) => ({ description: `week ${i + 1}` }));

export const dealtIn = (receipts) => receipts.flatMap(({ reveal }) => reveal.outcome.items);
