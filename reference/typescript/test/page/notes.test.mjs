// Notes that a released page saved must still count. In a file of them, each member but `about` is one browser: its
// `storage`, the `codes` to open in order once round 1000 is out, and whether each verdict is then `green`.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { giveaway } from "../support/giveaways.mjs";
import { CHALLENGE, choose, commit, publicAt } from "../support/records.mjs";
import { honest, timeOfRound } from "../support/servers.mjs";
import { BROWSER, describePage } from "../support/world.mjs";

const RELEASED = new URL("../../../../tests/released/", import.meta.url);
const SCRIPT = fileURLToPath(new URL("../../scripts/notes.mjs", import.meta.url));

function browsersIn(file) {
  const { about: _, ...browsers } = JSON.parse(readFileSync(file, "utf8"));
  return browsers;
}

const FROM_1_1_0 = browsersIn(new URL("notes-1.1.0.json", import.meta.url));
const FROM_RELEASES = (existsSync(RELEASED) ? readdirSync(RELEASED) : [])
  .map((version) => [version, new URL(`${version}/notes.json`, RELEASED)])
  .filter(([, file]) => existsSync(file))
  .map(([version, file]) => [version, browsersIn(file)]);

describePage("saved notes", (world) => {
  async function restore({ storage }) {
    await world.reader.leave();
    world.relays.serve(honest(1000));
    await world.reader.setClock(timeOfRound(1000));
    await world.page.evaluate((entries) => {
      localStorage.clear();
      Object.assign(localStorage, entries);
    }, storage);
  }

  async function greens({ codes }) {
    const found = [];
    for (const code of codes) {
      await world.reader.load(`#${code}`);
      found.push((await world.reader.trust()).isGreen);
    }
    return found;
  }

  async function assertTheyCount(browsers) {
    assert.notDeepEqual(browsers, {});
    for (const [name, browser] of Object.entries(browsers)) {
      await restore(browser);
      assert.deepEqual(await greens(browser), browser.green, name);
      const notes = Object.keys(browser.storage).filter((key) => /^entropy\/(note|ticket)\//.test(key));
      assert.equal(await world.reader.text("#notes-title"), `Your notes (${notes.length})`, name);
    }
  }

  for (const [version, browsers] of [["1.1.0", FROM_1_1_0], ...FROM_RELEASES]) {
    it(`lists and counts the notes that release ${version} made`, () => assertTheyCount(browsers));
  }

  const skip = BROWSER !== "chromium" && "the script needs Chromium";
  it("lists and counts the notes that scripts/notes.mjs saves for the next release", { skip }, async () => {
    const file = join(world.folder, "notes.json");
    await promisify(execFile)(process.execPath, [SCRIPT, file]);
    await assertTheyCount(browsersIn(file));
  });

  it("leaves out a damaged note, and lets the reader make it again", async () => {
    const { reader, page } = world;
    const { announcement, ticket } = giveaway();
    const damage = (pattern, text) => {
      for (const [key, value] of Object.entries(localStorage)) {
        localStorage.setItem(key, value.replace(new RegExp(pattern), text));
      }
    };
    await reader.noteAnnouncement(announcement);
    await reader.noteTicket(ticket(1));
    for (const [pattern, text, left] of [
      ['"notedAt":\\d+', '"notedAt":1e308', 0],
      ['"phrase":null', '"phrase":""', 1],
      ['"id":"', '"id":"x', 0],
      ["}$", "", 0],
    ]) {
      await page.evaluate(damage, pattern, text);
      await reader.open(announcement);
      assert.equal(await reader.text("#notes-title"), `Your notes (${left})`, text);
      await reader.noteAnnouncement(announcement);
      if (left === 0) await reader.noteTicket(ticket(1));
      assert.equal(await reader.text("#notes-title"), "Your notes (2)", text);
    }
    await page.evaluate((id) => localStorage.setItem(`entropy/closed/${id}`, "x"), announcement.commitment_id);
    await reader.noteBeacon(commit(choose(), publicAt(1000)));
    assert.equal(await reader.text("#notes-title"), "Your notes (3)");
  });

  it("asks about a redraw of what release 1.2.0 noted, though that note has no sample of its list", async () => {
    const { reader } = world;
    await restore(Object.fromEntries(FROM_RELEASES)["1.2.0"].oneAfterAnother);
    const redraw = commit(choose(["Ines", "Omar"]), { ...CHALLENGE, description: "Lunch (again)" });
    await reader.noteChallenge(redraw);
    assert.match(await reader.text("#rivals"), /Lunch.*Result seen\.It has a similar name/);
  });

  it("lets the reader answer afterwards for notes from release 1.1.0, which asked no questions", async () => {
    const { reader } = world;
    const { together } = FROM_1_1_0;
    await restore(together);
    assert.deepEqual(await greens(together), [false, false]);
    await reader.tap("No, something else");
    await reader.sees("Fair, if");
    assert.deepEqual(await greens(together), [true, true]);
    assert.match((await reader.trust()).text, /rests on what you said/);
  });
});
