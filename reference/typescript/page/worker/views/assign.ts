import { sum } from "../../../src/arithmetic.ts";
import type { ParamsOf } from "../../../src/draw-spec.ts";
import { counted, grouped } from "../../../src/english.ts";
import { asText } from "../../../src/likeness.ts";
import { at, times } from "../../../src/lists.ts";
import { groupsOf } from "../../../src/operations/assign.ts";
import type { Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { entryRows } from "./entries.ts";
import { oneCell, sentenceRow, tableOf, type ViewOf } from "./view.ts";

type Params = ParamsOf<"assign">;

const MEMBERS_IN_A_ROW = 30;

const sizeOf = ({ items, n = 0 }: Params): number => items?.length ?? n;

/** Without `items`, the entries are the numbers from 1. */
function entryRowsOf({ items }: Params): (position: number) => Row {
  return items ? entryRows(items) : (i) => ({ label: "", cells: [{ text: `${i + 1}` }] });
}

function ruleRows(params: Params): Row[] {
  const { names, ratios } = groupsOf(params);
  const parts = grouped(sum(ratios));
  const group = entryRows(names);
  const rows = ratios.map((ratio, i): Row => ({ ...group(i), label: "", fate: `${grouped(ratio)} in ${parts}` }));
  if (params.strata)
    rows.push(sentenceRow("Entries with the same label, shown in quotes, are shared out by themselves."));
  if (params.block_sizes) {
    const sizes = [...new Set(params.block_sizes)].map(grouped).join(" or ");
    rows.push(
      sentenceRow(`The list is filled in order, in blocks of ${sizes}. Shares are exact only after a whole block.`),
    );
  }
  return rows;
}

/** A large group takes several rows. */
function groupRows(params: Params, name: string, members: number[]): Row[] {
  const entry = entryRowsOf(params);
  const rowCount = Math.max(1, Math.ceil(members.length / MEMBERS_IN_A_ROW));
  return times(rowCount, (i) => {
    const part = members.slice(i * MEMBERS_IN_A_ROW, (i + 1) * MEMBERS_IN_A_ROW);
    const lead = i === 0 ? "has" : "also has";
    return {
      label: "",
      cells: [{ text: name }],
      gets: part.map((position, j) =>
        oneCell(params.items ? params.items[position] : position + 1, j === 0 ? lead : undefined),
      ),
      fate: i === 0 ? counted(members.length, "entry", "entries") : undefined,
      showUnseen: part.some((position) => entry(position).showUnseen),
    };
  });
}

export const assign: ViewOf<"assign"> = {
  describe(params) {
    const groups = counted(groupsOf(params).names.length, "group");
    const sentence = `${counted(sizeOf(params), "entry", "entries")} put into ${groups}`;
    return params.strata ? `${sentence}, label by label.` : `${sentence}.`;
  },

  entrants(params, outcome) {
    const entry = entryRowsOf(params);
    const row = (i: number): Row => ({
      ...entry(i),
      quote: params.strata && asText(params.strata[i]),
      gets: outcome ? [{ lead: "is in", text: at(outcome.assignments, i) }] : [],
    });
    const entries = { title: "The list", compact: false, length: sizeOf(params), row };
    return {
      entries,
      rules: tableOf("The groups and their shares", ruleRows(params)),
      search: searchIn(entries),
      prompt: outcome ? { question: "Which group are you in?", placeholder: "Your name or number" } : undefined,
    };
  },

  result(params, { assignments }) {
    const members = new Map(groupsOf(params).names.map((name): [string, number[]] => [name, []]));
    for (const [position, name] of assignments.entries()) members.get(name)?.push(position);
    return tableOf(
      "The groups",
      [...members].flatMap(([name, positions]) => groupRows(params, name, positions)),
    );
  },
};
