// An esbuild plugin that makes the module `built:validators` from schemas/. Ajv writes the validators' code during the
// build, because the page's Content-Security-Policy allows no eval.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Ajv from "ajv/dist/2020.js";
import standaloneCode from "ajv/dist/standalone/index.js";

const SCHEMAS = new URL("../../../schemas/", import.meta.url);
const EXPORTS = {
  auditExpect: "audit.json#/$defs/expect",
  brief: "brief.json",
  commitment: "commitment.json",
  drawSpec: "draw-spec.json",
  expect: "expect.json",
  exploreArguments: "explore.arguments.json",
  fieldKind: "records.json#/$defs/kind",
  header: "commitment.json#/$defs/header",
  history: "history.json",
  proof: "proof.json",
  randomArguments: "random.arguments.json",
  receipt: "receipt.json",
  reveal: "reveal.json",
  revealNote: "reveal-note.json",
  ticket: "ticket.json",
};

const FILES = readdirSync(SCHEMAS).filter((name) => name.endsWith(".json"));

const readSchema = (file, reviver) => JSON.parse(readFileSync(new URL(file, SCHEMAS), "utf8"), reviver);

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
  for (const file of FILES) readSchema(file, noteNames);
  return [...names];
}

/** Ajv copies parts of each schema into its code, so prose would add to the page. A member's schema is never a string. */
const withoutProse = (key, value) =>
  ["title", "description"].includes(key) && typeof value === "string" ? undefined : value;

function compile() {
  const ajv = new Ajv({
    validateSchema: false,
    strictTypes: false,
    strictTuples: false,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
  // This draft's class always tracks what `unevaluated...` and `$dynamicRef` need. No schema uses those, and the
  // tracking would stop esbuild from leaving the adapter's validators out of the page.
  Object.assign(ajv.opts, { unevaluated: false, dynamicRef: false });
  for (const keyword of ["unevaluatedProperties", "unevaluatedItems", "$dynamicRef"]) ajv.removeKeyword(keyword);
  // Without an `$id`, Ajv looks for the `#/$defs/...` of a file in the schema that refers to that file.
  for (const file of FILES) ajv.addSchema({ ...readSchema(file, withoutProse), $id: file });
  return [
    standaloneCode(ajv, EXPORTS),
    `export const memberNames = new Set(${JSON.stringify(memberNames())});`,
    `export const defaults = ${JSON.stringify(defaults())};`,
    `export const distributionNames = ${JSON.stringify(distributionNames())};`,
  ].join("\n");
}

export const validators = {
  name: "validators",
  setup(build) {
    const resolveDir = fileURLToPath(new URL(".", import.meta.url));
    build.onResolve({ filter: /^built:validators$/ }, ({ path }) => ({ path, namespace: "validators" }));
    build.onLoad({ filter: /./, namespace: "validators" }, () => ({ contents: compile(), resolveDir }));
  },
};
