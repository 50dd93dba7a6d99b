// The parts that the screens share.
import { sum } from "../../src/arithmetic.ts";
import { grouped } from "../../src/english.ts";
import { ONE_BEHIND_ALL } from "../../src/sentences.ts";
import type { Checker } from "../checker.ts";
import { partsAgainst } from "../difference.ts";
import { bullets, button, byId, type Child, el, fold, highlighted, hint, p, untrusted } from "../dom.ts";
import type { KeptNote } from "../notes.ts";
import type { AnyFindings, Cell, Drawn, Note, Row, Slice, TicketNote, Unchecked, Waiting } from "../protocol.ts";
import { moment } from "../times.ts";
import type { Quote, Trust } from "../trust.ts";
import { CHECKS, LIST_WARNINGS, OTHERS_UNSEEN, SEALING, TRIAL_WARNINGS } from "../wording.ts";
import { pagedTable, rowsView } from "./rows.ts";

const PREVIEW_ROWS = 4;
const PREVIEW_WINNERS = 5;
const PREVIEW_LINES = 6;
const CHARACTERS_IN_A_LINE = 32;
const PREVIEW_VALUES = 12;
const LONGEST_SHORT_VALUE = 6;
const LONGEST_HEADLINE = 30;

const withoutSpoiler = (row: Row): Row => (row.spoiler ? { ...row, gets: [], more: 0, fate: "hidden" } : row);

/** Words that open the section with this id when tapped. With no id they are only words. */
export function opener(words: string, foldId?: string): HTMLElement {
  if (!foldId) return el("span", "hint of", words);
  const open = () => {
    const section = byId<HTMLDetailsElement>(foldId);
    section.open = true;
    section.querySelector("summary")?.focus();
    section.scrollIntoView();
  };
  return button(words, open, "link");
}

const widthOf = (cells: Cell[]): number =>
  sum(cells.map(({ lead = "", name = "", text = "" }) => lead.length + name.length + text.length));

/** How many lines these rows are likely to take once they wrap. */
function linesOf(rows: Row[]): number {
  const widths = rows.map(
    ({ label, cells, gets = [], fate = "", quote = "" }) =>
      widthOf([...cells, ...gets]) + 2 * gets.length + label.length + fate.length + quote.length,
  );
  return sum(widths.map((width) => Math.max(1, Math.ceil(width / CHARACTERS_IN_A_LINE))));
}

/** The first rows that are likely to fit, and at least one. */
const rowsThatFit = (rows: Row[]): Row[] =>
  rows.slice(0, PREVIEW_ROWS).filter((_, i) => i === 0 || linesOf(rows.slice(0, i + 1)) <= PREVIEW_LINES);

/**
 * The start of a table, whose whole is in the section `foldId`. Its height is bounded, so that no text in a record can
 * push the line on trust out of sight.
 */
export function preview(slice: Slice, foldId?: string): Child[] {
  const { compact, spoiler, alternates } = slice;
  const title = slice.overview?.title ?? slice.title;
  if (spoiler)
    return [
      el("h2", {}, `${title} are hidden`),
      hint("They may be a surprise. Look up your own below, or show them all."),
    ];
  const { length, rows } = slice.overview ?? slice;
  const longest = Math.max(...rows.map(({ cells }) => widthOf(cells)));
  const inline = compact && longest <= LONGEST_SHORT_VALUE;
  const fitting = inline ? rows.slice(0, PREVIEW_VALUES) : rowsThatFit(rows.map(withoutSpoiler));
  // The first winners are always shown, if need be on one line each.
  const winners = alternates === undefined ? [] : rows.slice(0, Math.min(length - alternates, PREVIEW_WINNERS));
  const shown = winners.length > fitting.length ? winners : fitting;
  const isOutline = slice.comesFirst || slice.rows.some(({ part }) => part);
  const isPart = isOutline || length > shown.length || shown.some(({ more }) => more);
  const words = length > shown.length ? `first ${shown.length} of ${grouped(length)}` : "see all";
  let layout = inline ? "inline" : "lines";
  if (shown === winners && linesOf(winners) > PREVIEW_LINES) layout = "tight";
  else if (rows.some(({ sentence }) => sentence)) layout = "sentences";
  else if (length === 1) layout = longest <= LONGEST_HEADLINE ? "single" : "single long";
  return [el("h2", {}, `${title} `, isPart && opener(`(${words})`, foldId)), rowsView(shown, `preview ${layout}`)];
}

