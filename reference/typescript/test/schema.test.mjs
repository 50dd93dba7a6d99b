// src/schema.ts against Ajv, on the values in vectors/ and on damaged copies of them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { EXPORTS, SCHEMAS } from "../scripts/validators.mjs";
import { importSource } from "./support/source.mjs";

const VECTORS = new URL("../vectors/", SCHEMAS);
const ODD_VALUES = [null, true, 0, -1, 1, 1.5, 2 ** 53, "", "a", "😀".repeat(1000), "a".repeat(1001), [], [[]], {}];
/** Of the values that fit a schema, so many with different members are damaged. */
const MOST_DAMAGED = 40;

const jsonFiles = (folder) => readdirSync(folder).filter((name) => name.endsWith(".json"));
const read = (name, folder, reviver) => JSON.parse(readFileSync(new URL(name, folder), "utf8"), reviver);
const isObject = (value) => value?.constructor === Object;

const { misfit } = await importSource("src/schema.ts");
const built = await importSource("built:validators");
const ajv = new Ajv({ strict: false, ownProperties: true });
for (const name of jsonFiles(SCHEMAS)) ajv.addSchema(read(name, SCHEMAS), name);

/** An export is text, with a record on each line. Some vectors damage a line on purpose. */
function objectsInLine(line) {
  try {
    return line.startsWith("{") ? [JSON.parse(line)] : [];
  } catch {
    return [];
  }
}

const objects = [];
for (const name of jsonFiles(VECTORS)) {
  read(name, VECTORS, (_, value) => {
    if (isObject(value)) objects.push(value);
    if (typeof value === "string") objects.push(...value.split("\n").flatMap(objectsInLine));
    return value;
  });
}

/** Copies that differ from the value in one place. Of a list, only the start is changed. */
function* damaged(value) {
  yield* ODD_VALUES;
  if (Array.isArray(value) && value.length > 0) {
    yield* [value.slice(1), [...value, value[0]]];
    for (const [i, element] of value.slice(0, 2).entries()) {
      for (const changed of damaged(element)) yield value.with(i, changed);
    }
  }
  if (!isObject(value)) return;
  yield* [
    { ...value, toString: 1 },
    { ...value, "": 1 },
  ];
  for (const name of Object.keys(value).slice(0, 20)) {
    const { [name]: member, ...rest } = value;
    yield rest;
    for (const changed of damaged(member)) yield { ...value, [name]: changed };
  }
}

const shapeOf = (value) => [value.operation, value.params?.distribution, ...Object.keys(value.params ?? value)].join();

/** Values of many shapes, the shortest shapes first so that each operation has its turn. */
function varied(values) {
  const byShape = new Map(values.map((value) => [shapeOf(value), value]));
  return [...byShape]
    .sort(([a], [b]) => a.length - b.length)
    .slice(0, MOST_DAMAGED)
    .map(([, value]) => value);
}

for (const [name, reference] of Object.entries(EXPORTS)) {
  it(`accepts and refuses what Ajv does, for ${reference}`, () => {
    const fitsAjv = ajv.getSchema(reference);
    const fitting = varied(objects.filter((value) => fitsAjv(value)));
    assert.ok(fitting.length > 0, "no vector fits");
    for (const value of [...objects, ...fitting.flatMap((one) => [...damaged(one)])]) {
      if ((misfit(built[name], value) === null) !== fitsAjv(value)) assert.fail(JSON.stringify(value).slice(0, 2000));
    }
  });
}
