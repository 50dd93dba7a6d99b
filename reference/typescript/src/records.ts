// The commitment and the reveal: REC-1 to REC-9.
import { concatBytes } from "@noble/hashes/utils.js";
import { canonical, hash, plainHash, tag, unhex, utf8 } from "./encoding.ts";
import type { JsonObject } from "./json.ts";
import { ed25519Holds } from "./signature.ts";
import { isRealTime } from "./times.ts";

export type Kind = "plain" | "beacon" | "challenge";
export type Anchor = { chain_hash: string; round: number };
export type Clock = { time_source: "local" | "ntp"; time_server?: string; clock_offset_ms?: number };
export type Attestation = Clock & { id: string; attested_at: string; payload: string; sha256: string };
export type Header = {
  schema: string;
  commitment_id: string;
  draw_spec?: JsonObject;
  params_hash: string;
  description: string;
  seed_hash: string;
  seed_source: "issuer" | "caller" | "none";
  committed_at: string;
  nonce: string;
  issuer: string;
  sequence: number;
  previous: string | null;
  topic?: { name: string; attempt: number };
  beacon_anchor?: Anchor;
  await_challenge?: true;
  attestation: Attestation;
  signature: string;
};
export type Commitment = Header & { draw_spec: JsonObject };
export type SeedInputs = { seed: string; beacon_signature?: string; challenge?: string };
export type Reveal = SeedInputs & {
  schema: string;
  commitment_id: string;
  outcome: JsonObject;
  revealed_at: string;
  attestation: Attestation;
};
export type Receipt = { commitment: Commitment; reveal: Reveal; outcome?: JsonObject };
export type Attempt = { commitment: Commitment; reveal?: Reveal };
export type History = { schema: string; attempts: Attempt[] };

export const PUBLIC_SEED = "00".repeat(32);

const canonicalWithout = (record: object, ...names: string[]) =>
  canonical(Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name))));

export const paramsHash = (spec: JsonObject): string => hash("params", canonical(spec));
export const seedHash = (seed: string): string => plainHash(unhex(seed));
export const commitmentId = (c: JsonObject): string =>
  hash("commitment", canonicalWithout(c, "commitment_id", "draw_spec", "attestation", "signature"));
export const revealHash = (r: Omit<Reveal, "attestation">): string =>
  hash("reveal", canonicalWithout(r, "attestation"));
const attestationHash = (a: Omit<Attestation, "sha256">): string => plainHash(canonicalWithout(a, "sha256"));
export const signedMessage = ({
  attestation,
  commitment_id,
}: Pick<Header, "attestation" | "commitment_id">): Uint8Array =>
  concatBytes(tag("signature"), canonical({ attestation, commitment_id }));

/** Makes an attestation, which ties a hash to a time (REC-4). */
export function attest(id: string, payload: string, time: string, clock: Clock): Attestation {
  const members = { id, attested_at: time, ...clock, payload };
  return { ...members, sha256: attestationHash(members) };
}

const attests = (a: Attestation, payload: string, time: string): boolean =>
  a.payload === payload && a.attested_at === time && a.sha256 === attestationHash(a);

export const commitmentAttested = (c: Header): boolean => attests(c.attestation, c.commitment_id, c.committed_at);
export const revealAttested = (r: Reveal): boolean => attests(r.attestation, revealHash(r), r.revealed_at);

export const signed = (c: Header): boolean => ed25519Holds(unhex(c.signature), signedMessage(c), unhex(c.issuer));

export const hasRealTimes = (record: Header | Reveal): boolean =>
  isRealTime("committed_at" in record ? record.committed_at : record.revealed_at) &&
  isRealTime(record.attestation.attested_at);

/** The kind of a commitment (REC-7). An ill-formed one has a kind too, so that every check can run (VER-5). */
export function kindOf(c: Header): Kind {
  if (c.beacon_anchor) return "beacon";
  return c.await_challenge ? "challenge" : "plain";
}

/** Whether the commitment's settings can go together (REC-7). */
export function wellFormed(c: Header): boolean {
  switch (kindOf(c)) {
    case "plain":
      return c.seed_source !== "none";
    case "beacon":
      return !c.await_challenge && (c.seed_source !== "none" || c.seed_hash === seedHash(PUBLIC_SEED));
    case "challenge":
      return c.seed_source === "issuer";
  }
}

/** The seed that drives the draw (REC-8), or null if the reveal lacks what its kind needs. */
export function drawSeed(c: Header, { seed, beacon_signature, challenge }: SeedInputs): string | null {
  const mix = (name: string, last: Uint8Array) => hash(name, unhex(c.commitment_id), unhex(seed), last);
  switch (kindOf(c)) {
    case "plain":
      return seed;
    case "beacon":
      return beacon_signature === undefined ? null : mix("beacon-seed", unhex(plainHash(unhex(beacon_signature))));
    case "challenge":
      return challenge === undefined ? null : mix("challenge-seed", utf8(challenge));
  }
}
