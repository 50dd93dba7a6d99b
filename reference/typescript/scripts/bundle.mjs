import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { validators } from "./validators.mjs";

export const ROOT = new URL("..", import.meta.url);

export const bundle = (entry, options, plugins = []) =>
  build({
    absWorkingDir: fileURLToPath(ROOT),
    entryPoints: [entry],
    bundle: true,
    plugins: [validators, ...plugins],
    ...options,
  });
