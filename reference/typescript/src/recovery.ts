// The seeds, keys and attestation ids that an issuer can derive again: RCV-1 to RCV-3, ASK-1, ASK-4 and SER-3.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { asUuid, canonical, hex, tag, unhex } from "./encoding.ts";
import { demand } from "./errors.ts";

export type Call = {
  private_key: string;
  operation: "commit" | "draw" | "ask";
  nonce: string;
  topic: string | null;
  caller: string;
  request_id: string | null;
};

/** Derives a secret for one purpose from the issuer's private key (RCV-1). */
function derive(privateKey: string, name: string, value: unknown): string {
  const secret = hmac(sha256, unhex(privateKey), tag("recovery"));
  return hex(hmac(sha256, secret, concatBytes(tag(name), canonical(value))));
}

/** The seed that a repeated request gets again (RCV-2, ASK-1), or null if it gets a fresh one. */
export function derivedSeed({ private_key, operation, nonce, topic, caller, request_id }: Call): string | null {
  if (operation === "ask") return derive(private_key, "asked-seed", [nonce, topic]);
  if (operation === "draw") {
    if (topic === null && request_id === null) return null;
    return derive(private_key, "draw-seed", [nonce, topic]);
  }
  if (request_id === null) return null;
  const unguessable = /^[0-9a-fA-F]{32,}$/.test(request_id);
  demand(unguessable, "invalid_argument", "On a commit, request_id must be 32 or more hex digits.", "request_id");
  return derive(private_key, "commit-seed", [nonce, topic, caller, request_id]);
}

const asAttestationId = (digits: string): string =>
  asUuid(`${digits.slice(0, 12)}8${digits.slice(13, 16)}8${digits.slice(17, 32)}`);

/** The attestation id that a repeated request gets again (RCV-3), or null if it gets a random one. */
export function derivedAttestationId({ private_key, caller, request_id }: Call): string | null {
  if (request_id === null) return null;
  return asAttestationId(derive(private_key, "request", [caller, request_id]));
}

/** The attestation id of a trial's deal, which is the same for one participant however the code is typed (SER-3). */
export function participantAttestationId(privateKey: string, topic: string, description: string): string {
  const code = description.replaceAll(" ", "").replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return asAttestationId(derive(privateKey, "participant", [topic, code]));
}

/** The key that seals the state of a form (ASK-4). */
export const formKey = (privateKey: string): string => derive(privateKey, "form-key", []);
