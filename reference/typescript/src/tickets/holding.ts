// What a valid ticket holds: its chances, and how it fared (TKT-6).
import type { OutcomeOf, ParamsOf } from "../draw-spec.ts";
import { at, exactSum } from "../lists.ts";
import { chancesIn, runsOf } from "../operations/lottery.ts";
import { prizesOf } from "./prizes.ts";
import type { Ticket } from "./ticket.ts";

type Result = { result: "winner" | "alternate" | "not_drawn" | null; place: number | null; prize: string | null };
export type Holding = Result & {
  entry: string;
  number: number;
  entrants: number;
  chances: string;
  total_chances: string;
};

function resultOf({ number, commitment }: Ticket, outcome: OutcomeOf<"lottery"> | null): Result {
  if (!outcome) return { result: null, place: null, prize: null };
  const winner = outcome.numbers.indexOf(number);
  if (winner >= 0) {
    const prizes = prizesOf(commitment.description, outcome.numbers.length);
    return { result: "winner", place: winner + 1, prize: prizes && at(prizes, winner) };
  }
  const alternate = outcome.alternates.indexOf(number);
  if (alternate >= 0) return { result: "alternate", place: alternate + 1, prize: null };
  return { result: "not_drawn", place: null, prize: null };
}

export function holdingOf(ticket: Ticket, params: ParamsOf<"lottery">, outcome: OutcomeOf<"lottery"> | null): Holding {
  const { entry, number } = ticket;
  const runs = runsOf(params);
  const own = runs.findLastIndex(({ first }) => first <= number);
  return {
    entry,
    number,
    entrants: params.max - params.min + 1,
    chances: String(at(runs, own).weight),
    total_chances: String(exactSum(runs.map(chancesIn))),
    ...resultOf(ticket, outcome),
  };
}
