// Handing the page a draw, in whatever form it was copied, and the form for what was known beforehand.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { vector } from "../../scripts/samples.mjs";
import { codeOf } from "../support/codes.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, ISSUER, publicAt, reveal, SEED } from "../support/records.mjs";
import { SIGNATURES } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const named = (description, changes = {}) => draw(choose(), { description, ...changes });
const RECEIPT = named("the {first}\u00a0one");
const OTHER = named("the other one");
const CODE = codeOf(RECEIPT);
const LINK = `https://example.org/verify.html#${CODE}`;
const PRETTY = JSON.stringify(RECEIPT, null, 2);

describePage("input", (world) => {
  const shown = () => world.reader.text("#draw q");

  async function chooseFile(contents) {
    const file = join(world.folder, "receipt.json");
    writeFileSync(file, contents);
    await world.page.$eval("body", (body) => body.removeAttribute("data-state"));
    await (await world.page.$("#file")).uploadFile(file);
    await world.reader.settled();
  }

  it("reads one document however a chat has dressed it", async () => {
    const { reader } = world;
    const { commitment, reveal: revealed } = RECEIPT;
    const brief = { outcome: revealed.outcome, commitment_id: commitment.commitment_id, code: CODE, link: LINK };
    await reader.load();
    for (const text of [
      `Here is the {receipt}: ${PRETTY} Let me know if you need more.`,
      `json\nCopy code\n${PRETTY}`,
      `\`\`\`json ${JSON.stringify(RECEIPT)} \`\`\``,
      PRETTY.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length)),
      `The code is ${CODE} and the link is [${LINK.slice(0, 60)}…](${LINK}).`,
      `> ${CODE.toUpperCase().replace(/.{70}/g, "$&\n> ")} good luck to all`,
      `Done!\n${JSON.stringify(brief, null, 1)}\nOpen ${LINK}`,
      `${PRETTY}\n${LINK}`,
    ]) {
      await reader.paste(text);
      assert.deepEqual(await reader.texts("#draw q"), [commitment.description], text);
    }
  });

  it("refuses two different documents in one text", async () => {
    const { reader } = world;
    await reader.load();
    for (const text of [
      `${PRETTY}\n${JSON.stringify(OTHER)}`,
      `${LINK} ${codeOf(OTHER)}`,
      `${codeOf(OTHER)} ${PRETTY}`,
    ]) {
      await reader.paste(text);
      assert.match(await reader.text("#report"), /^That holds more than one thing to check/);
    }
  });

  it("does not take a code inside a record for the document", async () => {
    await world.reader.load();
    await world.reader.paste(`See ${JSON.stringify(named(codeOf(OTHER)))}`);
    assert.equal(await shown(), codeOf(OTHER));
  });

  it("does not accuse input that it cannot read", async () => {
    const { reader } = world;
    await reader.load();
    for (const [text, words] of [
      [LINK.slice(0, -9), /^This link or code is incomplete.*says nothing about the draw/],
      [PRETTY.slice(0, -200), /^This receipt is incomplete.*says nothing about the draw/],
      [`entropy2${CODE.slice(8)}`, /^This needs a newer copy of this page/],
      ["hello", /^There is no draw in that/],
    ]) {
      await reader.paste(text);
      assert.match(await reader.text("#report"), words);
    }
  });

  it("reads a file however it was saved, and a saved commit result", async () => {
    const { reader } = world;
    await reader.load();
    await chooseFile(Buffer.from(`\ufeff${JSON.stringify(OTHER)}`, "utf16le"));
    assert.equal(await shown(), "the other one");
    assert.equal(await world.page.$eval("#check", (button) => button.disabled), true);
    await chooseFile(Buffer.from(JSON.stringify(named("café")), "latin1"));
    assert.match(await reader.text("#report"), /^Some letters in this file were lost/);
    await chooseFile(JSON.stringify({ commitment: commit(choose(), CHALLENGE), seed: SEED }));
    assert.match(await reader.text("#step"), /needs a phrase/);
  });

  it("follows a change of link, a drop and an example, and leaves no stale verdict or link", async () => {
    const { reader, page } = world;
    await reader.open(RECEIPT);
    await page.evaluate((code) => location.assign(`#${code}`), codeOf(OTHER));
    await reader.sees("the other one");
    await page.evaluate(
      (text) => {
        const drop = new Event("drop", { cancelable: true });
        drop.dataTransfer = { files: [new File([text], "dropped.txt")] };
        document.dispatchEvent(drop);
      },
      codeOf(named("the dropped one")),
    );
    await reader.sees("the dropped one");
    assert.equal(await page.evaluate(() => location.hash), "");

    await reader.fill("paste", LINK);
    assert.equal(await reader.has("#trust"), false);
    await reader.tap("A forged one");
    assert.equal((await reader.trust()).assurance, "invalid");
    await reader.fill("paste", codeOf(OTHER));
    await reader.tap("Check it");
    assert.equal(await shown(), "the other one");
  });

  it("keeps typed answers in sight, and uses them for a new draw only when asked", async () => {
    const { reader, page } = world;
    await reader.open(named("first", attemptAt("rota", 1)));
    await reader.answer({ issuer: ISSUER.key, topic: "rota" });
    assert.match((await reader.trust()).text, /^Fair, if .*the issuer is honest.*what you entered/);
    assert.match(await reader.text("#conditions"), /By the issuer's word, it was set up on/);

    await reader.paste(named("second", attemptAt("rota", 1)));
    assert.equal((await reader.trust()).assurance, "consistent");
    await reader.sees("does not use these answers");
    assert.equal(await page.$eval("#topic", (field) => field.value), "rota");
    await reader.tap("Check with these");
    await reader.sees("Fair, if");
    assert.equal(await shown(), "second");
    await reader.tap("Clear these");
    await reader.sees("Not shown to be fair");
  });

  it("checks a typed id and time, and points to an answer that cannot be used", async () => {
    const { reader, page } = world;
    const receipt = reveal(commit(choose(), publicAt(1000)), { beacon_signature: SIGNATURES[1000] });
    await reader.open(receipt);
    await reader.answer({ commitment_id: "12ab" });
    assert.equal(await page.evaluate(() => document.activeElement.id), "commitment_id");
    await reader.answer({
      commitment_id: receipt.commitment.commitment_id,
      zone: "utc",
      held_since: "2023-08-23T15:58",
    });
    assert.match((await reader.trust()).text, /^Fair, if .*the time that you gave is right/);
    await reader.answer({ held_since: "2023-08-23T15:59" });
    assert.match((await reader.trust()).text, /^Not shown to be fair.*saw this draw too late/);
  });

  it("takes the later reading of an hour that a clock change repeats", async () => {
    const { reader, page } = world;
    // On this day, 01:30 in London was both 00:30 and 01:30 UTC. Only the second is after the commitment.
    const anchored = { ...publicAt(16777216), committed_at: "2023-10-29T01:00:00.000Z" };
    const { beacon_signature } = vector("beacon/round-16777216").input.reveal;
    const receipt = reveal(commit(choose(), anchored), { beacon_signature });
    await page.emulateTimezone("Europe/London");
    await reader.open(receipt);
    await reader.answer({ commitment_id: receipt.commitment.commitment_id, held_since: "2023-10-29T01:30" });
    assert.equal((await reader.trust()).isGreen, true);
    await reader.answer({ held_since: "2023-10-29T00:59" });
    assert.match((await reader.trust()).text, /a clock is wrong/);
  });

  it("says how a phrase differs when it is nearly the reader's, and does not call it fair", async () => {
    const { reader } = world;
    const receipt = reveal(commit(choose(), CHALLENGE), { challenge: "it's café time" });
    await reader.open(receipt);
    for (const [challenge, words] of [
      ["it’s café time", /only in quotation marks or apostrophes\./],
      ["It's café time\n", /only in spaces or line breaks and capital letters\./],
      ["it's cafe\u0301 time", /only in the way that its characters are encoded\./],
      ["it's tea time", /^This draw did not use your phrase/],
    ]) {
      await reader.answer({ commitment_id: receipt.commitment.commitment_id, challenge });
      const { assurance, text } = await reader.trust();
      assert.equal(assurance, "invalid");
      assert.match(text, words);
    }
  });

  it("says that it is working, and can be stopped", async () => {
    const { reader, page } = world;
    const params = { distribution: "binomial", params: { trials: 1e15, p: 0.5 }, n: 1_000_000 };
    await reader.load();
    const code = codeOf(reveal(commit({ operation: "sample", params }), { outcome: {} }));
    await page.evaluate((fragment) => {
      // No reply gets through, so the work cannot end first on a fast machine.
      Object.defineProperty(Worker.prototype, "onmessage", { set() {} });
      location.hash = fragment;
    }, code);
    await reader.sees("Checking.");
    await reader.tap("Stop");
    assert.equal(await page.$eval("body", (body) => body.dataset.state), "empty");
  });
});
