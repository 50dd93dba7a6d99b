// Makes records that the vectors lack. It hashes and signs with Node's own crypto, and takes only the draw from src/.
import { createHash, createPrivateKey, createPublicKey, sign } from "node:crypto";
import { freshBytes } from "./bytes.mjs";
import { importSource } from "./source.mjs";

const { random } = await importSource("src/draws.ts");

export const QUICKNET = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
/** Before the quicknet rounds that the tests anchor to. */
const COMMITTED_AT = "2023-08-23T15:10:00.000Z";
export const SEED = "07".repeat(32);
const PUBLIC_SEED = "00".repeat(32);

/** An object cannot hold the order itself, since JavaScript puts a key such as "9" before "10". */
function canonical(value) {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join()}}`;
}

const tagged = (name, value) => `entropy/v1/${name}\0${canonical(value)}`;
const bytes = (hex) => Buffer.from(hex, "hex");

export function sha256(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}

function attest(payload, attested_at) {
  const id = freshBytes(16)
    .toString("hex")
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  const members = { id, attested_at, time_source: "local", payload };
  return { ...members, sha256: sha256(canonical(members)) };
}

/** What comes before the 32 bytes of an Ed25519 key, in PKCS #8. */
const KEY_PREFIX = bytes("302e020100300506032b657004220420");

export function newIssuer() {
  const privateKey = createPrivateKey({
    key: Buffer.concat([KEY_PREFIX, freshBytes(32)]),
    format: "der",
    type: "pkcs8",
  });
  const publicKey = createPublicKey(privateKey);
  return { privateKey, key: publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("hex") };
}

export const ISSUER = newIssuer();

export const NAMES = ["alice", "bob", "carol", "dave"];
export const choose = (items = NAMES, more = {}) => ({ operation: "choose", params: { items, ...more } });
export const shuffle = (items = NAMES) => ({ operation: "shuffle", params: { items } });

export const CHALLENGE = { await_challenge: true };
export const publicAt = (round) => ({ seed_source: "none", beacon_anchor: { chain_hash: QUICKNET, round } });

const seedOf = ({ seed_source }) => (seed_source === "none" ? PUBLIC_SEED : SEED);

export function commit(draw_spec, changes = {}, issuer = ISSUER) {
  const body = {
    schema: "entropy/v1/commitment",
    params_hash: sha256(tagged("params", draw_spec)),
    description: "",
    seed_hash: sha256(bytes(seedOf(changes))),
    seed_source: "issuer",
    committed_at: COMMITTED_AT,
    nonce: freshBytes(16).toString("hex"),
    issuer: issuer.key,
    sequence: 1,
    previous: null,
    ...changes,
  };
  const commitment_id = sha256(tagged("commitment", body));
  const signed = { commitment_id, attestation: attest(commitment_id, body.committed_at) };
  const signature = sign(null, Buffer.from(tagged("signature", signed)), issuer.privateKey).toString("hex");
  return { ...body, ...signed, signature, draw_spec };
}

function drawSeed(id, seed, { challenge, beacon_signature }) {
  if (challenge) return sha256("entropy/v1/challenge-seed\0", bytes(id), bytes(seed), challenge);
  if (!beacon_signature) return seed;
  return sha256("entropy/v1/beacon-seed\0", bytes(id), bytes(seed), bytes(sha256(bytes(beacon_signature))));
}

function trueOutcome(draw_spec, seed) {
  const { seed: _seed, seeded: _seeded, ...outcome } = random(Buffer.from(JSON.stringify({ ...draw_spec, seed })));
  return outcome;
}

/** The receipt. `added` holds any `challenge` or `beacon_signature`, and an `outcome` to state in place of the true one. */
export function reveal(commitment, added = {}) {
  const { commitment_id, draw_spec, committed_at } = commitment;
  const seed = seedOf(commitment);
  const outcome = added.outcome ?? trueOutcome(draw_spec, drawSeed(commitment_id, seed, added));
  const body = { schema: "entropy/v1/reveal", commitment_id, seed, outcome, revealed_at: committed_at, ...added };
  return { commitment, reveal: { ...body, attestation: attest(sha256(tagged("reveal", body)), committed_at) } };
}

export const draw = (draw_spec, changes) => reveal(commit(draw_spec, changes));

export const attemptAt = (name, attempt) => ({ topic: { name, attempt }, sequence: attempt });
export const history = (attempts) => ({ schema: "entropy/v1/history", attempts });
