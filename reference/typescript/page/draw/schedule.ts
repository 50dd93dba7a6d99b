// The time now, by a verified round, and the round that will decide the draw.
import { QUICKNET, roundHolds, roundTime } from "../../src/beacon.ts";
import { latestAnswers } from "../relay.ts";
import { moment } from "../times.ts";
import type { Form } from "./plan.ts";
import { refuse } from "./questions.ts";

const MINUTE = 60_000;
/** A note must be made a minute before the round (ASR-4), and the post takes a minute to reach anyone. */
const LEAST_NOTICE = 2 * MINUTE;

const NO_RELAY =
  "None of drand's servers gave a time that this page could verify, so no draw was made. Check that you are online, " +
  "and try again.";

/** The time of the latest round that verifies. */
export async function beaconTime(): Promise<number> {
  const answers = await latestAnswers(QUICKNET.hash);
  const latest = answers.find(({ round, signature }) => roundHolds(QUICKNET, round, signature));
  return latest ? roundTime(QUICKNET, latest.round) : refuse("when", NO_RELAY);
}

/** The first round at or after the time that was asked for. `when` is a number of minutes from now, or `at`. */
export function roundFor({ when, at }: Pick<Form, "when" | "at">, now: number): number {
  const time = when === "at" ? Date.parse(at) : (Math.ceil(now / MINUTE) + Number(when)) * MINUTE;
  if (Number.isNaN(time)) refuse("at", "Give the draw a date and a time of day.");
  return Math.ceil((time / 1000 - QUICKNET.genesis_time) / QUICKNET.period) + 1;
}

/** Every relay could be out of date, so the round must be far enough away by the device's clock too. */
export function refuseIfTooNear(round: number, now: number): void {
  const time = roundTime(QUICKNET, round);
  if (time < now + LEAST_NOTICE) {
    refuse(
      "when",
      `That time is past or too near: it is now ${moment(now)}. Entrants must note the draw at least a minute before ` +
        "it, so choose a time that is at least two minutes away.",
    );
  }
  if (time < Date.now() + LEAST_NOTICE) {
    refuse(
      "when",
      `drand's servers say that it is ${moment(now)}, but this device says ${moment(Date.now())}. Set its clock ` +
        "right, or choose a time that is later than both.",
    );
  }
}
