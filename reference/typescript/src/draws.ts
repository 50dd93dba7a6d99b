// From a spec and a seed to an outcome, and the `random` request: DRW-3.
import * as schemas from "built:validators";
import { randomBytes } from "@noble/hashes/utils.js";
import { accept, type GivenSpec, operationOf, type Spec } from "./draw-spec.ts";
import { fit } from "./errors.ts";
import { type JsonObject, readJson } from "./json.ts";
import { writeBytes } from "./operations/bytes.ts";
import { requestSeed, Stream } from "./stream.ts";

export type RandomRequest = GivenSpec & { seed?: string | number };

/** Web Crypto gives at most this many bytes a call. */
const BYTES_A_CALL = 65_536;

export const outcome = (spec: Spec, seed: string): JsonObject => operationOf(spec).draw(spec.params, new Stream(seed));

function freshBytes(count: number): Uint8Array {
  const data = new Uint8Array(count);
  for (let start = 0; start < count; start += BYTES_A_CALL) {
    data.set(randomBytes(Math.min(BYTES_A_CALL, count - start)), start);
  }
  return data;
}

export function random(request: Uint8Array): JsonObject {
  const { seed: given, ...givenSpec } = fit(schemas.randomArguments, readJson(request), "invalid_argument");
  const spec = accept(givenSpec);
  if (given === undefined && spec.operation === "bytes") {
    return { ...writeBytes(spec.params, freshBytes(spec.params.count)), seeded: false, seed: null };
  }
  const source = requestSeed(given);
  return { ...outcome(spec, source.seed), ...source };
}
