// The screen for a commitment, or a ticket with no result: what will be drawn, and the one thing to do now.
import { counted } from "../../src/english.ts";
import type { Kind } from "../../src/records.ts";
import { type Child, el, p } from "../dom.ts";
import { doubtSentences, partlyForced } from "../doubts.ts";
import type { Waiting } from "../protocol.ts";
import type { Others } from "../rivals.ts";
import { ticketCautions } from "../ticket-trust.ts";
import { earlierAttempts } from "../trust.ts";
import { beaconStep } from "./beacon-step.ts";
import { challengeStep } from "./challenge-step.ts";
import { checksFold, drawCard, preview, rivalsCard, sealingLine, setUpFold } from "./parts.ts";
import { BEFORE_THE_DRAW, searchBox } from "./search.ts";
import type { Actions, Step } from "./step.ts";
import { otherNotesCard, ticketLines } from "./ticket.ts";
import { ticketStep } from "./ticket-step.ts";

const plainStep: Step = () => [
  el("h2", {}, "There is no result here."),
  p(
    "The result is already fixed, and the draw's maker may know it. Noting this draw would prove nothing. For a " +
      "draw that this page can check for you, ask for a challenge draw or a public one.",
  ),
];

const STEPS: Record<Kind, Step> = { plain: plainStep, challenge: challengeStep, beacon: beaconStep };

function cautions(report: Waiting, others: Others): string[] {
  const { rivals } = others;
  const sentences = [...doubtSentences(report), ...ticketCautions(report, others), ...earlierAttempts(report)];
  if (report.attempt > 1) sentences.push("It cannot be shown to be fair.");
  if (rivals.length > 0)
    sentences.push(`You noted ${counted(rivals.length, "other draw")}, which may be for the same thing.`);
  return sentences;
}

function whatIsAtStake({ holding, entries, rules }: Waiting): Child[] {
  if (holding) return ticketLines(holding);
  const table = entries ?? rules;
  return table ? preview(table) : [];
}

export function waitingScreen(report: Waiting, others: Others, actions: Actions): Child[] {
  const { holding } = report;
  const warnings = cautions(report, others);
  const ask = holding ? ticketStep : STEPS[report.kind];
  const step = el(
    "div",
    { id: "step", className: warnings.length > 0 ? "card box doubt" : "card box neutral" },
    warnings.length > 0 && el("p", "caution", warnings.join(" ")),
    ...partlyForced(report).map((sentence) => el("p", "caution", sentence)),
    ...ask(report, actions),
  );
  return [
    drawCard(report, ...whatIsAtStake(report)),
    step,
    sealingLine(report),
    otherNotesCard(others),
    rivalsCard(others.rivals),
    report.searchable && !holding && searchBox(actions.checker, report.prompt ?? BEFORE_THE_DRAW),
    setUpFold(actions.checker, report),
    checksFold(report.findings),
  ];
}
