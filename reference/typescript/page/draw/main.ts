// The entry point of draw.html: the form, then a review, then the draw. Each has an entry in the browser's history.
import { attempt, EntropyError } from "../../src/errors.ts";
import { issuePublicDraw } from "../../src/issue.ts";
import { judgeCommitment } from "../../src/verdict.ts";
import { button, byId, type Child, el, show } from "../dom.ts";
import { doubtSentence } from "../doubts.ts";
import { skipCurveTables } from "../worker/curves.ts";
import { type Draw, drawOf } from "./draw.ts";
import { drawScreen } from "./draw-screen.ts";
import { answers, formValues, listen, showReading, showStop } from "./form.ts";
import { earlierLike, forgetDraw, keepDraw, madeDraws } from "./made.ts";
import { showMadeDraws } from "./made-list.ts";
import { type Plan, planOf } from "./plan.ts";
import { refuse, Stop } from "./questions.ts";
import { reviewScreen } from "./review-screen.ts";
import { beaconTime, roundFor, type Timing } from "./schedule.ts";

/** The history's state is this, or the id of a draw, or null for the form. */
const REVIEW = "review";

const screen = byId("screen");
let leaving = new AbortController();

/** Replaces the screen. With nothing to show, the form comes back as it was left. */
function present(content: (signal: AbortSignal) => Child[]): void {
  leaving.abort();
  leaving = new AbortController();
  show(screen, ...content(leaving.signal));
  const isForm = !screen.hasChildNodes();
  byId("start").hidden = !isForm;
  if (isForm) showMadeDraws(madeDraws(), openDraw);
  (isForm ? byId("start") : screen).focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

const showForm = (): void => present(() => []);
const goBack = (): void => history.back();

function showDraw(draw: Draw): void {
  const forget = () => {
    if (!confirm("Forget this draw? That does not cancel it, if it was posted.")) return;
    forgetDraw(draw);
    goBack();
  };
  const tools = el("div", "tools last", button("Your draws, or a new one", goBack), button("Forget this draw", forget));
  present((signal) => [drawScreen(draw, signal), tools]);
}

/** The form's entry stays just behind any other, so that Back always leads to it. */
function enter(state: string): void {
  if (history.state === null) history.pushState(state, "");
  else history.replaceState(state, "");
}

function openDraw(draw: Draw): void {
  enter(draw.commitment.commitment_id);
  showDraw(draw);
}

/** Issues the draw, and inspects it as a reader's page will. */
function issue({ draw_spec, description }: Plan, timing: Timing, now: number): Draw {
  const round = roundFor(timing, now);
  const commitment = attempt(() => issuePublicDraw({ draw_spec, description, now, round }));
  if (commitment instanceof EntropyError) refuse("when", `This draw cannot be made. ${commitment.message}`);
  const { valid, doubts } = judgeCommitment(commitment, {});
  if (!valid) refuse("list", "This draw did not pass its own checks, so it was not made.");
  const [doubt] = doubts;
  if (doubt) refuse("list", `This would not be left to chance. ${doubtSentence(doubt)} Add entries, or draw fewer.`);
  return drawOf(commitment);
}

/** The beacon's time, or null if the organiser went to another screen while it was fetched. */
async function timeIfStillHere(): Promise<number | null> {
  const { signal } = leaving;
  const now = await beaconTime();
  return signal.aborted ? null : now;
}

/** Runs a step while nothing can be changed. If it stops, the form says why. */
async function step(run: () => Promise<void>): Promise<void> {
  const controls = byId<HTMLFieldSetElement>("controls");
  const running = run();
  controls.disabled = true;
  show(byId("status"), "Getting the time from the drand beacon.");
  try {
    await running;
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    history.replaceState(null, "");
    showForm();
    showStop(error, review).focus();
  } finally {
    controls.disabled = false;
    show(byId("status"));
  }
}

/** The time is taken again, since the review may have been left open. "In 10 minutes" counts from this moment. */
function make(plan: Plan, timing: Timing): Promise<void> {
  return step(async () => {
    const now = await timeIfStillHere();
    if (now === null) return;
    const draw = issue(plan, timing, now);
    keepDraw(draw);
    openDraw(draw);
  });
}

function review(): Promise<void> {
  return step(async () => {
    showReading();
    const form = formValues();
    const plan = planOf(form, answers);
    const now = await timeIfStillHere();
    if (now === null) return;
    // This commitment is only a trial. Neither its id nor its code is shown or kept.
    const trial = issue(plan, form, now);
    const choices = { make: () => make(plan, form), back: goBack, open: openDraw };
    enter(REVIEW);
    present(() => reviewScreen(trial, plan.list, form, earlierLike(trial), choices));
  });
}

/** Shows what the history's current entry stands for, after a reload, Back or Forward. */
function followHistory(): void {
  const draw = madeDraws().find(({ commitment }) => commitment.commitment_id === history.state);
  if (draw) showDraw(draw);
  else showForm();
  if (history.state === REVIEW) void review();
}

skipCurveTables();
listen(review);
window.onpopstate = followHistory;
followHistory();
