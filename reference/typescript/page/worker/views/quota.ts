import { possibleValues } from "./attributes.ts";
import { numbered, type ViewOf } from "./view.ts";

export const quota: ViewOf<"quota"> = {
  entrants: ({ attributes }, outcome) => possibleValues(attributes, (name, value) => outcome?.counts[name]?.[value]),
  result: ({ n }, { records }) => numbered(n === 1 ? "The record" : "The records", records),
};
