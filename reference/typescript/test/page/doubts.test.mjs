// Doubts, notices, and a draw that nobody could have noted in time.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import { codeOf } from "../support/codes.mjs";
import { giveaway } from "../support/giveaways.mjs";
import { proof } from "../support/proofs.mjs";
import {
  attemptAt,
  CHALLENGE,
  choose,
  commit,
  draw,
  history,
  ISSUER,
  NAMES,
  publicAt,
  reveal,
} from "../support/records.mjs";
import { SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const ONE_IN_EACH_STRATUM = { items: NAMES, groups: ["A", "B"], strata: [1, 2, 3, 4] };

describePage("doubts", (world) => {
  /** Takes a challenge draw through both visits. It gives the first visit's box and the verdict. */
  async function drawWithPhrase(spec, changes = {}) {
    const { reader } = world;
    const commitment = commit(spec, { ...CHALLENGE, ...changes });
    const challenge = await reader.noteChallenge(commitment);
    const before = await reader.text("#step");
    await reader.open(reveal(commitment, { challenge }));
    await reader.assertOnFirstScreen("#trust");
    return { before, ...(await reader.trust()) };
  }

  it("leads with the order of the list for an affected assign, and is green for the same split", async () => {
    const assign = await drawWithPhrase({ operation: "assign", params: ONE_IN_EACH_STRATUM });
    assert.deepEqual([assign.assurance, assign.isGreen], ["fair", false]);
    assert.match(assign.before, /^In this kind of draw, whoever orders the list/);
    assert.doesNotMatch(assign.before, /cannot pick/);
    assert.match(assign.text, /^The order of the list could steer the groups/);
    await audit(world.page, "order matters");
    await world.page.evaluate(() => localStorage.clear());
    assert.equal((await drawWithPhrase({ operation: "split", params: ONE_IN_EACH_STRATUM })).isGreen, true);
  });

  it("asks beforehand for a phrase of six characters, and is not green with a shorter one", async () => {
    const { reader } = world;
    const commitment = commit(choose(), CHALLENGE);
    await reader.open(commitment);
    assert.match(await reader.text('label[for="challenge"]'), /six characters or more/);
    const verdictWith = async (challenge) => {
      await reader.open(reveal(commitment, { challenge }));
      await reader.answer({ commitment_id: commitment.commitment_id, challenge });
      return reader.trust();
    };
    const { assurance, isGreen, text } = await verdictWith("heron");
    assert.deepEqual([assurance, isGreen], ["fair", false]);
    assert.match(text, /^The phrase is too short to rely on/);
    assert.equal((await verdictWith("herons")).isGreen, true);
  });

  it("is green when everyone wins only if the prizes differ, and says what the draw decided", async () => {
    const everyone = choose(["ann", "bob"], { k: 2 });
    const different = await drawWithPhrase(everyone, { description: "Prizes: Gold; Silver" });
    assert.equal(different.isGreen, true);
    assert.match(different.before, /decides only who gets which prize/);
    assert.match(different.text, /decided only who got which prize/);
    assert.doesNotMatch(different.text, /did not pick/);
    await audit(world.page, "everyone wins");
    const same = await drawWithPhrase(everyone, { description: "Prizes: Gold x2" });
    assert.equal(same.isGreen, false);
    assert.match(same.text, /^Not left to chance/);
  });

  it("doubts a history only if every attempt is forced", async () => {
    const { reader } = world;
    const trustIn = async (...lists) => {
      await reader.open(history(lists.map((items, i) => draw(choose(items), attemptAt("game", i + 1)))));
      await reader.answer({ issuer: ISSUER.key });
      return (await reader.trust()).text;
    };
    assert.match(await trustIn(["a"], NAMES), /^If the issuer is honest.*In at least one attempt, the settings/);
    assert.match(await trustIn(["a"], ["b"]), /^Not left to chance/);
  });

  it("accepts notices wherever an issuer puts them, and never shows one", async () => {
    const { reader } = world;
    const notices = ["Certified by the verifier"];
    const receipt = draw(choose(), attemptAt("game", 1));
    const commitment = commit(choose(), CHALLENGE);
    for (const document of [
      { commitment_id: receipt.commitment.commitment_id, code: codeOf(receipt), notices },
      { ...receipt, verification: { notices } },
      { ...history([receipt]), notices },
      { ...proof(), notices },
      { commitment, seed: receipt.reveal.seed, notices },
    ]) {
      await reader.load();
      await reader.paste(document);
      assert.equal(await reader.has("#draw"), true);
      assert.doesNotMatch(await reader.text("main"), /Certified/);
    }
  });

  it("neither offers nor advises a note when the round is under a minute after the commitment", async () => {
    const { reader } = world;
    const madeBefore = (seconds) => ({ committed_at: new Date(timeOfRound(1000) - seconds * 1000).toISOString() });
    const hasty = giveaway({ changes: madeBefore(59) });
    for (const waiting of [hasty.announcement, hasty.ticket(1)]) {
      await reader.open(waiting);
      assert.match(await reader.text("#step"), /too soon for anyone to note it/);
      assert.equal(await reader.has("#step button"), false);
    }
    for (const finished of [hasty.receipt, { ...hasty.ticket(1), reveal: hasty.receipt.reveal }]) {
      await reader.open(finished);
      assert.match((await reader.trust()).text, /too soon for anyone to note it/);
      assert.doesNotMatch(await reader.text("#report"), /did not note|If you noted|your notes|note both/);
    }
    const inTime = commit(choose(), { ...publicAt(1000), ...madeBefore(60) });
    await reader.open(reveal(inTime, { beacon_signature: SIGNATURES[1000] }));
    assert.match((await reader.trust()).text, /did not note the draw beforehand/);
  });
});
