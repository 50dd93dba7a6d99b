// Times, as milliseconds since 1970: ENC-8 and ENC-9.

const SUPPLIED = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;

export const formatTime = (time: number): string => new Date(time).toISOString();

/** ENC-8, for text of the right pattern. Date.parse rolls 30 February over, so the time is written back. */
export function isRealTime(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && formatTime(time) === text && !text.startsWith("0000");
}

/** ENC-9, or null if the text is no such time. */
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

/** ASR-4. */
export const heldInTime = (heldSince: number, roundTime: number): boolean => heldSince <= roundTime - HELD_MARGIN;
