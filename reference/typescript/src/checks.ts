// The ten checks: VER-5 to VER-8, and VER-10's changes when there is no reveal.
import { inOrder, knownChain, roundHolds } from "./beacon.ts";
import { operationOf, type Spec } from "./draw-spec.ts";
import { outcome } from "./draws.ts";
import { equal } from "./encoding.ts";
import { type Expectations, matches } from "./expect.ts";
import type { JsonObject } from "./json.ts";
import { slightDifference } from "./phrases.ts";
import * as records from "./records.ts";

type Evidence = {
  commitment: records.Commitment;
  /** Null if the commitment's spec is refused. */
  spec: Spec | null;
  expect: Expectations;
  reveal?: records.Reveal;
  outcome?: JsonObject;
};
export type Fault = { field: string; message: string };
/** A check gives its faults, or null where it does not apply. */
type Check<Given> = (evidence: Given) => Fault[] | null;

export const unless = (holds: boolean, field: string, message: string): Fault[] => (holds ? [] : [{ field, message }]);

const UNMET = {
  issuer: "The issuer's key is not the one that you expected.",
  commitment_id: "The id is not the one that you were given.",
  topic: "The draw does not have the topic that you expected.",
  challenge: "The draw does not use your phrase.",
  draw_spec: "The list or the rules are not the agreed ones. The order of a list counts.",
  witnesses: "You expected witnesses, and this is not a proof of a witnessed draw.",
  series: "You expected a series, and this is not a history.",
};

function unmet(member: keyof typeof UNMET, { commitment, reveal, expect }: Evidence): Fault {
  const field = `expect.${member}`;
  const used = records.kindOf(commitment) === "challenge" ? reveal?.challenge : undefined;
  if (member === "challenge" && used !== undefined && expect.challenge !== undefined) {
    const difference = slightDifference(expect.challenge, used);
    if (difference) {
      const why = "Any difference gives another result, so this does not count as your phrase.";
      return { field, message: `The draw's phrase differs from yours only in ${difference}. ${why}` };
    }
  }
  return { field, message: UNMET[member] };
}

const CHECKS = {
  params_hash_matches: ({ commitment: c }) =>
    unless(
      records.paramsHash(c.draw_spec) === c.params_hash,
      "commitment.draw_spec",
      "The list or the rules are not the ones that the commitment was made with.",
    ),

  commitment_attestation_valid: ({ commitment: c }) =>
    unless(
      records.commitmentAttested(c),
      "commitment.attestation",
      "The time stamp on the commitment does not match the commitment.",
    ),

  signature_valid: ({ commitment: c }) =>
    unless(records.signed(c), "commitment.signature", "The signature does not fit the key that the commitment names."),

  records_linked: ({ commitment: c, reveal: r }) => {
    const kind = records.kindOf(c);
    const adds = (member: "beacon_signature" | "challenge", wanted: boolean) =>
      unless(
        !r || member in r === wanted,
        `reveal.${member}`,
        `A ${kind} draw ${wanted ? "needs a" : "has no"} ${member}.`,
      );
    const id = c.commitment_id;
    return [
      ...unless(records.commitmentId(c) === id, "commitment.commitment_id", "The commitment does not fit its own id."),
      ...unless(records.wellFormed(c), "commitment", "The commitment mixes settings that cannot go together."),
      ...unless(!r || r.commitment_id === id, "reveal.commitment_id", "The reveal belongs to another commitment."),
      ...adds("beacon_signature", kind === "beacon"),
      ...adds("challenge", kind === "challenge"),
    ];
  },

  seed_produces_commitment_hash: ({ commitment: c, reveal: r }) =>
    r ? unless(records.seedHash(r.seed) === c.seed_hash, "reveal.seed", "The seed is not the committed one.") : null,

  reveal_attestation_valid: ({ reveal: r }) =>
    r
      ? unless(
          records.revealAttested(r),
          "reveal.attestation",
          "The time stamp on the result does not match the result.",
        )
      : null,

  // ENC-8's times sort as text.
  commitment_precedes_reveal: ({ commitment: c, reveal: r }) =>
    r
      ? unless(c.committed_at <= r.revealed_at, "reveal.revealed_at", "The result is dated before the draw was set up.")
      : null,

  beacon_anchor_valid: ({ commitment: { beacon_anchor: anchor, committed_at }, reveal: r, expect }) => {
    if (!anchor) return null;
    const field = "commitment.beacon_anchor";
    const chain = knownChain(anchor, expect.beacon_chain);
    if (!chain) {
      const message = "The draw uses an unknown beacon chain. Supply its info only if you already trust who runs it.";
      return [{ field: `${field}.chain_hash`, message }];
    }
    const holds = !r || (!!r.beacon_signature && roundHolds(chain, anchor.round, r.beacon_signature));
    return [
      ...unless(
        inOrder(chain, anchor.round, committed_at),
        `${field}.round`,
        "The round is not after the commitment's date, or is past the year 9999.",
      ),
      ...unless(holds, "reveal.beacon_signature", "The reveal does not hold the beacon's signature for that round."),
    ];
  },

  outcome_reproducible: ({ commitment: c, spec, reveal: r, outcome: saved }) => {
    if (!spec) return [{ field: "commitment.draw_spec", message: "The rules do not describe a draw that can be run." }];
    if (!r) return null;
    const seed = records.drawSeed(c, r);
    if (!seed) return [{ field: "reveal", message: "The reveal lacks what is needed to run the draw again." }];
    const same = operationOf(spec).longEnough(spec.params, r.outcome) && equal(outcome(spec, seed), r.outcome);
    return [
      ...unless(same, "reveal.outcome", "Running the draw again gives another result."),
      ...unless(!saved || equal(saved, r.outcome), "outcome", "The file holds two different results."),
    ];
  },

  expectations_met: (evidence) => {
    const given = matches(evidence.expect, evidence.commitment, evidence.spec, evidence.reveal);
    if (given.length === 0) return null;
    return given.filter(({ met }) => !met).map(({ member }) => unmet(member, evidence));
  },
} satisfies Record<string, Check<Evidence>>;

export type CheckName = keyof typeof CHECKS;
export type Findings<Name extends string = CheckName> = {
  valid: boolean;
  checks: Record<Name, boolean | null>;
  failures: (Fault & { check: Name })[];
};

/** Makes every check in a table, whatever the others say. */
export function findingsFrom<Name extends string, Given>(
  table: Record<Name, Check<Given>>,
  evidence: Given,
): Findings<Name> {
  const checks = {} as Findings<Name>["checks"];
  const failures: Findings<Name>["failures"] = [];
  for (const check of Object.keys(table) as Name[]) {
    const faults = table[check](evidence);
    checks[check] = faults === null ? null : faults.length === 0;
    for (const fault of faults ?? []) failures.push({ check, ...fault });
  }
  return { valid: failures.length === 0, checks, failures };
}

export const runChecks = (evidence: Evidence): Findings => findingsFrom<CheckName, Evidence>(CHECKS, evidence);

/** The faults of a receipt or commitment inside another document, other than those of `expectations_met`. */
export const recordFaults = ({ failures }: Findings): Fault[] =>
  failures.filter(({ check }) => check !== "expectations_met").map(({ field, message }) => ({ field, message }));

/** The faults that `expectations_met` found in such records, or null if that check does not apply. */
export function expectationFaults({ checks, failures }: Findings): Fault[] | null {
  if (checks.expectations_met === null) return null;
  return failures.filter(({ check }) => check === "expectations_met").map(({ field, message }) => ({ field, message }));
}
