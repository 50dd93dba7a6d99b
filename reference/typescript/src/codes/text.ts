// From the text of a code or a link to its payload: COD-1, and steps 1 to 3 of COD-2.
import { base32nopad } from "@scure/base";
import { hash, hex } from "../encoding.ts";
import { demand, EntropyError } from "../errors.ts";

const MAX_LENGTH = 8_388_608;
export const CHECKSUM_LENGTH = 4;
const SHORTEST = 9;
const BLANKS = [0x20, 0x09, 0x0d, 0x0a];
const OPEN_OBJECT = 0x7b;
const DAMAGED = "The code is cut short, or was changed in copying. Ask for it again.";

/** One character for each byte, so that a length in characters is a length in bytes. */
const byteDecoder = new TextDecoder("latin1");

/** Removes white space, capitals and the address of a link from around a code (COD-1). */
export function tidy(input: Uint8Array): string {
  const text = byteDecoder
    .decode(input)
    .replace(/[ \t\r\n]+/g, "")
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  if (!/^(https?|file):\/\//.test(text)) return text;
  return text.slice(text.indexOf("#") + 1);
}

/** Whether the input is a code or a link (COD-1). A JSON object may be very large, so it is not tidied first. */
export function givenAsCode(input: Uint8Array): boolean {
  const first = input.find((byte) => !BLANKS.includes(byte));
  return first !== OPEN_OBJECT && tidy(input).startsWith("entropy");
}

function fromBase32(digits: string): Uint8Array {
  try {
    return base32nopad.decode(digits.toUpperCase());
  } catch {
    throw new EntropyError("unreadable", DAMAGED);
  }
}

/** Decodes a tidied code and checks its checksum. */
export function payloadOf(code: string): Uint8Array {
  demand(code.length <= MAX_LENGTH, "limit_exceeded", "The code is longer than 8 MiB.");
  demand(!/^entropy[2-9]/.test(code), "unsupported", "The code comes from a later version of Entropy.");
  const digits = code.slice("entropy1".length);
  demand(code.startsWith("entropy1") && !/[^a-z2-7]/.test(digits), "unreadable", DAMAGED);
  const bytes = fromBase32(digits);
  demand(bytes.length >= SHORTEST, "unreadable", DAMAGED);
  const payload = bytes.subarray(0, -CHECKSUM_LENGTH);
  const checksum = hex(bytes.subarray(-CHECKSUM_LENGTH));
  demand(hash("code", payload).startsWith(checksum), "unreadable", DAMAGED);
  return payload;
}
