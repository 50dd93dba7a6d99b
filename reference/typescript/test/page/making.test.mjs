// From an empty draw.html to a post, and from that post to a verdict in another profile.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { ask } from "../support/adapter.mjs";
import { audit } from "../support/audit.mjs";
import { Maker } from "../support/maker.mjs";
import { Reader, SLOW_MACHINE } from "../support/reader.mjs";
import { QUICKNET, sha256 } from "../support/records.mjs";
import { down, honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const list = "Ann\nBob\nCy\nDee\nEve\nFay\n<b>Gil</b>";
const at = timeOfRound(1000);
const codeIn = (post) => /entropy1\w+/.exec(post)[0];
const inspect = (post) => ask("inspect", [[codeIn(post)]])[0];

describePage("making a draw", (world) => {
  /** A reader whose browser shares nothing with the maker's. */
  async function inSecondProfile(visit) {
    const profile = await world.browser.createBrowserContext();
    try {
      const reader = new Reader(await profile.newPage(), world.reader.address);
      await reader.leave();
      await reader.setClock(timeOfRound(256));
      await reader.scaleDeadlines(SLOW_MACHINE);
      assert.equal(await reader.page.evaluate(() => localStorage.length), 0);
      await visit(reader);
    } finally {
      await profile.close();
    }
  }

  async function noteAndComeBack(reader, open, advice) {
    await open();
    await reader.tap("Note this draw");
    assert.match(await reader.text("#noted"), advice);
    await reader.leave();
    world.relays.serve(honest(1000));
    await reader.setClock(at);
    await open();
    const { assurance, isGreen } = await reader.trust();
    assert.deepEqual([assurance, isGreen], ["fair", true]);
  }

  it("takes a giveaway to fair in a second profile, and sends nothing of it anywhere", async () => {
    const { maker, page, relays, site } = world;
    await maker.start({ list, title: "Spring", prizes: "Gold\nSilver x2", at });
    site.requests.length = 0;
    const review = await maker.review();
    assert.match(review, /3 winners from 7 entries.*3 alternates.*Read 7 entries.*“Ann”.*“<b>Gil<\/b>”/);
    assert.equal(await maker.has("main b"), false);
    const post = await maker.make();
    assert.match(post, /^Spring\nPrizes: Gold; Silver x2\n3 winners from 7 entries\..*\n.*2023-08-23 15:59:24 UTC/);
    assert.match(post, /does not claim, cannot be reached or is disqualified/);
    assert.equal(await maker.copied("Copy the post"), post);
    assert.deepEqual(site.requests, []);
    assert.ok(relays.requests.every((path) => path.endsWith(`/${QUICKNET}/public/latest`)));

    const link = post.split("\n").at(-1);
    assert.ok(link.startsWith(`${site.origin}/verify.html#entropy1`));
    const shortPost = await maker.value("#short-post");
    assert.ok(
      shortPost.startsWith("Spring\nPrizes: Gold; Silver x2\n3 winners") && shortPost.endsWith(link),
      shortPost,
    );
    const caption = await maker.value("#caption");
    assert.ok(caption.endsWith(inspect(post).commitment_id) && !caption.includes("entropy1"), caption);
    const picture = await page.$eval("#qr", (canvas) => canvas.toDataURL().split(",")[1]);
    const { data, width, height } = PNG.sync.read(Buffer.from(picture, "base64"));
    assert.equal(jsQR(new Uint8ClampedArray(data), width, height).data, link);

    await inSecondProfile(async (reader) => {
      await noteAndComeBack(reader, () => reader.page.goto(link), /open this link again/);
      assert.match(await reader.text("#whole-result"), /wins Gold.*wins Silver.*wins Silver.*3rd alternate/);
    });
  });

  it("turns a long list from a CSV file into a file, which reaches fair too", async () => {
    const { maker, page, folder, site } = world;
    const rows = Array.from({ length: 600 }, (_, i) => `${sha256(`${i}`).slice(0, 12)},p${i}@example.org`);
    writeFileSync(join(folder, "list.csv"), ["name,email", ...rows].join("\r\n"));
    await maker.start({ kind: "teams", at });
    await (await page.$("#file")).uploadFile(join(folder, "list.csv"));
    await maker.tap(`Column 2: “email”, “p0@example.org”`);
    await maker.tap("It is a heading");
    assert.match(await maker.text("#stop"), /email address.*sealed giveaway/);
    await maker.tap("Ask me again");
    await maker.tap(`Column 1: “name”, “${rows[0].slice(0, 12)}”`);
    await maker.tap("It is a heading");
    assert.match(await maker.review(), /2 teams from 600 entries/);
    const post = await maker.make();
    const { name, text } = await maker.saved("Save the file");
    assert.ok(post.includes(name) && post.endsWith(`${site.origin}/verify.html`));
    assert.doesNotMatch(text, /example\.org/);
    writeFileSync(join(folder, name), text);

    await inSecondProfile(async (reader) => {
      const open = async () => {
        await reader.load();
        await (await reader.page.$("#file")).uploadFile(join(folder, name));
      };
      await noteAndComeBack(reader, open, /choose this file here again/);
      assert.match(await reader.text("#draw"), /The teams \(see all\)Team 1.*and 294 more.*Team 2/);
      await audit(reader.page, "teams");
    });
  });

  it("counts an hour from the verified round, and not from a slow clock or a relay that lies", async () => {
    const { maker, relays } = world;
    const lying = (_, response) => response.end(JSON.stringify({ round: 65536, signature: SIGNATURES[256] }));
    relays.serve(lying, honest(255), down, honest(1000));
    await maker.start({ list, kind: "order" });
    await maker.review();
    assert.equal(inspect(await maker.make()).beacon.round_time, "2023-08-23T17:00:00.000Z");
  });

  it("makes no draw with no relay, with too little time, or with nothing left to chance", async () => {
    const { maker, relays, page } = world;
    await maker.start({ list, winners: "7" });
    assert.match(await maker.review(), /would not be left to chance/);
    await maker.start({ list, at: timeOfRound(256) + 90_000 });
    assert.match(await maker.review(), /past or too near/);

    await maker.start({ list, at });
    await maker.review();
    relays.serve(honest(1000));
    await maker.tap("Make the draw");
    assert.match(await maker.text("#stop"), /past or too near/);
    relays.serve(down);
    assert.match(await maker.review(), /None of drand's servers gave a time/);
    await audit(world.page, "draw, no relay");
    relays.serve(honest(256));
    await maker.setClock(at);
    assert.match(await maker.review(), /this device says/);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  });

  it("warns of a second draw on the same entries, and gives the first one's post again", async () => {
    const { maker } = world;
    await maker.start({ list, title: "Spring" });
    await maker.review();
    assert.equal(await maker.has("#twice"), false);
    const first = await maker.make();
    await maker.start({ list: list.split("\n").reverse().join("\n"), title: "Another name" });
    await maker.review();
    assert.match(await maker.text("#twice"), /has the same entries.*only one draw may be posted/);
    assert.equal(await maker.make("Show the earlier draw"), first);
  });

  it("gives a code and no link when it is opened from disk", async () => {
    const { page, site, folder } = world;
    const file = join(folder, "draw.html");
    writeFileSync(file, await site.drawHtml());
    const maker = new Maker(page, pathToFileURL(file).href);
    await maker.start({ list });
    await maker.review();
    const post = await maker.make();
    assert.match(await maker.text("#local"), /would work for nobody else/);
    assert.doesNotMatch(post, /file:/);
    assert.equal(await maker.value("#code"), codeIn(post));
    assert.equal(inspect(post).valid, true);
    await audit(world.page, "draw, from disk");
  });
});
