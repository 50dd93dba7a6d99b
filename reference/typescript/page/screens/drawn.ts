// The screen for a valid receipt, history, proof or finished ticket: the result first, then how far to trust it.
import { saveFile } from "../copy.ts";
import { bullets, button, type Child, el, fold, p } from "../dom.ts";
import type { Drawn } from "../protocol.ts";
import type { Rival } from "../rivals.ts";
import { keepForPrinting, sheetButtons } from "../sheet.ts";
import { FRAMED, MADE, storage } from "../storage.ts";
import { moment } from "../times.ts";
import { trustIn } from "../trust.ts";
import { plainText } from "../unseen.ts";
import { CONDITIONS, DEVICE_CLOCK, NEXT_STEPS, PROOF_STEPS, TICKET_STEPS, TOO_SOON_STEPS } from "../wording.ts";
import { checksFold, drawCard, preview, sealingLine, setUpFold, trustBox } from "./parts.ts";
import { similarTopicsCard } from "./proof.ts";
import { answersFold, rivalsCard } from "./rivals.ts";
import { pagedTable } from "./rows.ts";
import { AFTER_THE_DRAW, searchBox } from "./search.ts";
import { leftFold, seriesCards } from "./series.ts";
import type { Actions } from "./step.ts";
import { ticketLines, winningNumbers } from "./ticket.ts";
import { withheldCard } from "./withheld.ts";

function conditionsFold({ conditions, basis, committedAt, round }: Drawn): Child {
  if (conditions.length === 0) return null;
  const lines = conditions.map((condition) => CONDITIONS[condition]);
  if (conditions.includes("id_held_early") && basis.timeFromNote) lines.push(DEVICE_CLOCK);
  return fold(
    "conditions",
    "What this rests on",
    p("This page cannot check these. The verdict holds only if all of them are true."),
    bullets(lines),
    conditions.includes("topic_settled") &&
      p(`By the issuer's word, it was set up on ${moment(Date.parse(committedAt))}.`),
    conditions.includes("witnesses_settled") &&
      round &&
      p(
        `The result was decided on ${moment(round.time)}. A key or a topic that was agreed after that may have been picked for its result.`,
      ),
    basis.note && p(`This browser noted the draw on ${moment(basis.note.notedAt)}.`),
    basis.ticketNote && p(`It noted this ticket on ${moment(basis.ticketNote.notedAt)}.`),
  );
}

function nextSteps({ holding, proof, form, tooSoonToNote }: Drawn): string[] {
  if (proof) return PROOF_STEPS;
  if (tooSoonToNote) return TOO_SOON_STEPS;
  return holding ? TICKET_STEPS : NEXT_STEPS[form];
}

function adviceFold(report: Drawn): HTMLElement {
  const { assurance, form, attempt, warnings, sealed } = report;
  const steps = ["Compare the result here with what you were told. Nothing here shows that it was acted on."];
  if (sealed) {
    steps.push("To check the other entries, someone whom you trust needs the whole list from the draw's maker.");
  } else if (warnings.includes("list_not_compared")) {
    steps.push("Read the list and the settings. This page cannot tell whether anyone was left out or added.");
  }
  if (FRAMED) steps.push("Open this page in a tab of its own. Inside another site it does not use your notes.");
  if (form !== "history" && report.deal) {
    steps.push("Ask for the history of this deal's topic, which shows the whole series, and check that here.");
  } else if (form !== "history" && attempt > 1) {
    steps.push("Ask for the history of this draw's topic, which shows every attempt, and check that here.");
  } else if (assurance !== "fair") {
    steps.push(...nextSteps(report));
  }
  return fold("advice", "What you can do", bullets(steps));
}

/** A result that may be a surprise is printed only by its own button, and so is a ticket's, whose screen says more. */
function copyAndPrint({ subject, prizes, round, result, holding }: Drawn, { checker, signal }: Actions): HTMLElement {
  const title = plainText(prizes?.caption ?? subject.description);
  const facts = round ? `${subject.what} Drawn on ${moment(round.time)}.` : subject.what;
  const sheet = checker.ask("sections").then((sections) => ({ title, facts, sections }));
  if (!result.spoiler && !holding) void sheet.then((ready) => keepForPrinting(ready, signal));
  return sheetButtons(sheet, signal);
}

function makerCard({ subject }: Drawn): Child {
  if (!storage?.getItem(MADE + subject.id)) return null;
  const link = el("a", { href: "draw.html" }, "Your draws");
  return el("p", { id: "maker", className: "card" }, "You made this draw. Its result post is under ", link, ".");
}

export function drawnScreen(report: Drawn, rivals: Rival[], actions: Actions): Child[] {
  const { checker, medium, answered } = actions;
  const tools = copyAndPrint(report, actions);
  const { result, receipt, holding, proof } = report;
  const outcome = holding
    ? [...ticketLines(holding), ...winningNumbers(result, holding, "whole-result")]
    : preview(result, "whole-result");
  return [
    drawCard(report, ...outcome),
    trustBox(trustIn(report, rivals, medium), report.assurance),
    rivalsCard(report, rivals, answered),
    ...seriesCards(checker, report),
    withheldCard(report),
    makerCard(report),
    !result.spoiler && tools,
    sealingLine(report),
    proof && similarTopicsCard(proof),
    report.searchable && !holding && searchBox(checker, report.prompt ?? AFTER_THE_DRAW),
    fold(
      "whole-result",
      result.spoiler ? "Show all the pairs" : "The whole result",
      pagedTable(checker, "result", result),
      result.spoiler && tools,
      receipt && button("Save the receipt", () => saveFile("receipt.json", receipt)),
    ),
    leftFold(checker, report),
    (report.form !== "history" || report.series) && setUpFold(checker, report),
    conditionsFold(report),
    answersFold(report, rivals, answered),
    adviceFold(report),
    checksFold(report.findings),
  ];
}
