// Writing the reveal of a public draw, which needs no secret (REC-7, REC-9).
import { randomBytes } from "@noble/hashes/utils.js";
import { accept } from "../../src/draw-spec.ts";
import { asUuid, hex } from "../../src/encoding.ts";
import { attest, type Commitment, PUBLIC_SEED, type Receipt } from "../../src/records.ts";
import { withOutcome } from "../../src/reveal.ts";
import { formatTime } from "../../src/times.ts";
import type { Published } from "../protocol.ts";

/** For a public commitment that passed inspection. The receipt is then judged like any other. */
export function finish(commitment: Commitment, { signature, now }: Published): Receipt {
  const { commitment_id } = commitment;
  // A slow clock must not date the reveal before its commitment.
  const revealed_at = formatTime(Math.max(now, Date.parse(commitment.committed_at)));
  const unfinished = {
    schema: "entropy/v1/reveal",
    commitment_id,
    seed: PUBLIC_SEED,
    beacon_signature: signature,
    outcome: {},
    revealed_at,
    attestation: attest(asUuid(hex(randomBytes(16))), commitment_id, revealed_at, { time_source: "local" }),
  };
  return { commitment, reveal: withOutcome(commitment, accept(commitment.draw_spec), unfinished) };
}
