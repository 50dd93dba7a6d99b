import { bundle } from "../../scripts/bundle.mjs";

/** The exports of a TypeScript file, by its path from the package's root. */
export async function importSource(path) {
  const { outputFiles } = await bundle(path, { write: false, format: "esm" });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
}
