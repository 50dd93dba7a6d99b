// What a draw's maker might try, to have the page say fair.
import assert from "node:assert/strict";
import { it } from "node:test";
import { vector } from "../../scripts/samples.mjs";
import { codeOf } from "../support/codes.mjs";
import { giveaway } from "../support/giveaways.mjs";
import {
  attemptAt,
  CHALLENGE,
  choose,
  commit,
  draw,
  history,
  ISSUER,
  newIssuer,
  publicAt,
  reveal,
  shuffle,
} from "../support/records.mjs";
import { down, honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

describePage("cheats", (world) => {
  async function assertTrust(wanted, words) {
    const { assurance, isGreen, text } = await world.reader.trust();
    assert.deepEqual([assurance, isGreen], [wanted, false]);
    assert.match(text, words);
    assert.doesNotMatch(text.replace(/If this very link .* only such post, then [^.]*/, ""), /did not pick/);
  }

  it("takes no expectation from a crafted link or file", async () => {
    const { reader, page } = world;
    const receipt = reveal(commit(choose(), CHALLENGE), { challenge: "123456789012" });
    const expect = { commitment_id: receipt.commitment.commitment_id, challenge: "123456789012" };
    const crafted = new URLSearchParams({ ...expect, expect: JSON.stringify(expect) });
    await page.goto(`${reader.address}?${crafted}#${codeOf(receipt)}&${crafted}`);
    await assertTrust("consistent", /^Not shown to be fair/);
    await reader.paste({ ...receipt, verification: { assurance: "fair", expect } });
    await assertTrust("consistent", /^Not shown to be fair/);
    await reader.paste({ ...receipt, expect });
    assert.equal(await reader.has("#trust"), false);
    assert.equal(await reader.storedNotes(), 0);
  });

  it("lets no link choose a relay or a chain", async () => {
    const { reader, page, relays, deadEnd } = world;
    const { input, expect } = vector("beacon/a-chain-with-the-default-id");
    const crafted = new URLSearchParams({ relay: deadEnd.origin, beacon_chain: JSON.stringify(expect.beacon_chain) });
    const onOwnChain = commit(choose(), { seed_source: "none", beacon_anchor: input.commitment.beacon_anchor });
    await page.goto(`${reader.address}?${crafted}#${codeOf(onOwnChain)}&${crafted}`);
    await assertTrust("invalid", /source that this page does not know/);
    assert.deepEqual(relays.requests, []);

    relays.serve(honest(1000));
    await reader.load(`&${crafted}#${codeOf(commit(choose(), publicAt(1000)))}&${crafted}`);
    await assertTrust("consistent", /^Not shown to be fair/);
    assert.ok(!deadEnd.requests.some((path) => path.includes("/public/")));
  });

  it("makes a note only on a real tap", async () => {
    const { reader, page } = world;
    const commitment = commit(choose(), CHALLENGE);
    await reader.open(commitment);
    await page.$eval("#step button", (button) => button.click());
    await reader.open(commitment);
    assert.equal(await reader.storedNotes(), 0);
  });

  it("never changes a note", async () => {
    const { reader, page } = world;
    const commitment = commit(choose(), CHALLENGE);
    const phrase = await reader.noteChallenge(commitment);
    await reader.open(commitment);
    assert.equal(await reader.text("#phrase"), phrase);

    // A tab that was opened before the note was made still has the button.
    const stored = await page.evaluate(() => ({ ...localStorage }));
    await page.evaluate(() => localStorage.clear());
    await reader.open(commitment);
    await page.evaluate((entries) => void Object.assign(localStorage, entries), stored);
    await reader.tap("Note this draw and make my phrase");
    assert.equal(await reader.text("#phrase"), phrase);
  });

  it("puts a second commitment beside the verdict, even under another key and list", async () => {
    const { reader } = world;
    await reader.noteChallenge(commit(shuffle(), { ...CHALLENGE, description: "The dropped one" }, newIssuer()));
    const kept = commit(choose(), CHALLENGE);
    const receipt = reveal(kept, { challenge: await reader.noteChallenge(kept) });
    for (const _visit of ["first", "later"]) {
      await reader.open(receipt);
      await assertTrust("fair", /^Answer the question below.*also noted 1 other draw/);
      assert.match(await reader.text("#rivals"), /The dropped one/);
    }
    await reader.assertOnFirstScreen("#trust");
  });

  it("warns of a restart, but not of an unrelated draw that was finished earlier", async () => {
    const { reader } = world;
    const finish = async (description, items) => {
      const commitment = commit(choose(items), { ...CHALLENGE, description });
      await reader.open(reveal(commitment, { challenge: await reader.noteChallenge(commitment) }));
      return (await reader.trust()).isGreen;
    };
    assert.deepEqual([await finish("Lunch", ["a", "b"]), await finish("Tea", ["c", "d"])], [true, true]);
    assert.deepEqual([await finish("Tea", ["c", "d"]), await finish("Reworded", ["b", "a"])], [false, false]);
    assert.deepEqual([await finish(""), await finish("")], [true, false]);
  });

  it("warns of a sealed draw that was made again under one description, though its root is new", async () => {
    const { reader } = world;
    const finish = async (description) => {
      const { announcement, receipt } = giveaway({ changes: { description } });
      await reader.noteAnnouncement(announcement);
      await reader.open(receipt);
      return reader.has("#rivals");
    };
    assert.deepEqual([await finish(""), await finish("")], [false, false]);
    assert.deepEqual([await finish("Spring"), await finish("Spring")], [false, true]);
    await assertTrust("fair", /^Answer the question below.*also noted 1 other draw/);
    assert.match(await reader.text("#sealing"), /One person could stand behind any or all of the numbers/);
  });

  it("points to an unfinished note when another draw's result arrives in its place", async () => {
    const { reader } = world;
    await reader.noteChallenge(commit(choose(), CHALLENGE));
    await reader.open(draw(choose()));
    await assertTrust("consistent", /You noted 1 other draw/);
  });

  it("calls a noted phrase under a new id invalid", async () => {
    const { reader } = world;
    const first = commit(choose(), { ...CHALLENGE, ...attemptAt("lunch", 1) });
    const challenge = await reader.noteChallenge(first);
    const again = reveal(commit(choose(), { ...CHALLENGE, ...attemptAt("lunch", 2) }), { challenge });
    const spacedOut = reveal(commit(choose(), CHALLENGE), { challenge: challenge.replace(/.{4}/g, "$& ") });
    for (const document of [again, spacedOut, history([{ commitment: first }, again])]) {
      await reader.paste(codeOf(document));
      await assertTrust("invalid", /^Your phrase was used for a different draw/);
      assert.equal(await reader.has("#draw"), false);
    }
  });

  it("calls another phrase under a noted id invalid", async () => {
    const { reader } = world;
    const commitment = commit(choose(), CHALLENGE);
    await reader.noteChallenge(commitment);
    await reader.open(reveal(commitment, { challenge: "a phrase that suits me" }));
    await assertTrust("invalid", /^This draw did not use your phrase/);
  });

  it("neither makes nor uses a note in a frame", async () => {
    const { reader, page, site } = world;
    const noted = commit(choose(), CHALLENGE);
    const receipt = reveal(noted, { challenge: await reader.noteChallenge(noted) });
    const framed = async (document, selector) => {
      await page.goto(`${site.origin}/framing.html`);
      await page.$eval("iframe", (frame, link) => frame.setAttribute("src", link), reader.linkTo(document));
      const found = await page.waitForFunction(
        (wanted) => window.frames[0].document.querySelector(wanted)?.outerHTML,
        {},
        selector,
      );
      return found.jsonValue();
    };
    const step = await framed(commit(choose(), CHALLENGE), "#step");
    assert.match(step, /cannot note the draw/);
    assert.doesNotMatch(step, /<button/);
    assert.match(await framed(receipt, "#trust"), /data-assurance="consistent"/);
    assert.equal(await reader.storedNotes(), 1);
  });

  it("does not call a late first visit fair", async () => {
    const { reader, relays } = world;
    const commitment = commit(choose(), publicAt(1000));
    relays.serve(down); // Relays at round 256 would make this clock look fast.
    await reader.setClock(timeOfRound(1000) - 59_000);
    await reader.open(commitment);
    await reader.sees("too late for a note");
    assert.equal(await reader.has("#step button"), false);

    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    await assertTrust("consistent", /did not note the draw beforehand/);
    assert.equal(await reader.has("#draw .single"), true);
  });

  it("dates a note by the beacon when the device's clock is slow, though three relays are stale", async () => {
    const { reader, relays } = world;
    relays.serve(down);
    await reader.openAndHearRelays(commit(choose(), publicAt(1000)));
    relays.serve(honest(256), honest(256), honest(256), honest(65536));
    await reader.tap("Note this draw");
    await reader.sees("You noted this draw too late");
    await assertTrust("consistent", /^Not shown to be fair/);
  });

  it("puts fair in doubt when a slow clock could not be checked", async () => {
    const { reader, relays } = world;
    const commitment = commit(choose(), publicAt(1000));
    relays.serve(down);
    await reader.noteBeacon(commitment);
    await reader.open(reveal(commitment, { beacon_signature: SIGNATURES[1000] }));
    await assertTrust("fair", /^In doubt.*clock could not be checked.*fair only if .* clock was right\./);
    await reader.assertOnFirstScreen("#trust");
  });

  it("puts fair in doubt when the note is older than the commitment", async () => {
    const { reader } = world;
    const commitment = commit(choose(), { ...publicAt(65536), committed_at: "2023-08-24T00:00:00.000Z" });
    await reader.noteBeacon(commitment);
    await reader.leave();
    world.relays.serve(honest(65536));
    await reader.open(commitment);
    await assertTrust("fair", /^In doubt.*a clock is wrong/);
  });

  it("says so when the settings decide the result, or there was an earlier attempt", async () => {
    const { reader } = world;
    await reader.load();
    const cases = [
      [choose(["a", "b", "c"], { weights: [1, 0, 0] }), 1, "fair", /^Not left to chance.*only one result/],
      [choose(["a", "b"], { k: 2 }), 1, "fair", /^Not left to chance.*every entry with a chance/],
      [choose(), 3, "unpredictable", /^This is attempt 3.*Not shown to be fair.*2 earlier attempts/],
    ];
    for (const [spec, attempt, assurance, words] of cases) {
      await reader.paste(draw(spec, attemptAt("prize", attempt)));
      await reader.answer({ issuer: ISSUER.key, topic: "prize" });
      await assertTrust(assurance, words);
    }
  });

  it("names unequal chances as a condition of fair", async () => {
    const { reader } = world;
    await reader.open(draw(choose(["a", "b"], { weights: [1e300, 1] }), attemptAt("prize", 1)));
    await reader.answer({ issuer: ISSUER.key, topic: "prize" });
    assert.match((await reader.trust()).text, /^Fair, if .*the list and its unequal chances are right/);
    await reader.assertOnFirstScreen("#trust");
  });

  it("never shows a forged outcome", async () => {
    const { reader } = world;
    const commitment = commit(choose());
    const outcome = { items: ["mallory"], indices: [0] };
    const brief = { commitment_id: commitment.commitment_id, code: codeOf(reveal(commitment)), outcome };
    await reader.load();
    for (const forged of [reveal(commitment, { outcome }), brief]) {
      await reader.paste(forged);
      await assertTrust("invalid", /^Do not rely on this result/);
      assert.doesNotMatch(await reader.text("main"), /mallory/);
    }
  });
});
