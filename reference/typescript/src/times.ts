// Times, as milliseconds since 1970: ENC-8 and ENC-9.

const SUPPLIED = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;

export const formatTime = (time: number): string => new Date(time).toISOString();

/**
 * Whether text of the right pattern is a real time (ENC-8). Date.parse accepts 30 February, so the time is formatted
 * again and compared.
 */
export function isRealTime(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && formatTime(time) === text && !text.startsWith("0000");
}

/** Parses a time that a person supplied (ENC-9), or gives null if it is not one. */
export function suppliedTime(text: string): number | null {
  const match = SUPPLIED.exec(text);
  if (!match) return null;
  const [, date, clock, seconds = "00", fraction = "", sign = "+", hours = "0", minutes = "0"] = match;
  const wall = `${date}T${clock}:${seconds}.000Z`;
  if (!isRealTime(wall)) return null;
  const offset = (sign === "-" ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
  return Date.parse(wall) + Math.ceil(Number(fraction.padEnd(9, "0")) / 1e6) - offset;
}

const HELD_MARGIN = 60_000;

/** Whether something was held at least a minute before the round (ASR-4). */
export const heldInTime = (heldSince: number, roundTime: number): boolean => heldSince <= roundTime - HELD_MARGIN;
