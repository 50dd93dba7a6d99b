// Winners, alternates and their prizes (TKT-7), in a `choose` or a `lottery`.
import { ordinal } from "../../numbers.ts";
import type { Cell, Prizes } from "../../protocol.ts";

/** For a description that names prizes. */
export function splitAtPrizes(description: string): Prizes {
  const lastBreak = description.lastIndexOf("\n");
  return {
    caption: description.slice(0, Math.max(lastBreak, 0)),
    names: description.slice(lastBreak + 1 + "Prizes: ".length),
  };
}

/** `place` counts from 0, through the winners and then the alternates. */
export function prizeCells(prizes: string[] | null, place: number): Cell[] {
  const text = prizes?.[place];
  return text === undefined ? [] : [{ lead: "wins", text }];
}

export const placeLabel = (place: number, k: number): string =>
  place < k ? ordinal(place + 1) : `${ordinal(place - k + 1)} alternate`;

export function winnersTitle(noun: string, k: number, picks: number): string {
  const winners = k === 1 ? `The ${noun}` : `The ${noun}s`;
  return picks > k ? `${winners} and alternates` : winners;
}
