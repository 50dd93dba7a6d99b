import { memberNames, type Validator } from "built:validators";
import { misfit } from "./schema.ts";

export type ErrorCode = "limit_exceeded" | "invalid_json" | "invalid_argument" | "unreadable" | "unsupported";

/** ENC-10. */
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

/** The step's value, or its refusal. Any other exception is a bug, and is not caught. */
export function attempt<T>(step: () => T): T | EntropyError {
  try {
    return step();
  } catch (error) {
    if (error instanceof EntropyError) return error;
    throw error;
  }
}

/** The step's value. Whatever it is refused for, the error has this code. */
export function refusedAs<T>(code: ErrorCode, step: () => T, parameter?: string): T {
  const result = attempt(step);
  if (result instanceof EntropyError) throw new EntropyError(code, result.message, parameter);
  return result;
}

/** Whoever wrote the input chose any name that the schemas lack, so a message never repeats one. */
const spoken = (name: string) => (memberNames.has(name) || /^\d{1,7}$/.test(name) ? name : "*");

export function fit<T>(schema: Validator<T>, value: unknown, code: ErrorCode): T {
  const found = misfit(schema, value);
  if (!found) return value as T;
  const { path, problem } = found;
  throw new EntropyError(code, `${path.map(spoken).join(".") || "The top level"} ${problem}.`, path.join(".") || null);
}
