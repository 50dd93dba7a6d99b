// What a ticket says to its holder, and the notes that do not fit it.
import { grouped } from "../../src/english.ts";
import type { Holding } from "../../src/tickets/holding.ts";
import { bullets, type Child, el, p, untrusted } from "../dom.ts";
import type { Slice } from "../protocol.ts";
import type { Others } from "../rivals.ts";
import { noteSummary, ticketSummary } from "./parts.ts";

const MOST_NUMBERS = 10;
const MOST_DIGITS = 20;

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
  return [el("h2", "ticket description", ...resultOf(holding)), entry, el("p", "what", `You were ${standing}`)];
}

export function winningNumbers({ rows, length, alternates = 0 }: Slice): Child[] {
  const winners = length - alternates;
  const numbers = rows.slice(0, Math.min(winners, MOST_NUMBERS)).map(({ cells }) => cells[0]?.text);
  const more = winners > numbers.length && ` and ${grouped(winners - numbers.length)} more`;
  const title = winners === 1 ? "Winning number: " : "Winning numbers: ";
  return [
    el("p", { id: "numbers" }, title, el("strong", {}, numbers.join(", ")), more),
    el("p", "what", "See that the public result says the same."),
  ];
}

export function otherNotesCard({ announcements, tickets }: Others): Child {
  if (announcements.length + tickets.length === 0) return null;
  return el(
    "div",
    { id: "other-notes", className: "card box doubt" },
    el("h2", {}, "What else you noted"),
    p(
      "If any of these is for the same giveaway, ask its maker why there are two. They could show you the one that suits them.",
    ),
    bullets([...announcements.map((note) => noteSummary(note)), ...tickets.map(ticketSummary)]),
  );
}
