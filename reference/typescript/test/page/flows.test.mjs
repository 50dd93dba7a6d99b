// What an honest draw is like for its reader.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import { codeOf } from "../support/codes.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, history, ISSUER, publicAt, reveal } from "../support/records.mjs";
import { down, honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const DIE = { operation: "int", params: { min: 1, max: 6 } };

describePage("the flows", (world) => {
  it("takes a challenge draw to fair in two visits, with no typing", async () => {
    const { reader, relays } = world;
    const commitment = commit(choose(), { ...CHALLENGE, description: "Who buys lunch" });
    await reader.open(commitment);
    assert.match(await reader.text("#draw"), /Who buys lunch.*1 winner from 4 entries.*alice.*dave/);
    await reader.assertOnFirstScreen("#step");
    await reader.tap("Note this draw and make my phrase");
    const challenge = await reader.text("#phrase");
    assert.match(challenge, /^[1-9]\d{11}$/);
    await reader.assertOnFirstScreen("#step");

    const receipt = reveal(commitment, { challenge });
    await reader.open(receipt);
    assert.deepEqual(await reader.texts("#draw .cell"), receipt.reveal.outcome.items);
    const { assurance, isGreen, text } = await reader.trust();
    assert.deepEqual([assurance, isGreen], ["fair", true]);
    assert.match(text, /^Fair, if this was the only draw and the list is right\./);
    await reader.assertOnFirstScreen("#trust");
    assert.deepEqual(relays.requests, []);
  });

  it("takes a public draw to fair in two visits, with no typing, and names the device's clock", async () => {
    const { reader, relays } = world;
    const commitment = commit(choose(), publicAt(1000));
    await reader.noteBeacon(commitment);
    assert.equal(await reader.text("#timer"), "37 min 12 s");

    await reader.leave();
    await reader.setClock(timeOfRound(65536));
    relays.serve(honest(65536));
    await reader.open(commitment);
    const { assurance, isGreen, text } = await reader.trust();
    assert.deepEqual([assurance, isGreen], ["fair", true]);
    assert.match(text, /^Fair, if .*your device's clock was right/);
    const { outcome } = reveal(commitment, { beacon_signature: SIGNATURES[1000] }).reveal;
    assert.deepEqual(await reader.texts("#draw .cell"), outcome.items);
    await reader.assertOnFirstScreen("#trust");
  });

  it("shows the winners by itself when the countdown ends", async () => {
    const { reader, relays } = world;
    await reader.noteBeacon(commit(choose(), publicAt(1000)));
    await reader.setClock(timeOfRound(1000) - 300);
    await reader.sees("The draw is in 1 s");
    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    assert.equal((await reader.trust()).assurance, "fair");
  });

  it("checks the receipt of a beacon draw with a secret seed against its note", async () => {
    const { reader } = world;
    const commitment = commit(choose(), { ...publicAt(1000), seed_source: "issuer" });
    await reader.noteBeacon(commitment);
    await reader.setClock(timeOfRound(65536));
    await reader.open(commitment);
    await reader.sees("ask them for the link");
    await reader.open(reveal(commitment, { beacon_signature: SIGNATURES[1000] }));
    assert.equal((await reader.trust()).assurance, "fair");
  });

  it("works from a saved file with no relay, where the round is pasted", async () => {
    const { reader, relays, page, site, folder } = world;
    const file = join(folder, "verify.html");
    writeFileSync(file, site.html);
    relays.serve(down);
    await reader.setClock(timeOfRound(65536));
    await page.goto(`${pathToFileURL(file)}#${codeOf(commit(choose(), publicAt(1000)))}`);
    await reader.sees("could not be fetched yet");
    await reader.fill("round", JSON.stringify({ round: 1000, signature: SIGNATURES[256] }));
    await reader.tap("Use this number");
    await reader.sees("That is not the number for this draw");
    await reader.fill("round", JSON.stringify({ round: 1000, signature: SIGNATURES[1000] }));
    await reader.tap("Use this number");
    assert.equal((await reader.trust()).assurance, "consistent");
  });

  it("saves a finished public draw as a receipt that verifies", async () => {
    const { reader, relays, page } = world;
    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    await reader.open(commit(choose(), publicAt(1000)));
    await reader.trust();
    const winner = await reader.text("#draw .cell");
    await page.evaluate(() => {
      URL.createObjectURL = (blob) => {
        window.saved = blob;
        return "";
      };
      HTMLAnchorElement.prototype.click = () => {};
    });
    await reader.tap("The whole result");
    await reader.tap("Save the receipt");
    await reader.paste(await page.evaluate(() => window.saved.text()));
    assert.equal((await reader.trust()).assurance, "consistent");
    assert.equal(await reader.text("#draw .cell"), winner);
  });

  it("reads a history, and says what it shows with and without a trusted issuer", async () => {
    const { reader } = world;
    const rolls = [1, 2, 3].map((n) => draw(DIE, { ...attemptAt("game/1", n), description: `Roll ${n}` }));
    await reader.open(history(rolls));
    assert.match(await reader.text("#whole-result"), /Roll 1.*Roll 2.*Roll 3/);
    assert.match((await reader.trust()).text, /^Not shown to be fair\..*3 attempts.*left off.*could have dropped/);
    const times = await reader.texts("#whole-result .time");
    assert.deepEqual(
      times.map((time) => /^Dated .*2023.*\d:\d\d:00/.test(time)),
      [true, true, true],
    );
    await reader.answer({ issuer: ISSUER.key });
    const { assurance, isGreen, text } = await reader.trust();
    assert.deepEqual([assurance, isGreen], ["unpredictable", false]);
    await reader.assertOnFirstScreen("#trust");
    assert.match(
      text,
      /^If the issuer is honest, .* was dropped.*long before they were used.*Later attempts may have been left off/,
    );

    await reader.paste(history([rolls[0], { commitment: rolls[1].commitment }, rolls[2]]));
    assert.match((await reader.trust()).text, /1 result is not shown/);
    await reader.paste(history([rolls[0], rolls[2]]));
    assert.equal((await reader.trust()).assurance, "invalid");
  });

  it("lets the reader see and clear the notes", async () => {
    const { reader } = world;
    await reader.noteChallenge(commit(choose(), { ...CHALLENGE, description: "First" }));
    const second = commit(choose(), { ...CHALLENGE, description: "Second" });
    const challenge = await reader.noteChallenge(second);
    await reader.open(reveal(second, { challenge }));
    await reader.tap("Your notes (2)");
    assert.match(await reader.text("#notes"), /Second.*Result seen.*First.*No result seen/);
    await reader.tap("Forget this note");
    await reader.sees("Not shown to be fair");
    await reader.tap("Forget all notes");
    await reader.sees("Your notes (0)");
    assert.equal(await reader.storedNotes(), 0);
  });

  it("gives no phrase when the browser will not keep the note", async () => {
    const { reader, page } = world;
    await reader.open(commit(choose(), CHALLENGE));
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await reader.tap("Note this draw and make my phrase");
    await reader.sees("This browser will not keep the note");
    assert.equal(await reader.has("#phrase"), false);
  });
});
