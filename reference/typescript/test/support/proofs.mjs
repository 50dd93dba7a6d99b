// Proofs of witnessed draws: WIT-1 to WIT-5.
import { sign } from "node:crypto";
import { attemptAt, choose, commit, ISSUER, newIssuer, publicAt, reveal, sha256 } from "./records.mjs";
import { SIGNATURES, timeOfRound } from "./servers.mjs";
import { leafHash, levelsOf, rootOf } from "./trees.mjs";

const bytes = (hex) => Buffer.from(hex, "hex");
const base64 = (...parts) => Buffer.concat(parts).toString("base64");
const keyId = (name, type, key) => sha256(`${name}\n`, Buffer.of(type), bytes(key)).slice(0, 8);

export const TOPIC = "prize/2027-03";

export function newWitness(name) {
  const { privateKey, key } = newIssuer();
  const id = keyId(name, 4, key);
  return { name, id, privateKey, verifierKey: `${name}+${id}+${base64(Buffer.of(4), bytes(key))}` };
}

export const WITNESS = newWitness("witness.example/one");

/** What a reader who knew all of it beforehand types. */
export const AGREED = { issuer: ISSUER.key, topic: TOPIC, witnesses: WITNESS.verifierKey };

function cosignature({ name, id, privateKey }, text, time) {
  const seconds = time / 1000;
  const signature = sign(null, Buffer.from(`cosignature/v1\ntime ${seconds}\n${text}`), privateKey);
  return `— ${name} ${base64(bytes(id), bytes(seconds.toString(16).padStart(16, "0")), signature)}\n`;
}

export const otherLeaf = (topic) => [sha256(topic), topic];

/** A draw at TOPIC that round 1000 decides, after the leaves in `earlier`. */
export function proof({ earlier = [], witnesses = [WITNESS], cosignedAt = timeOfRound(256) } = {}) {
  const commitment = commit(choose(), { ...publicAt(1000), ...attemptAt(TOPIC, 1) });
  const leaves = [...earlier, [commitment.commitment_id, TOPIC]];
  const root = rootOf(levelsOf(leaves.map(([id, topic]) => leafHash("entropy/v1/witnessed\0", bytes(id), topic))));
  const origin = `entropy/v1/${ISSUER.key}`;
  const text = `${origin}\n${leaves.length}\n${base64(bytes(root))}\n`;
  const signature = base64(bytes(keyId(origin, 1, ISSUER.key)), sign(null, Buffer.from(text), ISSUER.privateKey));
  const lines = [`— ${origin} ${signature}\n`, ...witnesses.map((witness) => cosignature(witness, text, cosignedAt))];
  const receipt = reveal(commitment, { beacon_signature: SIGNATURES[1000] });
  return { schema: "entropy/v1/proof", receipt, checkpoint: `${text}\n${lines.join("")}`, leaves };
}
