// A browser that cannot run the worker.
import assert from "node:assert/strict";
import { it } from "node:test";
import { choose, draw } from "../support/records.mjs";
import { describePage } from "../support/world.mjs";

const FAULT = "This worker cannot start.";

function breakWorkers(fault) {
  const address = URL.createObjectURL(new Blob([`throw new Error("${fault}")`], { type: "text/javascript" }));
  window.Worker = class extends Worker {
    constructor() {
      super(address);
    }
  };
}

function defineTests(world) {
  it("says that it could not check, for a link and for a paste", async () => {
    const { reader, page } = world;
    await page.evaluateOnNewDocument(breakWorkers, FAULT);
    await reader.open(draw(choose()));
    assert.match(await reader.text("#report"), /^This page could not finish checking/);

    await reader.load();
    await reader.paste(draw(choose()));
    assert.match(await reader.text("#report"), /^This page could not finish checking/);
  });
}

describePage("a broken worker", defineTests, { isExpected: (message) => message.includes(FAULT) });
