// An encoder for the tests' records, which are all on the local clock: COD-3 to COD-5, and TKT-8.
import { deflateRawSync } from "node:zlib";
import { base32nopad } from "@scure/base";
import { QUICKNET, sha256 } from "./records.mjs";

const bytes = (hex) => Buffer.from(hex.replaceAll("-", ""), "hex");
const integer = (value, length) => bytes(value.toString(16).padStart(2 * length, "0"));
const time = (text) => integer(Date.parse(text), 8);

function flagsOf({ commitment: c, reveal }) {
  const bits = [
    c.previous,
    c.beacon_anchor,
    c.beacon_anchor && c.beacon_anchor.chain_hash !== QUICKNET,
    c.await_challenge,
    c.seed_source === "caller",
    c.seed_source === "none",
    reveal,
  ];
  return bits.reduce((flags, isSet, i) => (isSet ? flags + 2 ** i : flags), 0);
}

function fieldsOf(attempt) {
  const { commitment: c, reveal } = attempt;
  const anchor = c.beacon_anchor;
  const fields = [integer(flagsOf(attempt), 1), ...[c.issuer, c.signature, c.nonce, c.attestation.id].map(bytes)];
  fields.push(time(c.committed_at));
  if (c.previous) fields.push(bytes(c.previous));
  if (anchor) fields.push(integer(anchor.round, 8));
  if (anchor && anchor.chain_hash !== QUICKNET) fields.push(bytes(anchor.chain_hash));
  if (c.seed_source !== "none") fields.push(bytes(reveal ? reveal.seed : c.seed_hash));
  if (reveal) fields.push(bytes(reveal.attestation.id), time(reveal.revealed_at));
  if (reveal && anchor) fields.push(bytes(reveal.beacon_signature));
  return fields;
}

function rowOf({ commitment: c, reveal }) {
  const row = [c.draw_spec, c.description, c.sequence, c.topic ? [c.topic.name, c.topic.attempt] : null, null];
  return reveal ? [...row, reveal.challenge ?? null, null] : row;
}

function formOf(document) {
  if (document.salt) return { form: 4, attempts: [document] };
  if (document.attempts) return { form: 3, attempts: document.attempts };
  if (document.reveal) return { form: 2, attempts: [document] };
  return { form: 1, attempts: [{ commitment: document }] };
}

export function codeOf(document) {
  const { form, attempts } = formOf(document);
  const parts = attempts.flatMap(fieldsOf);
  const rows = attempts.map(rowOf);
  if (form === 4) {
    parts.push(bytes(document.salt), ...document.path.map(bytes));
    rows.push([document.entry, document.number]);
  }
  const fields = Buffer.concat(parts);
  const text = deflateRawSync(JSON.stringify(rows));
  const payload = Buffer.concat([integer(form, 1), integer(fields.length, 4), fields, text]);
  const checksum = bytes(sha256("entropy/v1/code\0", payload)).subarray(0, 4);
  return `entropy1${base32nopad.encode(Buffer.concat([payload, checksum])).toLowerCase()}`;
}
