// The plain words of a ticket's verdict. They quote neither the entry nor a prize.
import type { Spec } from "../draw-spec.ts";
import { counted } from "../english.ts";
import type { Commitment } from "../records.ts";
import {
  CONDITION_WORDS,
  chainSentences,
  DOUBT_WORDS,
  describeDraw,
  doubtSentences,
  meaning,
  NOT_ACTED_ON,
  onlyIf,
  otherWarnings,
  WARNING_WORDS,
} from "../summary.ts";
import type { Holding } from "./holding.ts";
import type { TicketCondition, TicketVerdict, TicketWarning } from "./verdict.ts";

export const TICKET_CONDITION_WORDS: Record<TicketCondition, string> = {
  ...CONDITION_WORDS,
  id_from_announcement:
    "You took the id from the public announcement that every entrant saw, and not from this ticket.",
  ticket_held_early: "You held this ticket, and no other for this draw, by the time that you stated.",
  entry_unique: "The entry stands for you alone, as your own address does.",
};

const TICKET_WARNING_WORDS: Record<TicketWarning, string> = {
  ...WARNING_WORDS,
  ticket_held_before_commitment:
    "The time at which you held the ticket is well before the commitment's date. Nobody can hold a ticket before " +
    "it exists, so a clock or a time zone is wrong.",
  ticket_held_too_late: "You did not hold the ticket at least a minute before the beacon's round.",
  no_chance: DOUBT_WORDS.no_chance,
  others_unseen: "A ticket does not show that the other entries are real people.",
};

function resultSentence({ result, place }: Holding): string {
  if (result === "winner") return `It was drawn as winner ${place}.`;
  if (result === "alternate") return `It was drawn as alternate ${place}.`;
  if (result === "not_drawn") return "It was not drawn.";
  return "No result was checked, so this shows nothing about fairness.";
}

/** For a valid ticket. */
export function summariseTicket(
  c: Commitment,
  spec: Spec,
  holding: Holding,
  { assurance, rests_on, ...caveats }: Pick<TicketVerdict, "assurance" | "rests_on" | "warnings" | "doubts">,
): string {
  const { number, entrants, chances, total_chances, result } = holding;
  const sentences = [
    ...doubtSentences(caveats.doubts, c),
    describeDraw(spec),
    `This ticket is number ${number} in a list of ${counted(entrants, "entry", "entries")}.`,
    `Its weight is ${chances}, out of ${total_chances} in all.`,
    resultSentence(holding),
  ];
  if (result !== null) sentences.push(meaning(assurance, caveats, c), ...onlyIf(rests_on));
  sentences.push(...otherWarnings(caveats).map((warning) => TICKET_WARNING_WORDS[warning]), ...chainSentences(c));
  if (result !== null) sentences.push(NOT_ACTED_ON);
  return sentences.join(" ");
}
