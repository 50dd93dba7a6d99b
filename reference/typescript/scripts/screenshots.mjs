// Saves the manual's pictures of the page, at the size of a phone: node scripts/screenshots.mjs OUT_DIR
// No round of today is to hand offline, so a stand-in beacon decides their draws.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { launch } from "../test/support/browsers.mjs";
import { giveaway } from "../test/support/giveaways.mjs";
import { Maker } from "../test/support/maker.mjs";
import { Reader, SLOW_MACHINE } from "../test/support/reader.mjs";
import { CHALLENGE, choose, commit, publicAt, reveal } from "../test/support/records.mjs";
import { startDeadEnd, startRelays, startSite, timeOfRound } from "../test/support/servers.mjs";
import { roundAt, standIn, standInKey, standInSignature } from "../test/support/stand-in.mjs";

/** Text on flat colours packs best with no alpha, no row filter and ordinary deflate. */
const FOR_TEXT = { colorType: 2, filterType: 0, deflateStrategy: 0 };

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node scripts/screenshots.mjs OUT_DIR");
  process.exit(2);
}
mkdirSync(folder, { recursive: true });

const deadEnd = await startDeadEnd();
const relays = await startRelays();
const site = await startSite(relays.addresses, [standInKey]);
const browser = await launch("chromium", deadEnd.port);

try {
  const page = await browser.newPage();
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "light" }]);
  await page.emulateTimezone("UTC");
  const reader = new Reader(page, `${site.origin}/verify.html`);
  const save = async (name) => {
    const picture = PNG.sync.read(Buffer.from(await page.screenshot()));
    writeFileSync(join(folder, name), PNG.sync.write(picture, FOR_TEXT));
  };
  const saveAtFair = async (name) => {
    assert.ok((await reader.trust()).isGreen, `${name} would not show fair`);
    await save(name);
  };
  const moveTo = async (round) => {
    await reader.leave();
    relays.serve(standIn(round));
    await reader.setClock(timeOfRound(round));
  };

  const morning = roundAt(new Date().setUTCHours(9, 15, 0, 0));
  const evening = roundAt(new Date().setUTCHours(18, 0, 0, 0));
  const committed_at = new Date(timeOfRound(morning)).toISOString();
  await moveTo(morning);
  await reader.scaleDeadlines(SLOW_MACHINE);
  const lunch = commit(choose(["ann", "bob", "cy"]), { ...CHALLENGE, committed_at, description: "Who buys lunch" });
  await reader.open(reveal(lunch, { challenge: await reader.noteChallenge(lunch) }));
  await saveAtFair("verdict.png");

  const maker = new Maker(page, `${site.origin}/draw.html`);
  await maker.start({
    list: "Ann x3\nBob\nCy x2\nDee\nEve\nFay x5\nGil\nHal",
    title: "Spring giveaway",
    prizes: "Gold\nSilver x2",
  });
  await maker.tap("Yes: “Ann” has 3 chances");
  await maker.review();
  await save("draw.png");
  await maker.make();
  await moveTo(evening);
  await maker.load();
  await maker.tap("Show the result");
  await maker.text("#result");
  await save("draw-result.png");
  await moveTo(morning);

  const changes = { ...publicAt(evening), committed_at };
  const { announcement, ticket, winners } = giveaway({ changes, signature: standInSignature(evening) });
  await reader.open(announcement);
  await save("announcement.png");
  await reader.noteAnnouncement(announcement);
  await reader.open(ticket(winners[0]));
  await save("ticket-before.png");
  await reader.noteTicket(ticket(winners[0]));
  await moveTo(evening);
  await reader.open(ticket(winners[0]));
  await saveAtFair("ticket-after.png");
} finally {
  await browser.close();
  for (const server of [site, relays, deadEnd]) server.close();
}
