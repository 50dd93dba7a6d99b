// Refusals, and the helpers that raise and catch them: ENC-10.
import { memberNames, type Validator } from "built:validators";
import type { ErrorObject } from "ajv";

export type ErrorCode = "limit_exceeded" | "invalid_json" | "invalid_argument" | "unreadable" | "unsupported";

/** A refusal of some input. Only its code is specified (ENC-10). */
export class EntropyError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly parameter: string | null = null,
  ) {
    super(message);
  }
}

export function demand(holds: boolean, code: ErrorCode, message: string, parameter?: string): asserts holds {
  if (!holds) throw new EntropyError(code, message, parameter);
}

/** Runs a step, and returns its value or its refusal. Any other exception is a bug, and is not caught. */
export function attempt<T>(step: () => T): T | EntropyError {
  try {
    return step();
  } catch (error) {
    if (error instanceof EntropyError) return error;
    throw error;
  }
}

/** Runs a step and returns its value. If the step refuses, the refusal is given this code. */
export function refusedAs<T>(code: ErrorCode, step: () => T, parameter?: string): T {
  const result = attempt(step);
  if (result instanceof EntropyError) throw new EntropyError(code, result.message, parameter);
  return result;
}

/** A name that no schema has was chosen by whoever wrote the input, and a message must not repeat their words (VER-9). */
const safeName = (name: string) => (memberNames.has(name) || /^\d{1,7}$/.test(name) ? name : "*");

/** The steps of the JSON Pointer at which Ajv found an error. */
function pathOf({ instancePath }: ErrorObject): string[] {
  const steps = instancePath.split("/").slice(1);
  return steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Returns the value if it fits the schema, and otherwise refuses it with this code. */
export function fit<T>(validate: Validator<T>, value: unknown, code: ErrorCode): T {
  if (validate(value)) return value;
  // Where a schema offers a choice, Ajv reports on every branch. The deepest error is from the one that was meant.
  const errors = (validate.errors ?? []).map((error) => ({ path: pathOf(error), message: error.message }));
  const { path, message } = errors.reduce((deepest, error) =>
    error.path.length > deepest.path.length ? error : deepest,
  );
  const place = path.map(safeName).join(".") || "The top level";
  throw new EntropyError(code, `${place} ${message}.`, path.join(".") || null);
}
