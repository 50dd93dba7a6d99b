// Saves the notes that today's verify page makes, for test/page/notes.test.mjs to try on every later page:
// node scripts/notes.mjs OUT_FILE
import { writeFileSync } from "node:fs";
import { launch } from "../test/support/browsers.mjs";
import { codeOf } from "../test/support/codes.mjs";
import { giveaway } from "../test/support/giveaways.mjs";
import { Reader, SLOW_MACHINE } from "../test/support/reader.mjs";
import { CHALLENGE, choose, commit, newIssuer, publicAt, reveal } from "../test/support/records.mjs";
import { honest, startDeadEnd, startRelays, startSite, timeOfRound } from "../test/support/servers.mjs";
import { read } from "./bundle.mjs";

const [file] = process.argv.slice(2);
if (!file) {
  console.error("Usage: node scripts/notes.mjs OUT_FILE");
  process.exit(2);
}

async function answer(reader, label) {
  await reader.tap(label);
  await reader.until(() => Object.keys(localStorage).some((key) => key.startsWith("entropy/answer/")));
}

async function noteTwoDraws(reader, label) {
  const draws = ["Books", "Mugs"].map((description) =>
    commit(choose(), { ...publicAt(1000), description }, newIssuer()),
  );
  for (const draw of draws) await reader.noteBeacon(draw);
  await answer(reader, label);
  return draws;
}

/** What the reader does in each browser. Each gives the documents to open later, and whether they must be green. */
const BROWSERS = {
  async oneAfterAnother(reader) {
    const lunch = commit(choose(), { ...CHALLENGE, description: "Lunch" });
    const receipt = reveal(lunch, { challenge: await reader.noteChallenge(lunch) });
    await reader.open(receipt);
    const { announcement, ticket } = giveaway();
    await reader.noteAnnouncement(announcement);
    await reader.noteTicket(ticket(7));
    return { documents: [receipt, ticket(7), ticket(8)], green: [true, true, false] };
  },

  async calledDifferent(reader) {
    return { documents: await noteTwoDraws(reader, "No, something else"), green: [true, true] };
  },

  async calledTheSame(reader) {
    return { documents: await noteTwoDraws(reader, "Yes, the same thing"), green: [false, false] };
  },

  async twoPeople(reader) {
    const { announcement, ticket } = giveaway();
    const documents = [ticket(1), ticket(2)];
    await reader.noteAnnouncement(announcement);
    for (const one of documents) await reader.noteTicket(one);
    await answer(reader, "No, two people");
    return { documents, green: [true, true] };
  },
};

const deadEnd = await startDeadEnd();
const relays = await startRelays();
const site = await startSite(relays.addresses);
const browser = await launch("chromium", deadEnd.port);

try {
  const page = await browser.newPage();
  const reader = new Reader(page, `${site.origin}/verify.html`);
  relays.serve(honest(256));
  await reader.leave();
  await reader.setClock(timeOfRound(256));
  await reader.scaleDeadlines(SLOW_MACHINE);

  const { version } = JSON.parse(read("package.json"));
  const saved = {
    about: `What the verify page of release ${version} left in localStorage, and the codes to open afterwards.`,
  };
  for (const [name, visit] of Object.entries(BROWSERS)) {
    const { documents, green } = await visit(reader);
    await reader.leave();
    const storage = await page.evaluate(() => Object.fromEntries(Object.entries(localStorage).sort()));
    await page.evaluate(() => localStorage.clear());
    saved[name] = { storage, codes: documents.map((document) => codeOf(document)), green };
  }
  writeFileSync(file, `${JSON.stringify(saved, null, 2)}\n`);
} finally {
  await browser.close();
  for (const server of [site, relays, deadEnd]) server.close();
}
