// Proofs of witnessed draws, for a reader who came late.
import assert from "node:assert/strict";
import { it } from "node:test";
import { AGREED, newWitness, otherLeaf, proof, TOPIC, WITNESS } from "../support/proofs.mjs";
import { timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

describePage("proofs", (world) => {
  async function check(document, answers) {
    await world.reader.load();
    await world.reader.paste(document);
    if (answers) await world.reader.answer(answers);
    return world.reader.trust();
  }

  it("calls a proof fair with the typed key, topic and witnesses", async () => {
    const second = newWitness("witness.example/two");
    const given = proof({ earlier: [otherLeaf("rota")], witnesses: [WITNESS, second] });
    const witnesses = `${WITNESS.verifierKey}\n${second.verifierKey}`;
    const { assurance, isGreen, text } = await check(given, { ...AGREED, witnesses });
    assert.deepEqual([assurance, isGreen], ["fair", true]);
    assert.match(text, /a witness is honest.*the key, topic and exactly these witnesses were agreed first/);
    assert.match(text, /first witnessed draw.*2 of the 2 that the proof names.*Give every agreed witness/);
    assert.doesNotMatch(text, /issuer is honest/);
    assert.deepEqual(await world.reader.texts("#draw .cell"), given.receipt.reveal.outcome.items);
    await world.reader.assertOnFirstScreen("#trust");
  });

  it("fills in no key, topic or witness from a proof", async () => {
    const { assurance, text } = await check(proof());
    assert.equal(assurance, "consistent");
    assert.match(
      text,
      /^Not shown to be fair: no witness was checked\..*Enter the issuer's key, the topic and the key of every agreed witness/,
    );
    const values = await world.page.$$eval("#expect :is(input, textarea)", (fields) =>
      fields.map(({ value }) => value),
    );
    assert.equal(values.join(""), "");
    const shown = await world.reader.text("main");
    for (const detail of [AGREED.issuer, TOPIC, WITNESS.name]) assert.ok(!shown.includes(detail), detail);
  });

  it("does not call a bare receipt fair when witnesses are typed", async () => {
    const { assurance, text } = await check(proof().receipt, AGREED);
    assert.equal(assurance, "invalid");
    assert.match(text, /^Not shown to be fair: this is not a proof/);
  });

  it("is not green, and leads with that, when no witness is typed", async () => {
    const { isGreen, text } = await check(proof(), { ...AGREED, witnesses: "" });
    assert.equal(isGreen, false);
    assert.match(text, /^No witness was checked\..*the issuer is honest.*0 of the 1 that the proof names/);
  });

  it("shows no result of a proof that was cosigned late, by a stranger, or after another draw at its topic", async () => {
    for (const [options, words] of [
      [{ cosignedAt: timeOfRound(1000) }, /^Your witnesses are not shown to have seen this draw in time/],
      [{ witnesses: [newWitness(WITNESS.name)] }, /^Your witnesses are not shown/],
      [{ earlier: [otherLeaf(TOPIC)] }, /^This is not the first witnessed draw under its topic/],
    ]) {
      const { assurance, text } = await check(proof(options), AGREED);
      assert.equal(assurance, "invalid");
      assert.match(text, words);
      assert.equal(await world.reader.has("#draw"), false);
    }
  });

  it("lists similar topics, and puts fair in doubt", async () => {
    const { assurance, isGreen, text } = await check(proof({ earlier: [otherLeaf("prize/2027.03")] }), AGREED);
    assert.deepEqual([assurance, isGreen], ["fair", false]);
    assert.match(text, /^In doubt.*topics that look like this one/);
    assert.deepEqual(await world.reader.texts("#similar-topics li"), ["prize/2027.03"]);
  });

  it("points to a witness's key that cannot be used", async () => {
    await check(proof());
    await world.reader.answer({ ...AGREED, witnesses: WITNESS.verifierKey.slice(0, -1) });
    assert.equal(await world.page.evaluate(() => document.activeElement.id), "witnesses");
  });
});
