// Who got whom may be meant as a surprise, so every pair is a spoiler.
import type { OutcomeOf, ParamsOf } from "../../../src/draw-spec.ts";
import { canonicalText } from "../../../src/encoding.ts";
import type { Cell, Row } from "../../protocol.ts";
import { searchIn } from "../search.ts";
import { apartRow, entryRows } from "./entries.ts";
import { oneCell, tableOf, type ViewOf } from "./view.ts";

type Params = ParamsOf<"match">;

const LEFT_OVER: Cell = { lead: "has no partner" };

const linkWords = ({ mode }: Params): string => (mode === "pairs" ? "is with" : "gives to");

function ruleRows({ mode, apart = [], forbid = [] }: Params): Row[] {
  const lead = mode === "pairs" ? "cannot be with" : "cannot give to";
  const pairs = forbid.map(([from, to]): Row => ({ label: "", cells: [oneCell(from)], gets: [oneCell(to, lead)] }));
  return [...apart.map(apartRow), ...pairs];
}

/** Maps the canonical text of each item to the cell that names its partner. */
function partners(params: Params, { pairs }: OutcomeOf<"match">): Map<string, Cell> {
  const links = params.mode === "pairs" ? [...pairs, ...pairs.map(([from, to]) => [to, from])] : pairs;
  return new Map(links.map(([from, to]) => [canonicalText(from), oneCell(to, linkWords(params))]));
}

export const match: ViewOf<"match"> = {
  entrants(params, outcome) {
    const { items } = params;
    const entry = entryRows(items);
    const entries = { title: "The list", compact: false, length: items.length, row: entry };
    const rows = ruleRows(params);
    const rules = rows.length > 0 ? tableOf("Matches that are ruled out", rows) : undefined;
    if (!outcome) return { entries, rules, search: searchIn(entries) };
    const partnerOf = partners(params, outcome);
    const row = (i: number): Row => {
      const partner = partnerOf.get(canonicalText(items[i])) ?? LEFT_OVER;
      return { ...entry(i), gets: [partner], spoiler: true };
    };
    const prompt = { question: "Who did you get?", placeholder: "Your name" };
    return { entries, rules, search: searchIn({ ...entries, row }), prompt };
  },

  result(params, outcome) {
    const entry = entryRows(params.items);
    const showUnseen = params.items.some((_, i) => entry(i).showUnseen);
    const pairRow = (item: unknown, partner: Cell): Row => ({
      label: "",
      cells: [oneCell(item)],
      gets: [partner],
      showUnseen,
    });
    const rows = outcome.pairs.map(([from, to]) => pairRow(from, oneCell(to, linkWords(params))));
    if ("unpaired" in outcome) rows.push(pairRow(outcome.unpaired, LEFT_OVER));
    return { ...tableOf("The pairs", rows), spoiler: true };
  },
};
