// Writes the two pages, the two programs and the npm package to dist/.
import { writeFileSync } from "node:fs";
import { bundle, ROOT } from "./bundle.mjs";
import { buildPackage } from "./package.mjs";
import { buildDrawPage, buildVerifyPage, DRAND_RELAYS } from "./page.mjs";

for (const name of ["adapter", "issuer"]) {
  await bundle(`src/${name}.ts`, { platform: "node", format: "esm", outfile: `dist/${name}.mjs` });
}
writeFileSync(new URL("dist/verify.html", ROOT), await buildVerifyPage(DRAND_RELAYS));
writeFileSync(new URL("dist/draw.html", ROOT), await buildDrawPage(DRAND_RELAYS));
await buildPackage(new URL("dist/entropy-verify.tgz", ROOT));
