// Reading JSON: ENC-1 to ENC-5.
import { demand, EntropyError } from "./errors.ts";

export type JsonObject = Record<string, unknown>;

const MAX_BYTES = 268_435_456;
const MAX_VALUES = 10_000_000;
const MAX_DEPTH = 64;
/** Any integer of fewer digits is below 2^53, and so passes ENC-5. */
const RISKY_DIGITS = 16;

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const code = (character: string) => character.charCodeAt(0);
const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,:[]{}'].map(code);
const IN_NUMBER = new Set<number | undefined>([..."0123456789+-.eE"].map(code));

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Checks the limits of ENC-1. It also notes what JSON.parse would hide: how many members were written, and the long
 * numbers.
 */
function measure(bytes: Uint8Array) {
  demand(bytes.length <= MAX_BYTES, "limit_exceeded", "The text is larger than 256 MiB.");
  const longNumbers: Uint8Array[] = [];
  let [values, depth, members, inString] = [1, 0, 0, false];
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte === BACKSLASH && (bytes[i + 1] === BACKSLASH || bytes[i + 1] === QUOTE)) i++;
    else if (byte === QUOTE) inString = !inString;
    else if (inString) continue;
    else if (byte === COMMA) values++;
    else if (byte === COLON) members++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      values++;
      demand(++depth <= MAX_DEPTH, "limit_exceeded", "The text is nested more than 64 deep.");
    } else if (IN_NUMBER.has(byte)) {
      const start = i;
      while (IN_NUMBER.has(bytes[i + 1])) i++;
      if (i + 1 - start >= RISKY_DIGITS) longNumbers.push(bytes.subarray(start, i + 1));
    }
  }
  demand(values <= MAX_VALUES, "limit_exceeded", "The text holds more than 10,000,000 values.");
  return { members, longNumbers };
}

/** Refuses lone surrogates (ENC-3) and infinities (ENC-4), and counts the members of every object. */
function checkValue(value: unknown): number {
  if (typeof value === "string") demand(value.isWellFormed(), "invalid_json", "A string holds a lone surrogate.");
  if (typeof value === "number") demand(Number.isFinite(value), "invalid_json", "A number is too large.");
  let members = 0;
  if (Array.isArray(value)) for (const element of value) members += checkValue(element);
  if (isObject(value)) for (const key of Object.keys(value)) members += 1 + checkValue(key) + checkValue(value[key]);
  return members;
}

/** Whether a finite number, if written as an integer, is printed with the same digits once parsed (ENC-5). */
function keepsItsValue(written: string): boolean {
  if (/[.eE]/.test(written)) return true;
  const [mantissa = "", exponent = "0"] = String(Number(written)).split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return whole + fraction.padEnd(Number(exponent), "0") === written;
}

export function readJson(bytes: Uint8Array): unknown {
  const { members, longNumbers } = measure(bytes);
  let value: unknown;
  try {
    value = JSON.parse(decoder.decode(bytes));
  } catch {
    throw new EntropyError("invalid_json", "The text is not one complete JSON value in UTF-8.");
  }
  demand(checkValue(value) === members, "invalid_json", "An object has the same key twice.");
  const exact = longNumbers.every((number) => keepsItsValue(decoder.decode(number)));
  demand(exact, "invalid_json", "An integer is too long to keep its value. Write it as a string.");
  return value;
}
