// Reading a checkpoint and a witness's key: WIT-2 to WIT-4.
import { base64 } from "@scure/base";
import { hex, plainHash, unhex, utf8 } from "../encoding.ts";
import { demand } from "../errors.ts";

export type SignatureLine = { name: string; id: string; signature: Uint8Array };
export type Checkpoint = { text: string; origin: string; size: string; root: string; lines: SignatureLine[] };
export type Key = { name: string; id: string; publicKey: Uint8Array };

const ISSUER_TYPE = 0x01;
const WITNESS_TYPE = 0x04;
const ID_LENGTH = 4;
const MAX_LINES = 100;
const ORIGIN = /^[ -\uffff]+$/;
const SIZE = /^(0|[1-9]\d{0,18})$/;
// Both kinds of name leave out the space and the +, which stands between * and the comma.
const SIGNATURE_LINE = /^\u2014 ([!-*,-\uffff]+) (\S+)$/;
const VERIFIER_KEY = /^([!-*,-~]+)\+([0-9a-f]{8})\+(\S{44})$/;

/** Decodes base64. Text that is not the canonical encoding of some bytes gives an empty array. */
function fromBase64(text: string): Uint8Array {
  try {
    const bytes = base64.decode(text);
    return base64.encode(bytes) === text ? bytes : new Uint8Array();
  } catch {
    return new Uint8Array();
  }
}

function wellFormed(holds: boolean): void {
  demand(holds, "unreadable", "The checkpoint is not a signed note of three lines.", "checkpoint");
}

function readLine(line: string): SignatureLine {
  const [, name = "", encoded = ""] = SIGNATURE_LINE.exec(line) ?? [];
  const bytes = fromBase64(encoded);
  wellFormed(bytes.length > ID_LENGTH);
  return { name, id: hex(bytes.subarray(0, ID_LENGTH)), signature: bytes.subarray(ID_LENGTH) };
}

/** Parses a checkpoint, without checking its signatures (WIT-2). */
export function readCheckpoint(note: string): Checkpoint {
  wellFormed(note.endsWith("\n"));
  const [origin = "", size = "", encodedRoot = "", gap, ...lines] = note.slice(0, -1).split("\n");
  const root = fromBase64(encodedRoot);
  wellFormed(ORIGIN.test(origin) && SIZE.test(size) && root.length === 32);
  wellFormed(gap === "" && lines.length >= 1 && lines.length <= MAX_LINES);
  return { text: `${origin}\n${size}\n${encodedRoot}\n`, origin, size, root: hex(root), lines: lines.map(readLine) };
}

/** Makes a key, with the id by which a signature line refers to it (WIT-3). */
function keyOf(name: string, type: number, publicKey: Uint8Array): Key {
  const id = plainHash(utf8(`${name}\n`), Uint8Array.of(type), publicKey).slice(0, 2 * ID_LENGTH);
  return { name, id, publicKey };
}

/** The name of an issuer's list, which is the first line of its checkpoints (WIT-1). */
export const originOf = (issuer: string): string => `entropy/v1/${issuer}`;

export const issuerKey = (issuer: string): Key => keyOf(originOf(issuer), ISSUER_TYPE, unhex(issuer));

/** Parses the verifier key of a witness, or refuses it (WIT-4). */
export function readWitnessKey(text: string): Key {
  const [, name = "", id, encoded = ""] = VERIFIER_KEY.exec(text) ?? [];
  const bytes = fromBase64(encoded);
  const key = keyOf(name, WITNESS_TYPE, bytes.subarray(1));
  const right = bytes.length === 33 && bytes[0] === WITNESS_TYPE && key.id === id;
  demand(right, "invalid_argument", "A witness is not given as the verifier key of a cosigner.", "witnesses");
  return key;
}
