// Accepting a draw spec: DRW-1, DRW-2 and the limits.
import * as schemas from "built:validators";
import { size } from "./encoding.ts";
import { demand, fit } from "./errors.ts";
import { isObject, type JsonObject } from "./json.ts";
import type { Operation } from "./operations/operation.ts";
import { OPERATIONS } from "./operations/table.ts";

export type OperationName = keyof typeof OPERATIONS;
export type ParamsOf<Name extends OperationName> = ReturnType<(typeof OPERATIONS)[Name]["fill"]>;
export type OutcomeOf<Name extends OperationName> = ReturnType<(typeof OPERATIONS)[Name]["draw"]>;

export type GivenSpec = { operation: string; params?: JsonObject };
/** A spec that is accepted and filled. */
export type Spec = { [Name in OperationName]: { operation: Name; params: ParamsOf<Name> } }[OperationName];

export const MAX_SIZE = 67_108_864;
const MAX_DEPTH = 32;
const MAX_COUNT = 1_000_000;

const isOperation = (name: string): name is OperationName => Object.hasOwn(OPERATIONS, name);

/** The operation that takes this spec's params. */
export const operationOf = ({ operation }: Pick<Spec, "operation">): Operation<unknown, JsonObject> =>
  OPERATIONS[operation];

/** The spec of each part of a batch, or else the spec itself. */
export const drawsIn = (spec: Spec): Spec[] =>
  spec.operation === "batch" ? spec.params.parts.map(({ draw_spec }) => draw_spec) : [spec];

const objectsIn = (list: unknown): JsonObject[] => (Array.isArray(list) ? list.filter(isObject) : []);

const hasLaterDistribution = ({ distribution }: JsonObject): boolean =>
  typeof distribution === "string" && !schemas.distributionNames.includes(distribution);

function drawNamesSomethingLater({ operation, params }: JsonObject): boolean {
  if (typeof operation !== "string") return false;
  if (!isOperation(operation)) return true;
  if (!isObject(params)) return false;
  if (operation === "sample") return hasLaterDistribution(params);
  if (operation !== "records") return false;
  const fields = objectsIn(params.fields);
  const cases = fields.flatMap((field) => (isObject(field.cases) ? objectsIn(Object.values(field.cases)) : []));
  return fields.some(hasLaterDistribution) || cases.some(hasLaterDistribution);
}

/** Whether the spec names an operation or a distribution that this release does not have (VER-3, BAT-6). */
export function namesSomethingLater(spec: JsonObject): boolean {
  if (spec.operation !== "batch" || !isObject(spec.params)) return drawNamesSomethingLater(spec);
  return objectsIn(spec.params.parts).some(
    ({ draw_spec }) => isObject(draw_spec) && drawNamesSomethingLater(draw_spec),
  );
}

function deeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => deeperThan(levels - 1, member));
}

/** Checks a draw spec and fills in its defaults, or refuses it (DRW-1). `work` is what BAT-3 counts. */
export function acceptWithWork(given: unknown): { spec: Spec; work: number } {
  demand(!deeperThan(MAX_DEPTH, given), "limit_exceeded", "The draw spec is nested more than 32 deep.");
  demand(size(given) <= MAX_SIZE, "limit_exceeded", "The draw spec is larger than 64 MiB.");
  const { operation: name, params: givenParams = {} } = fit(schemas.drawSpec, given, "invalid_argument");
  demand(isOperation(name), "invalid_argument", "There is no such operation.", "operation");
  const operation = operationOf({ operation: name });
  const params = operation.fill(givenParams);
  demand(operation.count(params) <= MAX_COUNT, "limit_exceeded", "The draw has more than 1,000,000 items or values.");
  const work = operation.checkRequirements(params);
  demand(operation.worstCase(params) <= MAX_SIZE, "limit_exceeded", "The outcome could be larger than 64 MiB.");
  return { spec: { operation: name, params } as Spec, work };
}

export const accept = (given: unknown): Spec => acceptWithWork(given).spec;
