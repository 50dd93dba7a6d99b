// The code of a commitment that `issue.ts` made: COD-3 to COD-6.
import { concatBytes } from "@noble/hashes/utils.js";
import { base32nopad } from "@scure/base";
import { deflateRaw } from "pako";
import { bigEndian, canonical, equal, hash, unhex, utf8 } from "../encoding.ts";
import { demand } from "../errors.ts";
import type { Commitment } from "../records.ts";
import { decode } from "./decode.ts";
import { CHECKSUM_LENGTH } from "./text.ts";

const COMMITMENT_FORM = 1;
/** The bits for a beacon anchor and for a public seed. */
const PUBLIC_DRAW_FLAGS = 2 | 32;

/** Encodes a public draw on quicknet with no topic and no predecessor. Any other commitment is refused (COD-6). */
export function encodePublicDraw(c: Commitment): string {
  demand(c.beacon_anchor !== undefined, "invalid_argument", "The commitment is not that of a beacon draw.");
  const fields = concatBytes(
    Uint8Array.of(PUBLIC_DRAW_FLAGS),
    unhex(c.issuer),
    unhex(c.signature),
    unhex(c.nonce),
    unhex(c.attestation.id.replaceAll("-", "")),
    bigEndian(Date.parse(c.committed_at), 8),
    bigEndian(c.beacon_anchor.round, 8),
  );
  const text = deflateRaw(canonical([[c.draw_spec, c.description, c.sequence, null, null]]), { level: 9 });
  const payload = concatBytes(Uint8Array.of(COMMITMENT_FORM), bigEndian(fields.length, 4), fields, text);
  const checksum = unhex(hash("code", payload)).subarray(0, CHECKSUM_LENGTH);
  const code = `entropy1${base32nopad.encode(concatBytes(payload, checksum)).toLowerCase()}`;
  demand(equal(decode(utf8(code)).document, c), "invalid_argument", "The code would not decode to this commitment.");
  return code;
}
