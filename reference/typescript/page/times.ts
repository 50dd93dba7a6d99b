// Times and durations, as a reader sees them.
import { counted } from "../src/english.ts";

const FORMAT: Intl.DateTimeFormatOptions = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};

/** In the device's time zone, which it names. */
export const moment = (time: number): string => new Date(time).toLocaleString(undefined, FORMAT);

/** To the second, which shows attempts that were made in one burst. */
export const exactMoment = (time: number): string =>
  new Date(time).toLocaleString(undefined, { ...FORMAT, second: "2-digit" });

export function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (days > 0) return `${counted(days, "day")} ${hours % 24} h`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  if (minutes > 0) return `${minutes} min ${seconds % 60} s`;
  return `${seconds} s`;
}

/** A relay can be a few seconds behind without any clock being wrong. */
const TOLERANCE = 15_000;

/** Says that the device is ahead of the beacon's latest round, if it is and the draw's round is still to come. */
export function fastClock(latest: number | null, drawTime: number): string | null {
  if (latest === null || latest >= drawTime || Date.now() - latest <= TOLERANCE) return null;
  return (
    `Your device's clock seems to be fast. By the beacon it is ${moment(latest)}, and the draw is in ` +
    `${duration(drawTime - latest)}. Set the clock right, and load this page again.`
  );
}
