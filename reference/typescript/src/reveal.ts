// Writing a reveal, which anyone who holds its inputs can do: REC-8 and REC-9.
import type { Spec } from "./draw-spec.ts";
import { outcome } from "./draws.ts";
import { demand } from "./errors.ts";
import { attest, type Commitment, drawSeed, type Reveal, revealHash } from "./records.ts";

/** The reveal with its true outcome, attested again under the same id and clock. */
export function withOutcome(commitment: Commitment, spec: Spec, unfinished: Reveal): Reveal {
  const seed = drawSeed(commitment, unfinished);
  demand(seed !== null, "unreadable", "The reveal lacks what is needed to run the draw.");
  const reveal = { ...unfinished, outcome: outcome(spec, seed) };
  const { id, attested_at: _time, payload: _payload, sha256: _hash, ...clock } = unfinished.attestation;
  return { ...reveal, attestation: attest(id, revealHash(reveal), reveal.revealed_at, clock) };
}
