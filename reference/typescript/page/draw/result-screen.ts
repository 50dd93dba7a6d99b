// A draw whose round is out: its result, and what the organiser does with it.
import { counted } from "../../src/english.ts";
import type { Receipt } from "../../src/records.ts";
import { copyBox, saveFile } from "../copy.ts";
import { button, type Child, el, fold, hint, p, show, statusLine, untrusted } from "../dom.ts";
import type { Section } from "../protocol.ts";
import { keepForPrinting, sectionView, sheetButtons } from "../sheet.ts";
import { moment } from "../times.ts";
import { plainText } from "../unseen.ts";
import { csvOf } from "./csv.ts";
import type { Draw } from "./draw.ts";
import { keepReplaced, replacedIn } from "./made.ts";
import { carrierCard, carrierHere } from "./post-screen.ts";
import { asFile, type Carrier } from "./posts.ts";
import { type Result, resultOf, type Winner } from "./result.ts";
import { fullResultPost, shortResultPost } from "./result-posts.ts";

/** More lines than these are left to Copy, Print and the table. */
const MOST_LINES = 1000;
const MOST_LINES_ABOVE_THE_BUTTONS = 12;

/** `change` takes the places that are replaced from now on. */
type Replacing = { replaced: number[]; change(replaced: number[]): void };

function winnerItem({ place, name, prize, inPlaceOf }: Winner): HTMLElement {
  return el(
    "li",
    {},
    el("span", "label", place),
    el(
      "span",
      "value",
      el("strong", {}, untrusted(name)),
      prize !== "" && el("span", {}, el("span", "lead", " wins "), untrusted(prize)),
    ),
    inPlaceOf.length > 0 &&
      el("span", "remarks", "An alternate, in place of ", untrusted(inPlaceOf.join(" and then "))),
  );
}

function firstLines(sections: Section[]): Child[] {
  let room = MOST_LINES;
  const shown = sections.flatMap(({ heading, lines }) => {
    const fitting = lines.slice(0, Math.max(room, 0));
    room -= lines.length;
    return fitting.length > 0 ? [sectionView({ heading, lines: fitting })] : [];
  });
  return [
    el("div", "sections", ...shown),
    room < 0 && hint(`Copy, print or save the result for ${counted(-room, "more line")}.`),
  ];
}

function resultView({ winners, sections }: Result): Child[] {
  if (winners.length === 0 || winners.length > MOST_LINES) return firstLines(sections);
  return [el("h2", {}, sections[0]?.heading), el("ol", "rows winners", ...winners.map(winnerItem))];
}

function saveTools({ commitment }: Draw, receipt: Receipt, { table }: Result): HTMLElement {
  const status = statusLine("hint");
  const id = commitment.commitment_id.slice(0, 8);
  const saveTable = () => {
    const { text, guarded } = csvOf(table);
    saveFile(`result-${id}.csv`, new Blob([text], { type: "text/csv" }));
    const cells = counted(guarded, "cell starts", "cells start");
    show(status, guarded > 0 && `${cells} with an added apostrophe, so that a spreadsheet runs no formula.`);
  };
  const saveReceipt = () =>
    saveFile(`receipt-${id}.json`, new Blob([JSON.stringify(receipt), "\n"], { type: "application/json" }));
  return el("div", "tools", button("Save the table", saveTable), button("Save the receipt", saveReceipt), status);
}

function replaceForm({ winners, alternates: [next] }: Result, { replaced, change }: Replacing): Child[] {
  if (!next) {
    return [p("No alternate is left. For a prize that is still unclaimed, make a new draw, and say in its post why.")];
  }
  const options = winners.map(({ place, name }) => el("option", {}, `${place}: ${name}`));
  const chooser = el("select", { id: "absent" }, ...options);
  return [
    p("Do not draw again. The next alternate, ", el("strong", {}, untrusted(next.name)), ", takes their place."),
    el("label", { htmlFor: "absent" }, "The winner to replace"),
    chooser,
    button("Replace this winner", () => change([...replaced, chooser.selectedIndex]), "wide"),
  ];
}

function replaceFold(result: Result, replacing: Replacing): Child {
  if (result.winners.length === 0) return null;
  const { replaced, change } = replacing;
  const alternates = result.alternates.slice(0, MOST_LINES);
  const items = alternates.map(({ place, name }) => el("li", {}, el("span", "label", place), untrusted(name)));
  return fold(
    "replace",
    "If a winner does not answer",
    ...replaceForm(result, replacing),
    replaced.length > 0 && button("Undo the last replacement", () => change(replaced.slice(0, -1)), "wide"),
    items.length > 0 && el("ol", "rows", ...items),
    hint("The verify page goes on showing the result as it was drawn, so the result post names whoever was replaced."),
  );
}

function postCards(draw: Draw, result: Result, carrier: Carrier): Child[] {
  const fitting = carrier.by === "code" ? asFile(draw, null) : carrier;
  return [
    el("div", "card", ...copyBox("result-post", "result post", fullResultPost(draw, result, carrier), 6, "primary")),
    fold(
      "short",
      "A short result post, for X",
      ...copyBox("short-result-post", "short result post", shortResultPost(draw, result, fitting), 4),
    ),
  ];
}

/** `signal` is aborted once the organiser leaves this draw. */
export function resultScreen(draw: Draw, receipt: Receipt, signal: AbortSignal): HTMLElement {
  const screen = el("div", "parts");
  const carrier = carrierHere(draw);
  const facts = `${draw.what}, drawn on ${moment(draw.time)}.`;

  function render(replaced: number[], notice?: string): HTMLElement {
    const result = resultOf(receipt, replaced);
    const sheet = { title: plainText(draw.title), facts, sections: result.sections };
    keepForPrinting(sheet, signal);
    const tools = sheetButtons(Promise.resolve(sheet), signal, result.winners.length === 0 ? "primary" : "");
    const isLong = result.table.length > MOST_LINES_ABOVE_THE_BUTTONS;
    const card = el(
      "div",
      { id: "result", className: "card", tabIndex: -1 },
      draw.title !== "" && el("p", "title", untrusted(draw.title)),
      hint(facts),
      notice && el("p", "notice", notice),
      ...(isLong ? [tools, ...resultView(result)] : [...resultView(result), tools]),
      saveTools(draw, receipt, result),
    );
    show(
      screen,
      card,
      replaceFold(result, { replaced, change }),
      ...postCards(draw, result, carrier),
      carrierCard(draw, carrier),
    );
    return card;
  }

  function change(replaced: number[]): void {
    const isKept = keepReplaced(draw, replaced);
    const notice = `The result has changed, so post it again.${isKept ? "" : " This browser cannot keep the change."}`;
    render(replaced, notice).focus();
  }

  render(replacedIn(draw));
  return screen;
}
