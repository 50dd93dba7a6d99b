// The time now, by a verified round, and the round that will decide the draw.
import { QUICKNET, roundHolds, roundTime } from "../../src/beacon.ts";
import { latestAnswers } from "../relay.ts";
import { exactMoment, moment } from "../times.ts";
import type { Form } from "./plan.ts";
import { refuse, TooNearStop } from "./questions.ts";

/** `when` is `soon`, a number of minutes from now, or `at`. */
export type Timing = Pick<Form, "when" | "at">;

const MINUTE = 60_000;
/** A note must be made a minute before the round (ASR-4), and the post takes a minute to reach anyone. */
const LEAST_NOTICE = 2 * MINUTE;

const NO_RELAY =
  "None of drand's servers gave a time that this page could verify, so no draw was made. Check that you are online, " +
  "and try again.";

/** The time of a round of quicknet, or null if the signature does not hold. */
export const verifiedTime = (round: number, signature: string): number | null =>
  roundHolds(QUICKNET, round, signature) ? roundTime(QUICKNET, round) : null;

/** The time of the latest round that verifies. */
export async function beaconTime(): Promise<number> {
  for (const { round, signature } of await latestAnswers(QUICKNET.hash)) {
    const time = verifiedTime(round, signature);
    if (time !== null) return time;
  }
  return refuse("when", NO_RELAY);
}

const nextMinute = (time: number): number => Math.ceil(time / MINUTE) * MINUTE;

/** Every relay could be out of date, so a round must be far enough away by the device's clock too. */
const earliest = (now: number): number => Math.max(now, Date.now()) + LEAST_NOTICE;

function timeAskedFor({ when, at }: Timing, now: number): number {
  if (when === "at") return Date.parse(at);
  return nextMinute(when === "soon" ? earliest(now) : now + Number(when) * MINUTE);
}

function refuseIfTooNear(time: number, now: number): void {
  if (time >= earliest(now)) return;
  if (time >= now + LEAST_NOTICE && Date.now() - now > MINUTE) {
    refuse(
      "when",
      `drand's servers say that it is ${moment(now)}, but this device says ${moment(Date.now())}. Set its clock ` +
        "right, or choose a time that is later than both.",
    );
  }
  // The time that is advised must still be far enough away once it has been typed and reviewed.
  const advised = nextMinute(earliest(now) + MINUTE);
  throw new TooNearStop(
    "when",
    `That time is past or too near: it is now ${exactMoment(now)}, and entrants need time to note the draw. Choose ` +
      `${moment(advised)} or later.`,
  );
}

/** The first round at or after the time that was asked for. */
export function roundFor(timing: Timing, now: number): number {
  const time = timeAskedFor(timing, now);
  if (Number.isNaN(time)) refuse("at", "Give the draw a date and a time of day.");
  refuseIfTooNear(time, now);
  return Math.ceil((time / 1000 - QUICKNET.genesis_time) / QUICKNET.period) + 1;
}
