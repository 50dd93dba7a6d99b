// Builds the npm package: src/library.ts as one module that holds its dependencies, with its declarations.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle, licencesOf, ROOT, read } from "./bundle.mjs";

const inRoot = (path) => fileURLToPath(new URL(path, ROOT));

export const TSC = inRoot("node_modules/typescript/bin/tsc");

/** Runs npm with no network, and gives what it prints. */
export const npm = (folder, ...words) =>
  execFileSync("npm", [...words, "--offline", "--no-update-notifier", "--loglevel=error"], {
    cwd: folder,
    encoding: "utf8",
  });

function manifest() {
  const { name, version, license, engines } = JSON.parse(read("package.json"));
  return {
    name,
    version,
    description: "Verifies the receipt of an Entropy random draw",
    license,
    engines,
    type: "module",
    types: "./index.d.ts",
    exports: { ".": { types: "./index.d.ts", default: "./index.js" } },
  };
}

/** Writes the package's tarball to this path. */
export async function buildPackage(tarball) {
  const scratch = mkdtempSync(join(tmpdir(), "entropy-package-"));
  const folder = join(scratch, "package");
  try {
    mkdirSync(folder);
    const options = { format: "esm", target: "es2022", metafile: true, outfile: join(folder, "index.js") };
    const { metafile } = await bundle("src/library.ts", options);
    const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", ".", "--outDir", scratch];
    execFileSync(process.execPath, [TSC, ...emit], { cwd: inRoot("."), stdio: "inherit" });
    copyFileSync(join(scratch, "src/library.d.ts"), join(folder, "index.d.ts"));
    copyFileSync(inRoot("package/README.md"), join(folder, "README.md"));
    copyFileSync(inRoot("../../LICENSE"), join(folder, "LICENSE"));
    writeFileSync(join(folder, "THIRD-PARTY.txt"), `${licencesOf(Object.keys(metafile.inputs))}\n`);
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest(), null, 2)}\n`);
    const [{ filename }] = JSON.parse(npm(folder, "pack", "--json"));
    copyFileSync(join(folder, filename), tarball);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
