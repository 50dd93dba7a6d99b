// The view of `assign`, on which that of `split` is built.
import type { OutcomeOf, ParamsOf } from "../../../src/draw-spec.ts";
import { counted, grouped } from "../../../src/english.ts";
import { asText } from "../../../src/likeness.ts";
import { at, exactSum, times } from "../../../src/lists.ts";
import { fillsNoBlock, groupsOf, itemCount, strataOf } from "../../../src/operations/assign.ts";
import { NO_BLOCK_FILLED } from "../../../src/sentences.ts";
import { wholeRatios } from "../../../src/weights.ts";
import { PAGE_SIZE, type Row, type Section } from "../../protocol.ts";
import { plainText } from "../../unseen.ts";
import { searchIn } from "../search.ts";
import { MOST_LINES } from "../sections.ts";
import { apartRow, entryRows } from "./entries.ts";
import { oneCell, sentenceRow, tableOf, type View } from "./view.ts";

type Params = ParamsOf<"assign"> & Pick<ParamsOf<"split">, "apart">;

const MEMBERS_IN_A_ROW = 30;
const MEMBERS_ON_THE_FIRST_SCREEN = 6;

/** Groups that are named as the draw page names them are called teams here too. */
const nounOf = (params: Params): string =>
  groupsOf(params).names.every((name) => /^Team \d+$/.test(name)) ? "team" : "group";

/** Without `items`, the entries are the numbers from 1. */
function entryRowsOf({ items }: Params): (position: number) => Row {
  return items ? entryRows(items) : (i) => ({ label: "", cells: [{ text: `${i + 1}` }] });
}

function shareRows(params: Params): Row[] {
  const { names, ratios } = groupsOf(params);
  const parts = wholeRatios(ratios);
  const total = grouped(exactSum(parts));
  const group = entryRows(names);
  return parts.map((part, i) => ({ ...group(i), label: "", fate: `${grouped(part)} in ${total}` }));
}

/** Lists each stratum with its size, so that a mistyped label stands out as a stratum of its own. */
function stratumRows(params: Params): Row[] {
  const { strata: labels } = params;
  if (!labels) return [];
  const strata = strataOf(params);
  const labelRow = entryRows(strata.map((stratum) => labels[at(stratum, 0)]));
  const rows = strata.map(({ length }, i): Row => {
    const row = labelRow(i);
    const remarks = row.remarks?.length ? ["looks like another label"] : [];
    return { ...row, label: "Label", remarks, fate: counted(length, "entry", "entries") };
  });
  return [
    sentenceRow("Entries with the same label, shown in quotes in the list, are shared out by themselves."),
    ...rows,
  ];
}

function blockRows(params: Params): Row[] {
  if (!params.block_sizes) return [];
  const sizes = [...new Set(params.block_sizes)].map(grouped).join(" or ");
  if (!fillsNoBlock(params)) {
    return [
      sentenceRow(`The list is filled in order, in blocks of ${sizes}. Shares are exact only after a whole block.`),
    ];
  }
  const short = params.strata ? "every label has" : "the list has";
  return [sentenceRow(`The settings ask for blocks of ${sizes}, but ${short} fewer entries. ${NO_BLOCK_FILLED}`)];
}

function ruleRows(params: Params): Row[] {
  const { apart = [] } = params;
  return [...shareRows(params), ...stratumRows(params), ...blockRows(params), ...apart.map(apartRow)];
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

function startOfGroup(params: Params, name: string, members: number[]): Row {
  const row = at(groupRows(params, name, members.slice(0, MEMBERS_ON_THE_FIRST_SCREEN)), 0);
  return { ...row, fate: undefined, more: Math.max(0, members.length - MEMBERS_ON_THE_FIRST_SCREEN) };
}

/** Each group under its name, with one member to a line. */
function groupSections(params: Params, groups: [string, number[]][]): Section[] | null {
  if (itemCount(params) > MOST_LINES) return null;
  const entry = entryRowsOf(params);
  const member = (position: number) => {
    const { text = "" } = oneCell(params.items ? params.items[position] : position + 1);
    return plainText(text, entry(position).showUnseen);
  };
  return groups.map(([name, positions]) => ({ heading: plainText(name), lines: positions.map(member) }));
}

export const assign = {
  describe(params) {
    const entries = counted(itemCount(params), "entry", "entries");
    const groups = counted(groupsOf(params).names.length, nounOf(params));
    const within = params.strata ? `, within ${counted(strataOf(params).length, "label")}` : "";
    const sentences = [`${entries} put into ${groups}${within}.`];
    if (fillsNoBlock(params)) sentences.push(NO_BLOCK_FILLED);
    if (params.apart?.length) sentences.push("Some are kept apart.");
    return sentences.join(" ");
  },

  entrants(params, outcome) {
    const entry = entryRowsOf(params);
    const row = (i: number): Row => ({
      ...entry(i),
      quote: params.strata && asText(params.strata[i]),
      gets: outcome ? [{ lead: "is in", text: at(outcome.assignments, i) }] : [],
    });
    const entries = { title: "The list", compact: false, length: itemCount(params), row };
    return {
      entries,
      rules: tableOf(`The ${nounOf(params)}s and their shares`, ruleRows(params)),
      search: searchIn(entries),
      prompt: outcome
        ? { question: `Which ${nounOf(params)} are you in?`, placeholder: "Your name or number" }
        : undefined,
    };
  },

  result(params, { assignments }) {
    const members = new Map(groupsOf(params).names.map((name): [string, number[]] => [name, []]));
    for (const [position, name] of assignments.entries()) members.get(name)?.push(position);
    const groups = [...members];
    const rows = groups.flatMap(([name, positions]) => groupRows(params, name, positions));
    const starts = groups.slice(0, PAGE_SIZE).map(([name, positions]) => startOfGroup(params, name, positions));
    return {
      ...tableOf(`The ${nounOf(params)}s`, rows),
      overview: { length: groups.length, rows: starts },
      sections: () => groupSections(params, groups),
    };
  },
} satisfies View<Params, OutcomeOf<"assign">>;
