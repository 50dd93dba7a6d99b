// The question that only the reader can answer: is another note for the same thing as this draw?
import { listed } from "../../src/english.ts";
import { forgetAnswer, keepAnswer } from "../answers.ts";
import { button, type Child, el, fold, p, show, statusLine } from "../dom.ts";
import type { Drawn, Waiting } from "../protocol.ts";
import { castsDoubt, isUnanswered, type Rival } from "../rivals.ts";
import { keptNoteSummary, ticketSummary } from "./parts.ts";

type Report = Drawn | Waiting;
type Words = { question: string; different: string; same: string };

const FOR_DRAWS: Words = {
  question: "Is it for the same prize or decision as this draw?",
  different: "No, something else",
  same: "Yes, the same thing",
};
const FOR_TICKETS: Words = {
  question: "Are both tickets for the same person?",
  different: "No, two people",
  same: "Yes, the same person",
};

const wordsFor = ({ kind }: Rival): Words => (kind === "ticket of this draw" ? FOR_TICKETS : FOR_DRAWS);

function summaryOf(rival: Rival): Child[] {
  if (rival.kind !== "draw") return [ticketSummary(rival.ticket)];
  const alike = rival.alike.length > 0 && el("p", "caution notice", `It has ${listed(rival.alike)}.`);
  return [keptNoteSummary(rival.kept), alike];
}

function resultsSeen(report: Report, rival: Rival): string[] {
  const ids = report.type === "drawn" ? [...report.revealedIds] : [];
  if (rival.kind === "draw" && rival.kept.closed !== null) ids.push(rival.kept.note.id);
  return ids;
}

/** Like a note, an answer takes a real tap. */
function answerButton(label: string, same: boolean, report: Report, rivals: Rival[], changed: () => void): HTMLElement {
  const status = statusLine();
  const keep = (rival: Rival) =>
    rival.pair && keepAnswer(rival.pair, { same, afterResults: resultsSeen(report, rival) });
  const tap = button(label, ({ isTrusted }) => {
    if (!isTrusted) return;
    if (rivals.every(keep)) changed();
    else show(status, "This browser will not keep the answer.");
  });
  return el("div", {}, tap, status);
}

function rivalItem(report: Report, rival: Rival, changed: () => void): HTMLElement {
  const { pair, answer } = rival;
  const { question, different, same } = wordsFor(rival);
  if (pair === null) return el("li", {}, ...summaryOf(rival), p("It has the same entry as this ticket."));
  if (answer) {
    const change = () => {
      forgetAnswer(pair);
      changed();
    };
    const said = p(`${question} You said: “${answer.same ? same : different}”.`);
    return el("li", {}, ...summaryOf(rival), said, el("div", "tools", button("Change my answer", change)));
  }
  const choices = [
    answerButton(different, false, report, [rival], changed),
    answerButton(same, true, report, [rival], changed),
  ];
  return el("li", {}, ...summaryOf(rival), el("p", "answer", question), el("div", "tools", ...choices));
}

const listOf = (report: Report, rivals: Rival[], changed: () => void): HTMLElement =>
  el("ul", "notes", ...rivals.map((rival) => rivalItem(report, rival, changed)));

/** The rivals that are not cleared. `changed` is called once an answer is kept or forgotten. */
export function rivalsCard(report: Report, rivals: Rival[], changed: () => void): Child {
  const standing = rivals.filter(castsDoubt);
  if (standing.length === 0) return null;
  const isQuestion = standing.every(isUnanswered);
  const unansweredDraws = standing.filter((rival) => isUnanswered(rival) && wordsFor(rival) === FOR_DRAWS);
  return el(
    "div",
    { id: "rivals", className: `card box ${isQuestion ? "neutral" : "doubt"}` },
    el("h2", {}, isQuestion ? "A question for you" : "Ask the draw's maker why there are two"),
    p("With two draws or tickets for one thing, their maker can pick which to show you. You also noted:"),
    listOf(report, standing, changed),
    unansweredDraws.length > 1 && answerButton("None is for the same thing", false, report, unansweredDraws, changed),
  );
}

/** The rivals that the reader cleared, so that a wrong tap can be undone. */
export function answersFold(report: Report, rivals: Rival[], changed: () => void): Child {
  const cleared = rivals.filter((rival) => !castsDoubt(rival));
  return cleared.length > 0 && fold("answers", "What you said of other notes", listOf(report, cleared, changed));
}
