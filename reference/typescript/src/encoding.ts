// Canonical form and hashes: ENC-6 and ENC-7.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { isObject } from "./json.ts";

export { bytesToHex as hex, hexToBytes as unhex } from "@noble/hashes/utils.js";

const encoder = new TextEncoder();
export const utf8 = (text: string): Uint8Array => encoder.encode(text);

/** Members in key order. JavaScript compares strings by UTF-16 code units, as RFC 8785 does. */
export const inKeyOrder = <T>(object: Record<string, T>): [string, T][] =>
  Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1));

export function canonicalText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = inKeyOrder(value).map(([key, member]) => `${JSON.stringify(key)}:${canonicalText(member)}`);
  return `{${members.join(",")}}`;
}

export const canonical = (value: unknown): Uint8Array => utf8(canonicalText(value));
export const size = (value: unknown): number => canonical(value).length;
export const equal = (a: unknown, b: unknown): boolean => canonicalText(a) === canonicalText(b);

export function allEqual(values: unknown[]): boolean {
  const first = canonicalText(values[0]);
  return values.every((value) => canonicalText(value) === first);
}

/** 32 hex digits, written as a UUID. */
export const asUuid = (digits: string): string => digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

export const tag = (name: string): Uint8Array => utf8(`entropy/v1/${name}\0`);
export const plainHash = (...parts: Uint8Array[]): string => bytesToHex(sha256(concatBytes(...parts)));
export const hash = (name: string, ...parts: Uint8Array[]): string => plainHash(tag(name), ...parts);

export function bigEndian(value: number, length: 4 | 8): Uint8Array {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(value));
  return bytes.subarray(8 - length);
}
