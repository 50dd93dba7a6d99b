import { possibleValues } from "./attributes.ts";
import { numbered, type ViewOf } from "./view.ts";

export const constrained: ViewOf<"constrained"> = {
  entrants: ({ attributes }, outcome) =>
    possibleValues(attributes, (name, value) => outcome?.conformance[name]?.counts[value]),
  result: ({ n }, { records }) => numbered(n === 1 ? "The record" : "The records", records),
};
