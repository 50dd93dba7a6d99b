// Turns schemas/ into constants for src/schema.ts, with no prose, and with each `$ref` replaced by its target.
import { readdirSync, readFileSync } from "node:fs";

export const SCHEMAS = new URL("../../../schemas/", import.meta.url);
export const EXPORTS = {
  auditExpect: "audit.json#/$defs/expect",
  brief: "brief.json",
  commitment: "commitment.json",
  drawSpec: "draw-spec.json",
  expect: "expect.json",
  exploreArguments: "explore.arguments.json",
  header: "commitment.json#/$defs/header",
  history: "history.json",
  proof: "proof.json",
  randomArguments: "random.arguments.json",
  receipt: "receipt.json",
  reveal: "reveal.json",
  revealNote: "reveal-note.json",
  ticket: "ticket.json",
};

/** The keywords of src/schema.ts, by what their value is. */
const ONE_SCHEMA = ["if", "then", "else", "items", "propertyNames", "additionalProperties"];
const SCHEMA_LISTS = ["anyOf", "oneOf", "allOf", "prefixItems"];
const BOUNDS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const SIZES = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
const PLAIN = ["type", "const", "enum", "required", ...BOUNDS, ...SIZES];
/** These check nothing. */
const ANNOTATIONS = ["$schema", "$defs", "title", "description", "default"];

const readSchema = (file, reviver) => JSON.parse(readFileSync(new URL(file, SCHEMAS), "utf8"), reviver);
const isScalar = (value) => value === null || typeof value !== "object";

/** For each definition in draw-spec.json, the members that have a default. Some definitions are files of their own. */
function defaults() {
  const defaultsOf = ({ $ref, properties = {} }) =>
    $ref
      ? defaultsOf(readSchema($ref))
      : Object.fromEntries(Object.entries(properties).map(([name, member]) => [name, member.default]));
  const definitions = Object.entries(readSchema("draw-spec.json").$defs);
  return Object.fromEntries(definitions.map(([name, schema]) => [name, defaultsOf(schema)]));
}

const distributionNames = () => readSchema("draw-spec.json").$defs.sample.properties.distribution.enum;

function memberNames() {
  const names = new Set();
  const noteNames = (key, value) => {
    if (key === "properties") for (const member of Object.keys(value)) names.add(member);
    return value;
  };
  for (const file of readdirSync(SCHEMAS).filter((name) => name.endsWith(".json"))) readSchema(file, noteNames);
  return [...names];
}

function compile() {
  const lines = [];
  const constants = new Map();

  /** The name of the constant for a reference that stands in the file `from`. */
  function constantFor(reference, from) {
    const [named, pointer = ""] = reference.split("#");
    const file = named || from;
    const address = `${file}#${pointer}`;
    if (!constants.has(address)) {
      let target = readSchema(file);
      for (const step of pointer.split("/").slice(1)) target = target[step];
      const source = schemaSource(target, file);
      constants.set(address, `schema${constants.size}`);
      lines.push(`const ${constants.get(address)} = ${source};`);
    }
    return constants.get(address);
  }

  function keywordSource(keyword, value, file) {
    if (keyword === "$ref") return constantFor(value, file);
    if (keyword === "pattern") return String(new RegExp(value, "u"));
    if (ONE_SCHEMA.includes(keyword)) return schemaSource(value, file);
    if (SCHEMA_LISTS.includes(keyword)) return `[${value.map((schema) => schemaSource(schema, file))}]`;
    if (keyword === "properties") {
      return `{${Object.entries(value).map(([name, schema]) => `${JSON.stringify(name)}: ${schemaSource(schema, file)}`)}}`;
    }
    const isComparable = keyword === "const" ? isScalar(value) : [value].flat().every(isScalar);
    if (PLAIN.includes(keyword) && isComparable) return JSON.stringify(value);
    throw new Error(`src/schema.ts cannot check this ${keyword} in ${file}.`);
  }

  function schemaSource(schema, file) {
    if (typeof schema === "boolean") return String(schema);
    const keywords = Object.entries(schema).filter(([keyword]) => !ANNOTATIONS.includes(keyword));
    return `{${keywords.map(([keyword, value]) => `${keyword}: ${keywordSource(keyword, value, file)}`)}}`;
  }

  const exported = Object.entries(EXPORTS).map(
    ([name, reference]) => `export const ${name} = ${constantFor(reference)};`,
  );
  return [
    ...lines,
    ...exported,
    `export const memberNames = new Set(${JSON.stringify(memberNames())});`,
    `export const defaults = ${JSON.stringify(defaults())};`,
    `export const distributionNames = ${JSON.stringify(distributionNames())};`,
  ].join("\n");
}

export const validators = {
  name: "validators",
  setup(build) {
    build.onResolve({ filter: /^built:validators$/ }, ({ path }) => ({ path, namespace: "validators" }));
    build.onLoad({ filter: /./, namespace: "validators" }, () => ({ contents: compile() }));
  },
};
