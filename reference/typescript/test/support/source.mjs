import { fileURLToPath } from "node:url";
import { bundle, ROOT } from "../../scripts/bundle.mjs";

/** Imports TypeScript files as one module. The paths are from the package's root. */
export async function importSource(...paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("\n");
  const stdin = { contents, resolveDir: fileURLToPath(ROOT) };
  const { outputFiles } = await bundle(null, { entryPoints: [], stdin, write: false, format: "esm" });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
}
