// Runs axe-core on what a page shows. With PICTURES set to a folder, it also saves that state there, to be looked at.
import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { BROWSER } from "./world.mjs";

// Only Chromium lets a test change the colour scheme.
const SCHEMES = BROWSER === "chromium" ? ["light", "dark"] : [null];

const useScheme = (page, value) => value && page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);

export async function audit(page, state) {
  for (const scheme of process.env.PICTURES ? SCHEMES : []) {
    await useScheme(page, scheme);
    await page.screenshot({ path: join(process.env.PICTURES, `${state}, ${scheme}.png`), fullPage: true });
  }
  await page.$$eval("main details", (folds) => folds.forEach((fold) => void fold.setAttribute("open", "")));
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  assert.ok(overflow <= 0, `${state} scrolls sideways`);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [i, scheme] of SCHEMES.entries()) {
    await useScheme(page, scheme);
    const options = i === 0 ? {} : { runOnly: ["color-contrast"] };
    const { violations } = await page.evaluate((given) => window.axe.run(given), options);
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${state}, ${scheme}: ${id} at ${nodes[0].target}`),
      [],
    );
  }
}
