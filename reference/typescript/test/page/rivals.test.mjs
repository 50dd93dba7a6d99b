// Several notes in one browser: the question about them, and what its answer does.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import { giveaway } from "../support/giveaways.mjs";
import { CHALLENGE, choose, commit, NAMES, newIssuer, publicAt, reveal } from "../support/records.mjs";
import { honest, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const named = (description, items = NAMES) => commit(choose(items), { ...publicAt(1000), description }, newIssuer());

describePage("rivals", (world) => {
  async function afterTheDraw() {
    await world.reader.leave();
    world.relays.serve(honest(1000));
    await world.reader.setClock(timeOfRound(1000));
  }

  async function verdictOn(document) {
    await world.reader.open(document);
    return world.reader.trust();
  }

  async function answer(label) {
    await world.reader.tap(label);
    await world.reader.until(() => !document.querySelector("#rivals.neutral") && document.querySelector("#checks"));
  }

  it("follows three giveaways at once to three green verdicts, asking once", async () => {
    const { reader } = world;
    const draws = ["Books", "Mugs", "Hats"].map((name) => named(name, [`${name} 1`, `${name} 2`]));
    await reader.noteBeacon(draws[0]);
    assert.equal(await reader.has("#rivals"), false);
    await reader.noteBeacon(draws[1]);
    assert.match(await reader.text("#step + #rivals"), /Books.*same prize or decision/);
    for (const part of ["#noted", "#rivals"]) await reader.assertOnFirstScreen(part);
    await answer("No, something else");
    await reader.noteBeacon(draws[2]);
    await answer("None is for the same thing");
    await afterTheDraw();
    for (const draw of draws) {
      const { isGreen, text } = await verdictOn(draw);
      assert.equal(isGreen, true);
      assert.doesNotMatch(text, /rests on what you said/);
      assert.equal(await reader.has("#rivals"), false);
    }
  });

  it("is not green beside a rival under a new key, description and order, unless the reader clears it", async () => {
    const { reader, page } = world;
    const kept = named("March prize", NAMES.toReversed());
    await reader.noteBeacon(named("Spring giveaway"));
    await reader.noteBeacon(kept);
    await afterTheDraw();
    const { isGreen, text } = await verdictOn(kept);
    assert.equal(isGreen, false);
    assert.match(text, /^Answer the question below first/);
    assert.match(await reader.text("#rivals"), /Spring giveaway.*It has the same entries/);
    await page.$eval("#rivals button", (button) => button.click());
    assert.equal((await verdictOn(kept)).isGreen, false);

    await answer("Yes, the same thing");
    assert.match((await verdictOn(kept)).text, /^In doubt\.You said that another draw is for the same thing/);
    await audit(world.page, "called the same");
    await reader.tap("Change my answer");
    await answer("No, something else");
    assert.match((await reader.trust()).text, /^Fair, if.*rests on what you said of your other notes after the result/);
  });

  /** Notes each draw and shows its result before the next is made, `secondsApart` later. Gives the last one's rivals. */
  async function rivalsAfter(secondsApart, ...attempts) {
    for (const [position, [description, items]] of attempts.entries()) {
      const draw = commit(choose(items), { ...CHALLENGE, description }, newIssuer());
      await world.reader.setClock(timeOfRound(1000) + position * secondsApart * 1000);
      const challenge = await world.reader.noteChallenge(draw);
      await world.reader.open(reveal(draw, { challenge }));
    }
    assert.equal((await world.reader.trust()).isGreen, false);
    return world.reader.text("#rivals");
  }

  const DAY = 86_400;
  const MORE = [...NAMES, "Zed"];

  it("asks about a second attempt with one more entry and a respelt description", async () => {
    assert.match(await rivalsAfter(DAY, ["Spring prize", NAMES], ["spring prize. ", MORE]), /Spring prize/);
  });

  it("asks about a redraw that shares only most of the list, or a like name, or a like prize", async () => {
    const OTHERS = ["Ines", "Omar", "Pia"];
    for (const [description, items, words] of [
      ["One more go", MORE, /has largely the same entries\./],
      ["Bike giveaway (redraw)", OTHERS, /has a similar name\./],
      ["Prizes: One bike, red", OTHERS, /has a similar prize\./],
    ]) {
      await world.reader.leave();
      await world.page.evaluate(() => localStorage.clear());
      assert.match(await rivalsAfter(DAY, ["Bike giveaway\nPrizes: A red bike", NAMES], [description, items]), words);
    }
  });

  it("does not let a decoy of the same name hide an earlier draw on the same list", async () => {
    assert.match(await rivalsAfter(DAY, ["First go", NAMES], ["Prize", MORE], ["Prize", NAMES]), /First go/);
  });

  it("asks about every like draw of the last hour", async () => {
    assert.match(await rivalsAfter(600, ["First go", NAMES], ["Decoy", NAMES], ["Prize", NAMES]), /First go.*Decoy/);
  });

  it("asks only about the last of a daily series", async () => {
    assert.doesNotMatch(await rivalsAfter(DAY, ["Monday", NAMES], ["Tuesday", NAMES], ["Friday", NAMES]), /Monday/);
  });

  it("clears an old note beside a new ticket, and two people's tickets on one phone", async () => {
    const { reader } = world;
    const { announcement, ticket } = giveaway();
    await reader.noteAnnouncement(giveaway().announcement);
    await reader.noteTicket(ticket(1));
    await answer("No, something else");
    await reader.noteAnnouncement(announcement);
    assert.equal(await reader.has("#rivals"), false);
    await reader.noteTicket(ticket(2));
    await audit(world.page, "two tickets");
    await answer("No, two people");
    await afterTheDraw();
    for (const number of [1, 2]) assert.equal((await verdictOn(ticket(number))).isGreen, true);
  });

  it("offers no answer for two tickets with one entry", async () => {
    const { reader } = world;
    const { announcement, ticket } = giveaway({ entries: Array(601).fill("ann@example.org") });
    await reader.noteAnnouncement(announcement);
    for (const number of [1, 2]) await reader.noteTicket(ticket(number));
    await afterTheDraw();
    assert.match((await verdictOn(ticket(1))).text, /^In doubt/);
    assert.equal(await reader.has("#rivals button"), false);
  });
});
