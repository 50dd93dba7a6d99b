// The result that is shown while a beacon round is still being checked.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import { giveaway } from "../support/giveaways.mjs";
import { choose, commit, publicAt, reveal } from "../support/records.mjs";
import { honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

describePage("an unchecked result", (world) => {
  const commitment = commit(choose(), publicAt(1000));
  const receipt = reveal(commitment, { beacon_signature: SIGNATURES[1000] });

  async function seesUnchecked() {
    await world.reader.sees("Not checked yet");
    assert.equal(await world.reader.has("#trust, .fair"), false);
    await world.reader.assertOnFirstScreen("#unchecked");
  }

  it("comes first for a receipt, and turns green only with the verdict", async () => {
    const { reader } = world;
    await reader.noteBeacon(commitment);
    const goOn = await reader.openAndPause(receipt, "examine");
    await seesUnchecked();
    assert.deepEqual(await reader.texts("#unchecked .cell"), receipt.reveal.outcome.items);
    await audit(world.page, "unchecked");
    await goOn();
    assert.equal((await reader.trust()).isGreen, true);
    assert.equal(await reader.has("#unchecked *"), false);
  });

  it("comes first for a ticket whose round is fetched", async () => {
    const { reader, relays } = world;
    const { ticket, winners } = giveaway();
    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    const goOn = await reader.openAndPause(ticket(winners[0]), "verifiedTime");
    await seesUnchecked();
    assert.match(await reader.text("#unchecked"), /Your ticket won: Gold/);
    await goOn();
    assert.equal((await reader.trust()).assurance, "consistent");
  });

  it("is taken away when the receipt's signature is false", async () => {
    const { reader } = world;
    const goOn = await reader.openAndPause(reveal(commitment, { beacon_signature: SIGNATURES[256] }), "examine");
    await seesUnchecked();
    await goOn();
    assert.equal((await reader.trust()).assurance, "invalid");
    assert.equal(await reader.has(".cell"), false);
  });

  it("is taken away when the relays lie", async () => {
    const { reader, relays } = world;
    relays.serve((_, response) => response.end(JSON.stringify({ round: 1000, signature: SIGNATURES[256] })));
    await reader.setClock(timeOfRound(1000));
    const goOn = await reader.openAndPause(commitment, "verifiedTime");
    await seesUnchecked();
    await goOn();
    await reader.sees("could not be fetched yet");
    assert.equal(await reader.has("#unchecked *, #trust"), false);
  });

  it("never appears for a commitment that was altered", async () => {
    const { reader, page } = world;
    await reader.load();
    await page.$eval("#unchecked", (area) => {
      window.shown = 0;
      new MutationObserver(() => window.shown++).observe(area, { childList: true });
    });
    await reader.paste({ ...receipt, commitment: { ...commitment, description: "Added later" } });
    assert.equal((await reader.trust()).assurance, "invalid");
    assert.equal(await page.evaluate(() => window.shown), 0);
  });
});
