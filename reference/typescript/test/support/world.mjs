// A browser and its servers for one file of page tests. TEST_BROWSER chooses the browser.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe } from "node:test";
import { launch, pathOf } from "./browsers.mjs";
import { Maker } from "./maker.mjs";
import { Reader, SLOW_MACHINE } from "./reader.mjs";
import { honest, startDeadEnd, startRelays, startSite, timeOfRound } from "./servers.mjs";

export const BROWSER = process.env.TEST_BROWSER ?? "chromium";

/**
 * Each test starts with no notes, when the device and the relays are both at round 256. An error in the page fails it,
 * unless `isExpected` holds for the message.
 */
export function describePage(title, defineTests, { isExpected = () => false } = {}) {
  const skip = !pathOf(BROWSER) && !process.env.CI && `${BROWSER} is not installed`;
  describe(`${title}, in ${BROWSER}`, { skip }, () => {
    const errors = [];
    const world = {};

    before(async () => {
      world.folder = mkdtempSync(join(tmpdir(), "entropy-page-"));
      world.deadEnd = await startDeadEnd();
      world.relays = await startRelays();
      world.site = await startSite(world.relays.addresses);
      world.browser = await launch(BROWSER, world.deadEnd.port);
      world.page = await world.browser.newPage();
      world.page.on("pageerror", (error) => errors.push(error.message));
      world.page.on("dialog", (dialog) => dialog.accept());
      world.reader = new Reader(world.page, `${world.site.origin}/verify.html`);
      world.maker = new Maker(world.page, `${world.site.origin}/draw.html`);
    });

    beforeEach(async () => {
      await world.reader.leave();
      await world.page.evaluate(() => localStorage.clear());
      await world.reader.setClock(timeOfRound(256));
      await world.reader.scaleDeadlines(SLOW_MACHINE);
      world.relays.serve(honest(256));
      world.relays.requests.length = 0;
    });

    afterEach(() => {
      const unexpected = errors.splice(0).filter((message) => !isExpected(message));
      assert.deepEqual(unexpected, []);
    });

    after(async () => {
      await world.browser?.close();
      for (const server of [world.site, world.relays, world.deadEnd]) server?.close();
      rmSync(world.folder, { recursive: true });
    });

    defineTests(world);
  });
}
