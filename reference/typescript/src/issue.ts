// Making the commitment of a public draw: REC-1 to REC-7. It needs no secret, so its key signs once and is thrown away.
import * as schemas from "built:validators";
import { ed25519 } from "@noble/curves/ed25519.js";
import { randomBytes } from "@noble/hashes/utils.js";
import { inOrder, QUICKNET } from "./beacon.ts";
import { accept } from "./draw-spec.ts";
import { asUuid, hex } from "./encoding.ts";
import { demand, fit } from "./errors.ts";
import type { JsonObject } from "./json.ts";
import { attest, type Commitment, commitmentId, PUBLIC_SEED, paramsHash, seedHash, signedMessage } from "./records.ts";
import { formatTime } from "./times.ts";

/** `now` is in milliseconds since 1970, and `round` is a round of quicknet. */
export type Request = { draw_spec: JsonObject; description: string; now: number; round: number };

export function issuePublicDraw({ draw_spec, description, now, round }: Request): Commitment {
  accept(draw_spec);
  const committed_at = formatTime(now);
  demand(inOrder(QUICKNET, round, committed_at), "invalid_argument", "The round is not in the future.", "round");
  const { secretKey, publicKey } = ed25519.keygen();
  const body = {
    schema: "entropy/v1/commitment",
    params_hash: paramsHash(draw_spec),
    description,
    seed_hash: seedHash(PUBLIC_SEED),
    seed_source: "none",
    committed_at,
    nonce: hex(randomBytes(16)),
    issuer: hex(publicKey),
    sequence: 1,
    previous: null,
    beacon_anchor: { chain_hash: QUICKNET.hash, round },
  };
  const commitment_id = commitmentId(body);
  const attestation = attest(asUuid(hex(randomBytes(16))), commitment_id, committed_at, { time_source: "local" });
  const signature = hex(ed25519.sign(signedMessage({ attestation, commitment_id }), secretKey));
  secretKey.fill(0);
  return fit(schemas.commitment, { ...body, draw_spec, commitment_id, attestation, signature }, "invalid_argument");
}
