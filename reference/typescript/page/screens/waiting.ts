// The screen for a commitment, or a ticket with no result: what will be drawn, and the one thing to do now.
import type { Kind } from "../../src/records.ts";
import { ONLY_THE_SERIES } from "../../src/sentences.ts";
import { type Child, el, p } from "../dom.ts";
import { doubtSentences, partlyForced } from "../doubts.ts";
import type { Waiting } from "../protocol.ts";
import { rivalCautions } from "../rival-trust.ts";
import { isUnanswered, type Rival } from "../rivals.ts";
import { whichDeal } from "../series-trust.ts";
import { laterAttempt } from "../trust.ts";
import { beaconStep } from "./beacon-step.ts";
import { challengeStep } from "./challenge-step.ts";
import { oneBrowserFold } from "./keeping.ts";
import { checksFold, drawCard, preview, sealingLine, setUpFold } from "./parts.ts";
import { answersFold, rivalsCard } from "./rivals.ts";
import { BEFORE_THE_DRAW, searchBox } from "./search.ts";
import type { Actions, Step } from "./step.ts";
import { ticketLines } from "./ticket.ts";
import { ticketStep } from "./ticket-step.ts";

const plainStep: Step = () => [
  el("h2", {}, "There is no result here."),
  p(
    "The result is already decided, and the draw's maker may know it. Noting this draw would prove nothing. For a " +
      "draw that this page can check for you, ask for a challenge draw or a public one.",
  ),
];

const dealStep: Step = (report) => [
  el("h2", {}, "There is no result here."),
  p(`${whichDeal(report)} ${ONLY_THE_SERIES} Ask for the history of its topic.`),
];

const STEPS: Record<Kind, Step> = { plain: plainStep, challenge: challengeStep, beacon: beaconStep };

/** A rival that is only a question is no reason for alarm yet. */
function cautions(report: Waiting, rivals: Rival[]): string[] {
  const settled = rivals.filter((rival) => !isUnanswered(rival));
  const sentences = [...doubtSentences(report), ...rivalCautions(report, settled)];
  if (report.attempt > 1 && !report.deal) sentences.push(laterAttempt(report), "It cannot be shown to be fair.");
  return sentences;
}

function whatIsAtStake({ holding, entries, rules }: Waiting): Child[] {
  if (holding) return ticketLines(holding);
  const table = rules?.comesFirst ? rules : (entries ?? rules);
  return table ? preview(table, "set-up") : [];
}

export function waitingScreen(report: Waiting, rivals: Rival[], actions: Actions): Child[] {
  const { holding, basis } = report;
  const warnings = cautions(report, rivals);
  const drawStep = report.deal ? dealStep : STEPS[report.kind];
  const ask = holding ? ticketStep : drawStep;
  const step = el(
    "div",
    { id: "step", className: warnings.length > 0 ? "card box doubt" : "card box neutral" },
    warnings.length > 0 && el("p", "caution", warnings.join(" ")),
    ...partlyForced(report).map((sentence) => el("p", "caution", sentence)),
    ...ask(report, actions),
  );
  // Once there is a note, the reader has seen the draw. What to do next, and any question, then come first.
  const isNoted = (holding ? basis.ticketNote : basis.note) !== null;
  const draw = drawCard(report, ...whatIsAtStake(report));
  const question = rivalsCard(report, rivals, actions.answered);
  return [
    ...(isNoted ? [step, question, draw] : [draw, step, question]),
    sealingLine(report),
    report.searchable && !holding && searchBox(actions.checker, report.prompt ?? BEFORE_THE_DRAW),
    setUpFold(actions.checker, report),
    oneBrowserFold(report, actions),
    answersFold(report, rivals, actions.answered),
    checksFold(report.findings),
  ];
}
