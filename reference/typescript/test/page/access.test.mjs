// Whether everyone can use the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import axe from "axe-core";
import { giveaway } from "../support/giveaways.mjs";
import { AGREED, otherLeaf, proof } from "../support/proofs.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, history, NAMES, publicAt, reveal } from "../support/records.mjs";
import { down, timeOfRound } from "../support/servers.mjs";
import { BROWSER, describePage } from "../support/world.mjs";

describePage("access", (world) => {
  // Only Chromium lets a test change the colour scheme.
  const schemes = BROWSER === "chromium" ? ["light", "dark"] : [null];
  async function audit(state) {
    const { page } = world;
    await page.$$eval("main details", (folds) => folds.forEach((fold) => void fold.setAttribute("open", "")));
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    for (const [i, value] of schemes.entries()) {
      if (value) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      const options = i === 0 ? {} : { runOnly: ["color-contrast"] };
      const { violations } = await page.evaluate((given) => window.axe.run(given), options);
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${state}, ${value}: ${id} at ${nodes[0].target}`),
        [],
      );
    }
  }

  it("can be worked by keyboard", async () => {
    const { reader, page } = world;
    await reader.open(commit(choose(), CHALLENGE));
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await reader.text("#phrase");
    await page.keyboard.press("Tab");
    assert.equal(await reader.text("#report :focus"), "Copy the phrase");
  });

  it("gives axe-core nothing to find, in light or dark", async () => {
    const { reader, relays } = world;
    await reader.load();
    await audit("empty");
    const commitment = commit(choose(), { ...CHALLENGE, description: "Lunch" });
    await reader.paste(commitment);
    await reader.tap("Note this draw and make my phrase");
    const challenge = await reader.text("#phrase");
    await audit("phrase");
    await reader.paste(reveal(commitment, { challenge }));
    await reader.search("a");
    await audit("fair");
    await reader.paste(reveal(commitment, { challenge: "another" }));
    await audit("invalid");
    await reader.paste(history([draw(choose(["a", "a"]), attemptAt("game", 1))]));
    await audit("doubt");
    relays.serve(down);
    await reader.paste(commit(choose(), publicAt(1000)));
    await audit("countdown");
    await reader.setClock(timeOfRound(1000));
    await reader.sees("could not be fetched yet");
    await audit("no relay");
  });

  it("gives axe-core nothing to find in a giveaway", async () => {
    const { reader } = world;
    const { announcement, receipt, ticket, winners } = giveaway();
    const winner = ticket(winners[0]);
    await reader.open(winner);
    await audit("ticket");
    await reader.noteTicket(winner);
    await audit("noted ticket");
    await reader.noteAnnouncement(announcement);
    await audit("announcement");
    await reader.paste({ ...winner, reveal: receipt.reveal });
    await audit("winning ticket");
    await reader.paste(giveaway().ticket(1));
    await audit("ticket of another draw");
    await reader.paste(receipt);
    await reader.search(`${winners[0]}`);
    await audit("lottery");
  });

  it("gives axe-core nothing to find in a proof, or in the everyday draws", async () => {
    const { reader } = world;
    await reader.load();
    await reader.paste(proof({ earlier: [otherLeaf("prize/2027.03")] }));
    await reader.answer(AGREED);
    await audit("proof");
    for (const [operation, params, wanted] of [
      ["dice", { notation: "4d6kh3+1", count: 2 }, "12"],
      ["assign", { items: NAMES, groups: ["Red", "Blue"], strata: [1, 1, 2, 2] }, "a"],
      ["quota", { attributes: { plan: { free: 3, pro: 1 } }, n: 4 }, "pro"],
      ["match", { items: NAMES, apart: [["alice", "bob"]] }, "a"],
    ]) {
      await reader.paste(draw({ operation, params }));
      await reader.search(wanted);
      await audit(operation);
    }
  });
});
