// From one row of a code and its fields to records: COD-4 and COD-5.
import * as schemas from "built:validators";
import { QUICKNET } from "../beacon.ts";
import { fit } from "../errors.ts";
import { isObject, type JsonObject } from "../json.ts";
import {
  type Attempt,
  attest,
  type Clock,
  type Commitment,
  commitmentId,
  type Header,
  PUBLIC_SEED,
  paramsHash,
  type Reveal,
  seedHash,
} from "../records.ts";
import { type Fields, wellMade } from "./fields.ts";

type Flags = ReturnType<typeof readFlags>;

function readFlags(byte: number) {
  const has = (bit: number) => (byte & bit) !== 0;
  wellMade(!has(128));
  wellMade(has(2) || !has(4));
  wellMade(!(has(16) && has(32)));
  return {
    previous: has(1),
    anchored: has(2),
    otherChain: has(4),
    awaitsChallenge: has(8),
    callerSeed: has(16),
    publicSeed: has(32),
    revealed: has(64),
  };
}

function seedSource(flags: Flags): Header["seed_source"] {
  if (flags.callerSeed) return "caller";
  return flags.publicSeed ? "none" : "issuer";
}

export function pair(value: unknown): unknown[] {
  wellMade(Array.isArray(value) && value.length === 2);
  return value;
}

/** The schema of the finished record checks the two values. */
function readClock(value: unknown): Clock {
  if (value === null) return { time_source: "local" };
  const [time_server, clock_offset_ms] = pair(value);
  return { time_source: "ntp", time_server, clock_offset_ms } as Clock;
}

/** Reads a commitment. `seed` is its seed if the code holds that, and otherwise the seed's hash. */
function readCommitment(row: unknown[], fields: Fields, flags: Flags): { commitment: Commitment; seed: string } {
  const [draw_spec, description, sequence, topic, clock] = row;
  wellMade(isObject(draw_spec));
  const issuer = fields.hex(32);
  const signature = fields.hex(64);
  const nonce = fields.hex(16);
  const attestationId = fields.uuid();
  const committed_at = fields.time();
  const body: JsonObject = {
    schema: "entropy/v1/commitment",
    params_hash: paramsHash(draw_spec),
    description,
    seed_source: seedSource(flags),
    committed_at,
    nonce,
    issuer,
    sequence,
    previous: flags.previous ? fields.hex(32) : null,
  };
  if (flags.anchored) {
    const round = fields.integer(8);
    body.beacon_anchor = { chain_hash: flags.otherChain ? fields.hex(32) : QUICKNET.hash, round };
  }
  if (flags.awaitsChallenge) body.await_challenge = true;
  if (topic !== null) {
    const [name, attempt] = pair(topic);
    body.topic = { name, attempt };
  }
  const seedOrHash = flags.publicSeed ? PUBLIC_SEED : fields.hex(32);
  body.seed_hash = flags.publicSeed || flags.revealed ? seedHash(seedOrHash) : seedOrHash;

  const commitment_id = commitmentId(body);
  const attestation = attest(attestationId, commitment_id, committed_at, readClock(clock));
  const whole = { ...body, draw_spec, commitment_id, attestation, signature };
  return { commitment: fit(schemas.commitment, whole, "unreadable"), seed: seedOrHash };
}

/** Reads a reveal with an empty outcome. Once the draw is made, `withOutcome` fills that in and attests it again. */
function readReveal(row: unknown[], fields: Fields, flags: Flags, commitment_id: string, seed: string): Reveal {
  const [challenge, clock] = row.slice(5);
  const attestationId = fields.uuid();
  const revealed_at = fields.time();
  const reveal: JsonObject = { schema: "entropy/v1/reveal", commitment_id, seed, revealed_at, outcome: {} };
  if (flags.anchored) reveal.beacon_signature = fields.hex(48);
  if (flags.awaitsChallenge && !flags.anchored) reveal.challenge = challenge;
  else wellMade(challenge === null);
  reveal.attestation = attest(attestationId, commitment_id, revealed_at, readClock(clock));
  return fit(schemas.reveal, reveal, "unreadable");
}

/** The next record. A reveal still lacks its outcome, because nothing is drawn until the whole code is accepted. */
export function readRow(row: unknown, fields: Fields): Attempt {
  const flags = readFlags(fields.byte());
  wellMade(Array.isArray(row) && row.length === (flags.revealed ? 7 : 5));
  const { commitment, seed } = readCommitment(row, fields, flags);
  if (!flags.revealed) return { commitment };
  return { commitment, reveal: readReveal(row, fields, flags, commitment.commitment_id, seed) };
}
