// The conformance adapter: one JSON object a line, on standard input and output.
import * as schemas from "built:validators";
import { chi2Tail, exp, ln } from "./arithmetic.ts";
import { audit } from "./audit.ts";
import { decode } from "./codes/decode.ts";
import { readRecord } from "./documents.ts";
import { random } from "./draws.ts";
import { canonicalText, hex, utf8 } from "./encoding.ts";
import { attempt, EntropyError, fit } from "./errors.ts";
import { explore } from "./explore.ts";
import { fromWords } from "./from-words.ts";
import { readJson } from "./json.ts";
import * as records from "./records.ts";
import { type Call, derivedAttestationId, derivedSeed, formKey, participantAttestationId } from "./recovery.ts";
import { serveLines } from "./serve-lines.ts";
import { type List, seal } from "./tickets/seal.ts";
import { inspect, verify } from "./verification.ts";

const FUNCTIONS = { ln, exp, chi2_tail: chi2Tail };

function math(data: Uint8Array) {
  const request = readJson(data) as { function: keyof typeof FUNCTIONS; arguments: [number, number][] };
  return { values: request.arguments.map((list) => FUNCTIONS[request.function](...list)) };
}

function hashes(data: Uint8Array) {
  const { commitment, reveal } = fit(schemas.receipt, readRecord(data), "unreadable");
  return {
    params_hash: records.paramsHash(commitment.draw_spec),
    commitment_id: records.commitmentId(commitment),
    seed_hash: records.seedHash(reveal.seed),
    signed_message: hex(records.signedMessage(commitment)),
    reveal_hash: records.revealHash(reveal),
    draw_seed: records.drawSeed(commitment, reveal),
  };
}

type Derivation =
  | Call
  | { operation: "form"; private_key: string }
  | { operation: "participant"; private_key: string; topic: string; description: string };

function derive(data: Uint8Array) {
  const call = readJson(data) as Derivation;
  if (call.operation === "form") return { key: formKey(call.private_key) };
  if (call.operation === "participant") {
    return { attestation_id: participantAttestationId(call.private_key, call.topic, call.description) };
  }
  return { seed: derivedSeed(call), attestation_id: derivedAttestationId(call) };
}

const PROFILES = [
  "draws",
  "receipts",
  "beacon",
  "verdicts",
  "histories",
  "codes",
  "recovery",
  "everyday",
  "tickets",
  "witness",
  "doubts",
  "plans",
  "asking",
  "series",
  "edges",
];

const OPS = {
  start: () => ({ name: "entropy-verify (TypeScript)", profiles: PROFILES }),
  canonical: (data) => ({ text: canonicalText(readJson(data)) }),
  math,
  random,
  explore,
  hashes,
  verify,
  inspect,
  audit,
  decode: (data) => ({ document: decode(data).document }),
  derive,
  seal: (data) => seal(readJson(data) as List),
  from_words: fromWords,
} satisfies Record<string, (data: Uint8Array, expect?: Uint8Array) => object>;

type Request = { seq: number; op: keyof typeof OPS; data?: string; expect?: Uint8Array };

const EXPECT_MEMBER = '"expect":';

/** `expect` is the last member. It is cut out as text, because JSON.parse would hide what VRD-5 refuses. */
function readRequest(line: string): Request {
  const found = line.indexOf(EXPECT_MEMBER);
  if (found < 0) return JSON.parse(line);
  const start = found + EXPECT_MEMBER.length;
  const expect = utf8(line.slice(start, line.lastIndexOf("}")).trim());
  return { ...JSON.parse(`${line.slice(0, start)}null}`), expect };
}

function answer(line: string): object {
  const { seq, op, data = "", expect } = readRequest(line);
  const result = attempt(() => OPS[op](Buffer.from(data, "base64"), expect));
  if (!(result instanceof EntropyError)) return { seq, result };
  return { seq, error: { code: result.code, message: result.message, parameter: result.parameter } };
}

await serveLines(answer);
