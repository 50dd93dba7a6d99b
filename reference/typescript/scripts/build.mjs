// Writes dist/adapter.mjs and dist/verify.html.
import { writeFileSync } from "node:fs";
import { bundle, ROOT } from "./bundle.mjs";
import { buildPage, DRAND_RELAYS } from "./page.mjs";

await bundle("src/adapter.ts", { platform: "node", format: "esm", outfile: "dist/adapter.mjs" });
writeFileSync(new URL("dist/verify.html", ROOT), await buildPage(DRAND_RELAYS));
