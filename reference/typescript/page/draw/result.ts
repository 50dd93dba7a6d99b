// The result of a draw that this page made, with any alternates that have stepped in.
import { accept, type OutcomeOf, type ParamsOf } from "../../src/draw-spec.ts";
import { asText } from "../../src/likeness.ts";
import { at } from "../../src/lists.ts";
import { groupsOf } from "../../src/operations/assign.ts";
import { withGroups } from "../../src/operations/split.ts";
import type { Receipt } from "../../src/records.ts";
import { prizesOf } from "../../src/tickets/prizes.ts";
import { ordinal } from "../numbers.ts";
import type { Section } from "../protocol.ts";
import { plainText } from "../unseen.ts";

/** `inPlaceOf` has those who held this place before, the first first. */
export type Winner = { place: string; name: string; prize: string; inPlaceOf: string[] };
export type Alternate = { place: string; name: string };

/** `table` starts with its headings. `winners` and `alternates` are empty for teams and for an order. */
export type Result = { sections: Section[]; table: string[][]; winners: Winner[]; alternates: Alternate[] };

const nameOf = (item: unknown): string => plainText(asText(item));

export function winnerLine({ place, name, prize, inPlaceOf }: Winner): string {
  const replacing = inPlaceOf.length > 0 ? ` (an alternate, in place of ${inPlaceOf.join(" and then ")})` : "";
  return `${place}: ${name}${prize && ` wins ${prize}`}${replacing}`;
}

/** `replaced` has the place of each winner who was replaced, counted from 0, in the order that it happened. */
function winnersOf(outcome: OutcomeOf<"choose">, description: string, replaced: number[]): Result {
  const prizes = prizesOf(description, outcome.items.length);
  const winners = outcome.items.map(
    (item, i): Winner => ({
      place: ordinal(i + 1),
      name: nameOf(item),
      prize: prizes ? nameOf(at(prizes, i)) : "",
      inPlaceOf: [],
    }),
  );
  const alternates = (outcome.alternates ?? []).map((item, i) => ({
    place: `${ordinal(i + 1)} alternate`,
    name: nameOf(item),
  }));
  for (const place of replaced) {
    const winner = winners[place];
    const next = winner && alternates.shift();
    if (!winner || !next) continue;
    winner.inPlaceOf.push(winner.name);
    winner.name = next.name;
  }
  const sections = [{ heading: winners.length === 1 ? "The winner" : "The winners", lines: winners.map(winnerLine) }];
  if (alternates.length > 0) {
    sections.push({ heading: "The alternates", lines: alternates.map(({ place, name }) => `${place}: ${name}`) });
  }
  const table = [
    ["Place", "Entry", "Prize", "In place of"],
    ...winners.map(({ place, name, prize, inPlaceOf }) => [place, name, prize, inPlaceOf.join(", ")]),
    ...alternates.map(({ place, name }) => [place, name, "", ""]),
  ];
  return { sections, table, winners, alternates };
}

function teamsOf(params: ParamsOf<"split">, { assignments }: OutcomeOf<"split">): Result {
  const members = new Map(groupsOf(withGroups(params)).names.map((team): [string, string[]] => [team, []]));
  for (const [i, team] of assignments.entries()) members.get(team)?.push(nameOf(params.items?.[i]));
  const sections = [...members].map(([heading, lines]) => ({ heading, lines }));
  const rows = sections.flatMap(({ heading, lines }) => lines.map((name) => [heading, name]));
  return { sections, table: [["Team", "Entry"], ...rows], winners: [], alternates: [] };
}

function orderOf({ shuffled }: OutcomeOf<"shuffle">): Result {
  const names = shuffled.map(nameOf);
  const sections = [{ heading: "The order", lines: names.map((name, i) => `${ordinal(i + 1)}: ${name}`) }];
  const rows = names.map((name, i) => [`${i + 1}`, name]);
  return { sections, table: [["Place", "Entry"], ...rows], winners: [], alternates: [] };
}

/** For a valid receipt of one of the three kinds of draw that the page makes. */
export function resultOf({ commitment, reveal: { outcome } }: Receipt, replaced: number[]): Result {
  const spec = accept(commitment.draw_spec);
  if (spec.operation === "split") return teamsOf(spec.params, outcome as OutcomeOf<"split">);
  if (spec.operation === "shuffle") return orderOf(outcome as OutcomeOf<"shuffle">);
  return winnersOf(outcome as OutcomeOf<"choose">, commitment.description, replaced);
}
