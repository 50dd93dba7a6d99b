// The npm package. Its declarations are published from this file alone, so no exported type may name another file's.
import { ASSURANCES } from "./assurance.ts";
import { utf8 } from "./encoding.ts";
import { attempt, EntropyError } from "./errors.ts";
import { isObject } from "./json.ts";
import { inspectDocument, readInput, verifyDocument } from "./verification.ts";

/** JSON text, a code or a link, as a string or as UTF-8; or a parsed JSON value. */
export type Input = string | Uint8Array | URL | object;

/** From the lowest to the highest. `consistent` shows only that the records agree with each other. */
export type Level = "consistent" | "unpredictable" | "fair";

/** A reason not to rely on a verdict's level. */
export type Doubt =
  "one_outcome" | "all_chosen" | "order_matters" | "short_phrase" | "no_chance" | "series_broken" | "list_changed";

/** What you knew before the result. A value that is copied from the receipt proves nothing. */
export interface Expect {
  commitment_id?: string;
  /** The phrase that you chose after you were given the id. */
  challenge?: string;
  /** When you first held the id. A string needs an offset, as in `2027-01-31T09:05Z`. */
  held_since?: string | Date;
  ticket_held_since?: string | Date;
  issuer?: string;
  topic?: string;
  /** The agreed list and settings. */
  draw_spec?: object;
  /** For a history: the draw spec of the agreed first deal. The order of its list does not count. */
  series?: object;
  /** The verifier key of every agreed witness. */
  witnesses?: readonly string[];
  /** The info of a beacon chain other than quicknet. */
  beacon_chain?: object;
}

export interface Options {
  expect?: Expect;
  /** The lowest level to accept. The default is `consistent`. Any higher level is also refused if there is a doubt. */
  require?: Level;
  /** The doubts to accept. */
  allowDoubts?: readonly Doubt[];
}

/** What every verdict and inspection has. */
export interface Findings {
  valid: boolean;
  /** The findings in plain English. It quotes no text from the records. */
  summary: string;
  /** Each check by name. It is null where the check does not apply. */
  checks: Record<string, boolean | null>;
  failures: { check: string; field: string; message: string }[];
  warnings: string[];
  doubts: Doubt[];
}

export interface Verdict extends Findings {
  assurance: Level | "invalid";
  /** What the level depends on, as codes. `rests_on` has a sentence for each. */
  conditions: string[];
  rests_on: string[];
  /** For a valid receipt or proof. */
  draw_spec?: Record<string, unknown>;
  /** For a valid receipt or proof, or a valid ticket that has its reveal. */
  outcome?: Record<string, unknown> | null;
  /** For a history. */
  attempts?: { revealed: boolean; assurance: Level | "invalid"; outcome?: Record<string, unknown> }[];
  /** For a valid history that has a deal: the first attempt that does not join up, and each change to the list. */
  series?: { broken_at: number | null; changes: { attempt: number; joined: unknown[]; left: unknown[] }[] };
  /** For a valid ticket. `result` is null before the draw. */
  ticket?: { entry: string; number: number; result: string | null; prize: string | null } | null;
}

export interface Inspection extends Findings {
  commitment_id: string;
  /** For a valid commitment. */
  draw_spec?: Record<string, unknown>;
  /** For a valid draw that a beacon decides. */
  beacon: { chain_hash: string; round: number; round_time: string } | null;
}

export type ErrorCode =
  "invalid" | "below_assurance" | "unreadable" | "unsupported" | "invalid_argument" | "invalid_json" | "limit_exceeded";

/** Every refusal. With the codes `invalid` and `below_assurance`, `verdict` has the findings. */
export class VerifyError extends Error {
  override readonly name = "VerifyError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly verdict: Verdict | Inspection | null = null,
  ) {
    super(message);
  }
}

const NO_RESULT = "This is a commitment, which holds no result. Use inspect, or verify the draw's receipt.";

/** A misspelt or misplaced option would otherwise weaken the check in silence. */
function refuseOtherOptions(options: unknown, names: string[]): void {
  if (!isObject(options) || Object.keys(options).some((name) => !names.includes(name))) {
    throw new VerifyError(
      "invalid_argument",
      `The options must be an object with no members but: ${names.join(", ")}.`,
    );
  }
}

function jsonOf(value: unknown, code: ErrorCode): Uint8Array {
  try {
    return utf8(JSON.stringify(value));
  } catch {
    throw new VerifyError(code, "The value cannot be written as JSON.");
  }
}

function bytesOf(input: Input): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof URL) return utf8(input.href);
  if (typeof input !== "string") return jsonOf(input, "unreadable");
  // Encoding would put U+FFFD in its place, and so hide what ENC-3 refuses.
  if (!input.isWellFormed()) throw new VerifyError("unreadable", "The text holds a lone surrogate.");
  return utf8(input);
}

/** Reads the input and judges it. It throws unless every check passes. */
function judged<Answer extends Verdict | Inspection>(
  input: Input,
  expect: Expect | undefined,
  judge: (document: unknown, expect?: Uint8Array) => Answer,
): Answer {
  const expectText = expect === undefined ? undefined : jsonOf(expect, "invalid_argument");
  const answer = attempt(() => judge(readInput(bytesOf(input)).document, expectText));
  if (answer instanceof EntropyError) throw new VerifyError(answer.code, answer.message);
  if (answer.valid) return answer;
  throw new VerifyError("invalid", answer.failures[0]?.message ?? answer.summary, answer);
}

/**
 * Verifies a receipt, a history, a ticket or a proof. It never returns an invalid verdict, since any object is truthy:
 * it throws a `VerifyError` instead, as it does for a verdict below `require` or with a doubt that is not allowed.
 */
export function verify(input: Input, options: Options = {}): Verdict {
  refuseOtherOptions(options, ["expect", "require", "allowDoubts"]);
  const { expect, require: level = "consistent", allowDoubts = [] } = options;
  const wanted = ASSURANCES.indexOf(level);
  if (wanted < 1) throw new VerifyError("invalid_argument", "require must be consistent, unpredictable or fair.");
  if (!Array.isArray(allowDoubts)) throw new VerifyError("invalid_argument", "allowDoubts must be a list.");

  const verdict = judged<Verdict>(input, expect, (document, expectText) => {
    if (isObject(document) && document.schema === "entropy/v1/commitment")
      throw new VerifyError("unreadable", NO_RESULT);
    return verifyDocument(document, true, expectText);
  });
  if (ASSURANCES.indexOf(verdict.assurance) < wanted) {
    throw new VerifyError("below_assurance", `The verdict is ${verdict.assurance}, and not ${level}.`, verdict);
  }
  // DBT-4: a doubt fails any level above the lowest, unless it is named.
  const doubts = verdict.doubts.filter((doubt) => !allowDoubts.includes(doubt));
  if (level !== "consistent" && doubts.length > 0) {
    throw new VerifyError("below_assurance", `The verdict has doubts: ${doubts.join(", ")}.`, verdict);
  }
  return verdict;
}

/** Checks a commitment or a ticket before its result. It throws a `VerifyError` unless every check passes. */
export function inspect(input: Input, options: Pick<Options, "expect"> = {}): Inspection {
  refuseOtherOptions(options, ["expect"]);
  return judged<Inspection>(input, options.expect, (document, expect) => inspectDocument(document, true, expect));
}
