// The page's Content-Security-Policy, as a browser enforces it.
import assert from "node:assert/strict";
import { it } from "node:test";
import { describePage } from "../support/world.mjs";

function defineTests(world) {
  it("stops other connections and injected scripts", async () => {
    const { reader, page, deadEnd } = world;
    await reader.load();
    await page.evaluate((address) => fetch(address, { mode: "no-cors" }).catch(() => null), `${deadEnd.origin}/leak`);
    assert.ok(!deadEnd.requests.includes("/leak"));
    const ran = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return window.ran === true;
    });
    assert.equal(ran, false);
  });
}

// Firefox reports each thing that a policy stops as an error of the page, some time later.
describePage("the policy", defineTests, { isExpected: (message) => message.includes("Content-Security-Policy") });
