// What a page puts on paper. With PICTURES set to a folder, it also saves the PDF there, to be looked at.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BROWSER } from "./world.mjs";

/** Prints the page, and gives the lines of its sheet. Only Chromium lets a test see that nothing else is printed. */
export async function printedLines(page, name) {
  await page.waitForSelector("#sheet li");
  const pdf = Buffer.from(await page.pdf({ format: "a4" }));
  assert.equal(pdf.subarray(0, 5).toString(), "%PDF-");
  if (process.env.PICTURES) writeFileSync(join(process.env.PICTURES, `${name}, ${BROWSER}.pdf`), pdf);
  const lines = await page.$$eval("#sheet :is(h1, h2, p, li)", (all) => all.map(({ textContent }) => textContent));
  if (BROWSER === "chromium") {
    await page.emulateMediaType("print");
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts as printed.
    const rendered = await page.evaluate(() => document.body.innerText);
    await page.emulateMediaType();
    assert.deepEqual(rendered.split(/\n+/), lines);
  }
  return lines;
}

/** Taps Print, and waits until the page asks the browser to print. */
export async function tapPrint(reader) {
  await reader.page.evaluate(() => {
    window.print = () => Object.assign(window, { printed: true });
  });
  await reader.tap("Print");
  await reader.until(() => window.printed);
}
