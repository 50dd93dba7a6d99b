// What a ticket says to its holder, and the notes that do not fit it.
import { grouped } from "../../src/english.ts";
import type { Holding } from "../../src/tickets/holding.ts";
import { type Child, el, untrusted } from "../dom.ts";
import type { Slice } from "../protocol.ts";
import { opener } from "./parts.ts";

const MOST_NUMBERS = 10;
const MOST_DIGITS = 20;
const WHAT_ALTERNATES_ARE = "It has not won. Alternates stand in, in order, if a winner drops out.";

/** Weights that are not whole can make a count of chances hundreds of digits long. */
function chancesOf({ chances, total_chances: total }: Holding): string {
  if (total.length <= MOST_DIGITS) {
    return `${BigInt(chances).toLocaleString("en")} of ${BigInt(total).toLocaleString("en")} chances`;
  }
  const percent = Number((BigInt(chances) * 1_000_000n) / BigInt(total)) / 10_000;
  return `about ${percent}% of the chances`;
}

function resultOf({ result, place, prize }: Holding): Child[] {
  if (result === "not_drawn") return ["Your ticket did not win."];
  if (result === "alternate") return [`Your ticket is alternate ${place}.`];
  return prize === null ? ["Your ticket won."] : ["Your ticket won: ", untrusted(prize)];
}

export function ticketLines(holding: Holding): Child[] {
  const standing = `number ${holding.number} of ${grouped(holding.entrants)}, with ${chancesOf(holding)}.`;
  const entry = el(
    "p",
    "description entry",
    el("span", "hint", "The entry is "),
    el("strong", { id: "entry" }, untrusted(holding.entry, true)),
  );
  if (holding.result === null) return [el("h2", "ticket", `You are ${standing}`), entry];
  return [
    el("h2", "ticket description", ...resultOf(holding)),
    holding.result === "alternate" && el("p", { id: "alternate" }, WHAT_ALTERNATES_ARE),
    entry,
    el("p", "what", `You were ${standing}`),
  ];
}

/** A winner's own number is always among those shown. `foldId` is the section that has them all, if there is one. */
export function winningNumbers({ rows, length, alternates = 0 }: Slice, holding: Holding, foldId?: string): Child[] {
  const winners = length - alternates;
  const numbers = rows.slice(0, Math.min(winners, MOST_NUMBERS)).map(({ cells }) => cells[0]?.text);
  const own = `${holding.number}`;
  if (holding.result === "winner" && !numbers.includes(own)) numbers.splice(-1, 1, own);
  const more = winners > numbers.length && opener(`and ${grouped(winners - numbers.length)} more`, foldId);
  const title = winners === 1 ? "Winning number: " : "Winning numbers: ";
  return [
    el("p", { id: "numbers" }, title, el("strong", {}, numbers.join(", ")), " ", more),
    el("p", "what", "See that the public result says the same."),
  ];
}
