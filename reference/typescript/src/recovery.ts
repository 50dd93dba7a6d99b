// The seeds and attestation ids that an issuer can derive again: RCV-1 to RCV-3.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { asUuid, canonical, hex, tag, unhex } from "./encoding.ts";
import { demand } from "./errors.ts";

export type Call = {
  private_key: string;
  operation: "commit" | "draw";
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

/** The seed that a repeated request gets again (RCV-2), or null if it gets a fresh one. */
export function derivedSeed({ private_key, operation, nonce, topic, caller, request_id }: Call): string | null {
  if (operation === "draw") {
    if (topic === null && request_id === null) return null;
    return derive(private_key, "draw-seed", [nonce, topic]);
  }
  if (request_id === null) return null;
  const unguessable = /^[0-9a-fA-F]{32,}$/.test(request_id);
  demand(unguessable, "invalid_argument", "On a commit, request_id must be 32 or more hex digits.", "request_id");
  return derive(private_key, "commit-seed", [nonce, topic, caller, request_id]);
}

/** The attestation id that a repeated request gets again (RCV-3), or null if it gets a random one. */
export function derivedAttestationId({ private_key, caller, request_id }: Call): string | null {
  if (request_id === null) return null;
  const digits = derive(private_key, "request", [caller, request_id]);
  return asUuid(`${digits.slice(0, 12)}8${digits.slice(13, 16)}8${digits.slice(17, 32)}`);
}
