// Judging a ticket: TKT-4 to TKT-6.
import type { Assurance, Condition } from "../assurance.ts";
import { expectationFaults, type Fault, type Findings, findingsFrom, recordFaults, unless } from "../checks.ts";
import type { Doubt } from "../doubts.ts";
import type { OutcomeOf, ParamsOf, Spec } from "../draw-spec.ts";
import { hex, unhex } from "../encoding.ts";
import type { Expectations } from "../expect.ts";
import type { Commitment, Kind } from "../records.ts";
import { heldInTime } from "../times.ts";
import { rootByPath } from "../tree.ts";
import {
  type Inspection,
  invalidVerdict,
  judgeCommitment,
  judgeReceipt,
  type Round,
  specOrNull,
  type Verdict,
} from "../verdict.ts";
import { heldBeforeCommitment, type Warning } from "../warnings.ts";
import { type Holding, holdingOf } from "./holding.ts";
import { summariseTicket, TICKET_CONDITION_WORDS } from "./summary.ts";
import { type Ticket, ticketLeaf } from "./ticket.ts";

const OWN_CONDITIONS = ["id_from_announcement", "ticket_held_early", "entry_unique"] as const;

export type TicketCondition = Condition | (typeof OWN_CONDITIONS)[number];
export type TicketWarning =
  Warning | "ticket_held_before_commitment" | "ticket_held_too_late" | "no_chance" | "others_unseen";
export type TicketCheckName = keyof typeof CHECKS;
export type TicketVerdict = Findings<TicketCheckName> & {
  assurance: Assurance;
  summary: string;
  rests_on: string[];
  conditions: TicketCondition[];
  warnings: TicketWarning[];
  doubts: Doubt[];
  commitment_id: string;
  kind: Kind | null;
  beacon: Round | null;
  outcome: OutcomeOf<"lottery"> | null;
  ticket: Holding | null;
};

type Sealed = ParamsOf<"lottery">;
type Evidence = { ticket: Ticket; records: Findings; sealed: Sealed | null };

const sealedParams = (spec: Spec | null): Sealed | null =>
  spec?.operation === "lottery" && spec.params.root !== undefined ? spec.params : null;

function pathHolds({ entry, number, salt, path }: Ticket, { min, max, root }: Sealed): boolean {
  if (number < min || number > max) return false;
  const reached = rootByPath(ticketLeaf(salt, entry), number - min, max - min + 1, path.map(unhex));
  return reached !== null && hex(reached) === root;
}

/** The checks of a ticket (TKT-4). */
const CHECKS = {
  records_valid: ({ records }) => recordFaults(records),

  draw_is_sealed: ({ sealed }) =>
    unless(sealed !== null, "commitment.draw_spec", "The draw is not a lottery over a sealed list."),

  path_holds: ({ ticket, sealed }) =>
    unless(
      sealed !== null && pathHolds(ticket, sealed),
      "path",
      "The ticket does not show that this entry has this number.",
    ),

  expectations_met: ({ records }) => expectationFaults(records),
} satisfies Record<string, (evidence: Evidence) => Fault[] | null>;

/** Whether the ticket was held in time. It is null if no time was stated, or the draw has no round. */
function heldEarly({ ticket_held_since: held }: Expectations, beacon: Round | null): boolean | null {
  if (held === undefined || !beacon) return null;
  return heldInTime(held, Date.parse(beacon.round_time));
}

/** Works out the level, conditions, warnings and doubts of a valid ticket (TKT-5). */
function assessTicket(c: Commitment, records: Verdict | Inspection, holding: Holding, expect: Expectations) {
  const early = heldEarly(expect, records.beacon);
  const fair = "route" in records && records.route === "beacon" && early === true;
  const assurance: Assurance = fair ? "fair" : "consistent";
  const conditions: TicketCondition[] = fair ? [...records.conditions, ...OWN_CONDITIONS] : [];
  const warnings: TicketWarning[] = [...records.warnings];
  if (heldBeforeCommitment(expect.ticket_held_since, c)) warnings.push("ticket_held_before_commitment");
  if (early === false) warnings.push("ticket_held_too_late");
  if (holding.chances === "0") warnings.push("no_chance");
  warnings.push("others_unseen");
  const doubts: Doubt[] = [...records.doubts];
  if (warnings.includes("no_chance")) doubts.push("no_chance");
  return { assurance, conditions, warnings, doubts, rests_on: conditions.map((code) => TICKET_CONDITION_WORDS[code]) };
}

export function judgeTicket(ticket: Ticket, expect: Expectations): TicketVerdict {
  const { commitment, reveal } = ticket;
  const { commitment_id } = commitment;
  const records = reveal
    ? judgeReceipt({ commitment, reveal, outcome: ticket.outcome }, expect)
    : judgeCommitment(commitment, expect);
  const spec = specOrNull(commitment);
  const sealed = sealedParams(spec);
  const findings = findingsFrom<TicketCheckName, Evidence>(CHECKS, { ticket, records, sealed });
  if (!findings.valid || !spec || !sealed) {
    return { ...invalidVerdict(findings), commitment_id, outcome: null, ticket: null };
  }
  const outcome = reveal ? (reveal.outcome as OutcomeOf<"lottery">) : null;
  const holding = holdingOf(ticket, sealed, outcome);
  const standing = assessTicket(commitment, records, holding, expect);
  return {
    ...findings,
    ...standing,
    commitment_id,
    summary: summariseTicket(commitment, spec, holding, standing),
    kind: records.kind,
    beacon: records.beacon,
    outcome,
    ticket: holding,
  };
}
