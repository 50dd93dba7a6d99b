import { NO_ENTRANTS, numbered, type ViewOf } from "./view.ts";

export const sample: ViewOf<"sample"> = {
  entrants: () => NO_ENTRANTS,
  result: ({ n }, { samples }) => numbered(n === 1 ? "The value" : "The values", samples, true),
};