/** The line break before a line of prizes is expected, so it is not shown as a stray character. */
const quoted = (description: string, className = ""): HTMLElement =>
  el("q", className, untrusted(description.replace(/\n(?=Prizes: [^\n]*$)/, " · ")));

/** What was drawn, and then the start of its result or its list. */
export function drawCard(
  { type, subject, warnings, prizes, deal }: Drawn | Waiting | Unchecked,
  ...content: Child[]
): HTMLElement {
  const words = deal === "trial" ? TRIAL_WARNINGS : LIST_WARNINGS;
  const notices = warnings.flatMap((warning) => words[warning] ?? []);
  const lead = deal === "trial" ? "Participant " : "Its maker calls it ";
  const description = prizes?.caption ?? subject.description;
  return el(
    "div",
    { id: type === "unchecked" ? "unchecked-draw" : "draw", className: "card draw" },
    description !== "" && el("p", "description", el("span", "hint", lead), quoted(description)),
    type === "waiting" &&
      prizes &&
      el("p", "description prizes", el("span", "hint", "Prizes: "), untrusted(prizes.names)),
    el("p", "what", subject.what, notices.length > 0 && el("strong", "notice", ` ${notices.join(" ")}`)),
    ...content,
  );
}

export const sealingLine = ({ sealed, holding }: Drawn | Waiting): Child =>
  sealed &&
  el("p", { id: "sealing", className: "card hint" }, `${SEALING} ${holding ? OTHERS_UNSEEN : ONE_BEHIND_ALL}`);

function quoteView({ label, text, exact, against }: Quote): HTMLElement {
  const words = against === undefined ? untrusted(text, exact) : highlighted(partsAgainst(text, against));
  return el("p", exact ? "quoted" : "description", `${label} `, el("strong", {}, words));
}

export function trustBox(
  { tone, headline, conditions, sentences, quotes = [] }: Trust,
  assurance: string,
): HTMLElement {
  const box = el(
    "div",
    { id: "trust", className: `card box ${tone}` },
    el("h2", {}, headline),
    conditions && el("ul", "conditions", ...conditions.map((condition) => el("li", {}, condition))),
    ...quotes.map(quoteView),
    p(sentences.join(" ")),
  );
  box.dataset.assurance = assurance;
  return box;
}

export function noteSummary({ description, what, notedAt, phrase }: Note, ...more: string[]): HTMLElement {
  const facts = [what, `Noted ${moment(notedAt)}.`];
  if (phrase !== null) facts.push(`Your phrase: ${phrase}.`);
  const title = description !== "" && quoted(description, "description");
  return el("div", "note", title, hint([...facts, ...more].join(" ")));
}

export function ticketSummary({ description, entry, number, notedAt }: TicketNote): HTMLElement {
  const title = description !== "" && quoted(description, "description");
  const facts = hint(`Ticket number ${number}, for `, untrusted(entry), `. Noted ${moment(notedAt)}.`);
  return el("div", "note", title, facts);
}

export const keptNoteSummary = ({ note, closed }: KeptNote): HTMLElement =>
  noteSummary(note, closed === null ? "No result seen." : "Result seen.");

/**
 * Shows the whole list, the rules and the description. Before the draw it shows the id too, but never on a ticket,
 * because the id must come from the announcement.
 */
export function setUpFold(checker: Checker, { type, subject, entries, rules, holding }: Drawn | Waiting): HTMLElement {
  return fold(
    "set-up",
    entries && !rules ? "The whole list" : "The set-up",
    p(subject.what),
    holding && el("p", "quoted", "This ticket's entry: ", untrusted(holding.entry, true)),
    subject.description !== "" &&
      el("p", "quoted", "Its maker's description, which nothing checks: ", quoted(subject.description)),
    rules && el("div", { id: "rules" }, el("h2", {}, rules.title), pagedTable(checker, "rules", rules)),
    rules && entries && el("h2", {}, entries.title),
    entries && pagedTable(checker, "entries", entries),
    type === "waiting" && !holding && hint("The draw's id: ", el("code", {}, subject.id)),
  );
}

export function checksFold({ checks }: AnyFindings): HTMLElement {
  const made = Object.entries(checks).filter(([, passed]) => passed !== null);
  const lines = made.map(([name, passed]) => {
    const mark = el("strong", passed ? "" : "failed", passed ? "Passed: " : "Failed: ");
    return el("span", {}, mark, CHECKS[name as keyof typeof CHECKS]);
  });
  return fold("checks", "The checks", bullets(lines));
}
