// The attributes of `constrained` and `quota`, as a list of every value that each can take.
import { inKeyOrder } from "../../../src/encoding.ts";
import { counted } from "../../../src/english.ts";
import type { Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { entryRows } from "./entries.ts";
import { type Entrants, tableOf } from "./view.ts";

type Attributes = Record<string, Record<string, number>>;

/** `countOf` gives nothing before the draw. */
export function possibleValues(
  attributes: Attributes,
  countOf: (name: string, value: string) => number | undefined,
): Entrants {
  const rows = inKeyOrder(attributes).flatMap(([name, weightByValue]) => {
    const values = Object.keys(weightByValue);
    const entry = entryRows(values, Object.values(weightByValue));
    return values.map((text, i): Row => {
      const count = countOf(name, text);
      const fate = count === undefined ? undefined : `drawn ${counted(count, "time")}`;
      return { ...entry(i), label: "", cells: [{ name, text }], fate };
    });
  });
  const entries = tableOf("The possible values", rows);
  return { entries, search: searchIn(entries), prompt: { question: "Look up a value", placeholder: "A value" } };
}
