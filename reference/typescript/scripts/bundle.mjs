import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { validators } from "./validators.mjs";

export const ROOT = new URL("..", import.meta.url);

export const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

export const bundle = (entry, options, plugins = []) =>
  build({
    absWorkingDir: fileURLToPath(ROOT),
    entryPoints: [entry],
    bundle: true,
    plugins: [validators, ...plugins],
    ...options,
  });

/** The name, version and licence of each package that a bundle's inputs come from. */
export function licencesOf(inputs) {
  const packages = new Set(inputs.flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version } = JSON.parse(read(`${folder}/package.json`));
    return `${name} ${version}\n\n${read(`${folder}/LICENSE`).trim()}`;
  });
  return notices.join("\n\n\n");
}
