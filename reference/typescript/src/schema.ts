// Checking a JSON value against the part of JSON Schema that schemas/ uses. The build has put each `$ref`'s target in
// its place, and refuses a keyword that is not here.

export type Schema = boolean | Keywords;
type Keywords = {
  $ref?: Schema;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  if?: Schema;
  then?: Schema;
  else?: Schema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: RegExp;
  minItems?: number;
  maxItems?: number;
  prefixItems?: Schema[];
  items?: Schema;
  minProperties?: number;
  maxProperties?: number;
  required?: string[];
  propertyNames?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
};

/** A schema whose values have the type `T`. `valueType` is never set: it only carries that type. */
export type SchemaOf<T> = Keywords & { valueType?: T };
/** `problem` quotes nothing from the value. */
export type Misfit = { path: string[]; problem: string };

const here = (problem: string): Misfit => ({ path: [], problem });
const inside = (name: string | number, { path, problem }: Misfit): Misfit => ({ path: [`${name}`, ...path], problem });

function hasType(value: unknown, type: string): boolean {
  if (value === null) return type === "null";
  if (Array.isArray(value)) return type === "array";
  return type === "integer" ? Number.isInteger(value) : type === typeof value;
}

function valueMisfit(schema: Keywords, value: unknown): Misfit | null {
  const { type } = schema;
  const typeFits = typeof type === "string" ? hasType(value, type) : type?.some((one) => hasType(value, one));
  if (typeFits === false) return here(`must be ${type}`);
  if ("const" in schema && value !== schema.const) return here("must be equal to constant");
  if (schema.enum && !schema.enum.includes(value)) return here("must be equal to one of the allowed values");
  return null;
}

function choiceMisfit(choices: Schema[], most: number, value: unknown): Misfit | null {
  const misfits = choices.map((choice) => misfit(choice, value));
  const fitting = misfits.filter((found) => found === null).length;
  if (fitting === 0) return misfits[0] ?? here("must match a schema");
  return fitting > most ? here("must match exactly one schema") : null;
}

function combinedMisfit(schema: Keywords, value: unknown): Misfit | null {
  let found = misfit(schema.$ref, value);
  if (schema.anyOf) found ??= choiceMisfit(schema.anyOf, Infinity, value);
  if (schema.oneOf) found ??= choiceMisfit(schema.oneOf, 1, value);
  for (const part of schema.allOf ?? []) found ??= misfit(part, value);
  if (schema.if !== undefined) found ??= misfit(misfit(schema.if, value) ? schema.else : schema.then, value);
  return found;
}

function sizeMisfit(size: number, things: string, least = 0, most = Infinity): Misfit | null {
  if (size > most) return here(`must not have more than ${most} ${things}`);
  return size < least ? here(`must not have fewer than ${least} ${things}`) : null;
}

function numberMisfit({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Keywords, n: number): Misfit | null {
  if (maximum !== undefined && n > maximum) return here(`must be <= ${maximum}`);
  if (minimum !== undefined && n < minimum) return here(`must be >= ${minimum}`);
  if (exclusiveMaximum !== undefined && n >= exclusiveMaximum) return here(`must be < ${exclusiveMaximum}`);
  if (exclusiveMinimum !== undefined && n <= exclusiveMinimum) return here(`must be > ${exclusiveMinimum}`);
  return null;
}

function codePoints(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

function stringMisfit({ minLength, maxLength, pattern }: Keywords, text: string): Misfit | null {
  const isBounded = minLength !== undefined || maxLength !== undefined;
  const found = isBounded && sizeMisfit(codePoints(text), "characters", minLength, maxLength);
  if (found) return found;
  return pattern && !pattern.test(text) ? here(`must match pattern "${pattern.source}"`) : null;
}

function listMisfit({ minItems, maxItems, prefixItems, items }: Keywords, list: unknown[]): Misfit | null {
  const wrongSize = sizeMisfit(list.length, "items", minItems, maxItems);
  if (wrongSize) return wrongSize;
  for (let i = 0; i < list.length; i++) {
    const found = misfit(prefixItems?.[i] ?? items, list[i]);
    if (found) return inside(i, found);
  }
  return null;
}

function objectMisfit(schema: Keywords, object: Record<string, unknown>): Misfit | null {
  const { properties = {}, additionalProperties } = schema;
  const names = Object.keys(object);
  let found = sizeMisfit(names.length, "properties", schema.minProperties, schema.maxProperties);
  const missing = schema.required?.find((name) => !Object.hasOwn(object, name));
  if (missing !== undefined) found ??= here(`must have required property '${missing}'`);
  for (const name of names) found ??= misfit(schema.propertyNames, name);
  const memberMisfit = (name: string, member?: Schema) => {
    const within = misfit(member, object[name]);
    return within && inside(name, within);
  };
  for (const name of names.filter((other) => !Object.hasOwn(properties, other))) {
    if (additionalProperties === false) found ??= here("has a member that does not belong there");
    else found ??= memberMisfit(name, additionalProperties);
  }
  for (const [name, member] of Object.entries(properties)) {
    if (Object.hasOwn(object, name)) found ??= memberMisfit(name, member);
  }
  return found;
}

/** The first way in which the value does not fit, or null. Anything fits an absent schema. */
export function misfit(schema: Schema | undefined, value: unknown): Misfit | null {
  if (schema === undefined || schema === true) return null;
  if (schema === false) return here("must not be there");
  const found = valueMisfit(schema, value) ?? combinedMisfit(schema, value);
  if (found) return found;
  if (typeof value === "number") return numberMisfit(schema, value);
  if (typeof value === "string") return stringMisfit(schema, value);
  if (Array.isArray(value)) return listMisfit(schema, value);
  if (typeof value === "object" && value !== null) return objectMisfit(schema, value as Record<string, unknown>);
  return null;
}

export const fits = <T>(schema: SchemaOf<T>, value: unknown): value is T => misfit(schema, value) === null;
