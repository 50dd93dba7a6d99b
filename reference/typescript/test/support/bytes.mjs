// What stands for chance in the tests' keys, nonces and salts, so that the winners are the same in every run.
import { createHash } from "node:crypto";

let calls = 0;

/** They differ from one call to the next. */
export const freshBytes = (length) => createHash("shake256", { outputLength: length }).update(`${++calls}`).digest();
