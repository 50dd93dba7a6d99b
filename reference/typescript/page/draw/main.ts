// The entry point of draw.html: the form, then a review, then the post.
import { attempt, EntropyError } from "../../src/errors.ts";
import { issuePublicDraw } from "../../src/issue.ts";
import { judgeCommitment } from "../../src/verdict.ts";
import { button, byId, type Child, el, hint, show, untrusted } from "../dom.ts";
import { doubtSentence } from "../doubts.ts";
import { moment } from "../times.ts";
import { skipCurveTables } from "../worker/curves.ts";
import { type Draw, drawOf } from "./draw.ts";
import { answers, formValues, listen, showReading, showStop } from "./form.ts";
import { earlierLike, forgetDraw, keepDraw, madeDraws } from "./made.ts";
import { type Plan, planOf } from "./plan.ts";
import { postScreen } from "./post-screen.ts";
import { refuse, Stop } from "./questions.ts";
import { reviewScreen } from "./review-screen.ts";
import { beaconTime, refuseIfTooNear, roundFor } from "./schedule.ts";

const screen = byId("screen");

/** With nothing to show, the form comes back as it was left. */
function present(...content: Child[]): void {
  show(screen, ...content);
  byId("form").hidden = content.length > 0;
  showMadeDraws();
  (content.length > 0 ? screen : byId("form")).focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

const showForm = (): void => present();
const showPost = (draw: Draw): void => present(...postScreen(draw, showForm));

function showMadeDraws(): void {
  const items = madeDraws().map((draw) => {
    const forget = () => {
      if (confirm("Forget this draw? That does not cancel it, if it was posted.")) forgetDraw(draw);
      showMadeDraws();
    };
    const buttons = [button("Show its post", () => showPost(draw)), button("Forget this draw", forget)];
    const facts = hint(`${draw.what}, on ${moment(draw.time)}.`);
    return el("li", {}, draw.title !== "" && untrusted(draw.title), facts, el("div", "tools", ...buttons));
  });
  byId("earlier").hidden = items.length === 0;
  show(byId("earlier-list"), ...items);
}

/** Issues the draw, and inspects it as a reader's page will. */
function issue({ draw_spec, description }: Plan, round: number, now: number): Draw {
  refuseIfTooNear(round, now);
  const commitment = attempt(() => issuePublicDraw({ draw_spec, description, now, round }));
  if (commitment instanceof EntropyError) refuse("when", `This draw cannot be made. ${commitment.message}`);
  const { valid, doubts } = judgeCommitment(commitment, {});
  if (!valid) refuse("list", "This draw did not pass its own checks, so it was not made.");
  const [doubt] = doubts;
  if (doubt) refuse("list", `This would not be left to chance. ${doubtSentence(doubt)} Add entries, or pick fewer.`);
  return drawOf(commitment);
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
    showForm();
    showStop(error, review).focus();
  } finally {
    controls.disabled = false;
    show(byId("status"));
  }
}

/** The time is taken again, since the review may have been left open. */
function make(plan: Plan, round: number): Promise<void> {
  return step(async () => {
    const draw = issue(plan, round, await beaconTime());
    keepDraw(draw);
    showPost(draw);
  });
}

function review(): Promise<void> {
  return step(async () => {
    showReading();
    const form = formValues();
    const plan = planOf(form, answers);
    const now = await beaconTime();
    const round = roundFor(form, now);
    // This commitment is only a trial. Neither its id nor its code is shown or kept.
    const trial = issue(plan, round, now);
    const choices = { make: () => make(plan, round), back: showForm, showPost };
    present(...reviewScreen(trial, plan.list, earlierLike(trial), choices));
  });
}

skipCurveTables();
listen(review);
showMadeDraws();
