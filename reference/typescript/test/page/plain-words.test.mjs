// What a stranger must be able to see, and to understand, on a phone.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import { codeOf } from "../support/codes.mjs";
import { giveaway } from "../support/giveaways.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, history, NAMES, publicAt, reveal } from "../support/records.mjs";
import { honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const PEOPLE = ["Ann Lee", "Bob Wu", "Cy Young", "Dee Patel", "Eve Okafor", "Fay Novak"];

describePage("plain words", (world) => {
  it("tells a latecomer what they can check, but only of the link that was posted", async () => {
    const { reader, relays } = world;
    const commitment = commit(choose(), publicAt(1000));
    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    await reader.open(commitment);
    const { assurance, isGreen, text } = await reader.trust();
    assert.deepEqual([assurance, isGreen], ["consistent", false]);
    assert.match(text, /If this very link is in a public post dated before .*:\d8.*unedited.*only such post.*deleted/);
    await reader.assertOnFirstScreen("#trust");
    await reader.open(reveal(commitment, { beacon_signature: SIGNATURES[1000] }));
    assert.doesNotMatch((await reader.trust()).text, /did not pick/);
  });

  it("leads with a later attempt or a withheld roll, in the warning colour", async () => {
    const { reader } = world;
    const rolls = [1, 2, 3].map((n) => draw(choose(), { ...attemptAt("game/1", n), description: `Roll ${n}` }));
    await reader.open(rolls[1]);
    assert.equal(await reader.text("#trust.doubt h2"), "This is attempt 2 at “game/1”.");
    await audit(world.page, "attempt 2");
    await reader.open(history([rolls[0], { commitment: rolls[1].commitment }, rolls[2]]));
    assert.match(await reader.text("#trust.doubt"), /^The result of attempt 2 at “game\/1” is missing\..*Roll 2/);
    await reader.assertOnFirstScreen("#trust");
    await reader.open(history([{ commitment: rolls[0].commitment }, rolls[1], { commitment: rolls[2].commitment }]));
    assert.equal(await reader.text("#trust h2"), "The results of attempts 1 and 3 at “game/1” are missing.");
    assert.deepEqual(await reader.texts("#withheld li"), ["Attempt 1 Roll 1", "Attempt 3 Roll 3"]);
    await audit(world.page, "two withheld");
  });

  it("tells a reader who came in time, but made no note, what they missed", async () => {
    const { reader, relays } = world;
    const commitment = commit(choose(), publicAt(1000));
    await reader.open(commitment);
    await reader.sees("Without a note");
    await reader.leave();
    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    await reader.open(commitment);
    const { assurance, text } = await reader.trust();
    assert.equal(assurance, "consistent");
    assert.match(text, /You opened it in time, but did not tap “Note this draw”/);
    await audit(world.page, "opened, not noted");
  });

  it("marks the wrong digit in a phrase, and asks for the phrase only until the draw is finished", async () => {
    const { reader } = world;
    const commitment = commit(choose(), CHALLENGE);
    const mine = await reader.noteChallenge(commitment);
    const wrong = `${(Number(mine[7]) + 1) % 10}`;
    await reader.open(reveal(commitment, { challenge: mine.slice(0, 7) + wrong + mine.slice(8) }));
    assert.deepEqual(await reader.texts("#trust mark"), [mine[7], wrong]);
    await audit(world.page, "wrong digit");
    await reader.open(commitment);
    assert.equal(await reader.text("#phrase"), mine);
    await reader.open(reveal(commitment, { challenge: mine }));
    await reader.open(commitment);
    assert.match(await reader.text("#step"), /^This draw is finished/);
    assert.equal(await reader.has("#phrase"), false);
    await audit(world.page, "finished");
  });

  it("shows both phrases, and tells a slip from another phrase", async () => {
    const { reader } = world;
    const commitment = commit(choose(), CHALLENGE);
    const mine = await reader.noteChallenge(commitment);
    for (const [used, words] of [
      [`${mine}.`, /not quite yours.*punctuation/],
      [`"${mine}"`, /not quite yours.*quotation marks/],
      [`0${mine.slice(1)}`, /not quite yours.*one character/],
      ["something else", /^This draw did not use your phrase/],
    ]) {
      await reader.paste(reveal(commitment, { challenge: used }));
      const { assurance, text } = await reader.trust();
      assert.equal(assurance, "invalid");
      assert.match(text, words);
      assert.match(text, /Ask for the result of this same draw with exactly your phrase/);
      assert.deepEqual(await reader.texts("#trust bdi"), [mine, used]);
      if (used.startsWith('"')) await audit(world.page, "near phrase");
    }
  });

  it("warns that a note for a distant draw can be lost, and offers the link for another browser", async () => {
    const { reader, page } = world;
    await reader.noteBeacon(commit(choose(), publicAt(1000)));
    assert.equal(await reader.has("#distant"), false);
    await reader.noteBeacon(commit(choose(), publicAt(1_000_000)));
    assert.match(await reader.text("#noted"), /^Noted. After the draw, open this link again/);
    assert.match(await reader.text("#distant"), /Safari.*seven days/);
    assert.equal(await page.$eval("#own-link", ({ value }) => value === location.href), true);
    await audit(world.page, "distant draw");
  });

  it("says that a clock is fast, and not that the relays are down", async () => {
    const { reader } = world;
    for (const time of [timeOfRound(1000) - 30_000, timeOfRound(1000)]) {
      await reader.setClock(time);
      await reader.open(commit(choose(), publicAt(1000)));
      await reader.sees("clock seems to be fast");
      assert.match(await reader.text("#step"), /the draw is in 37 min 12 s/);
      assert.doesNotMatch(await reader.text("#step"), /too late|in 30 s/);
    }
  });

  it("takes the links of one draw together, but not those of two", async () => {
    const { reader } = world;
    const { announcement, receipt, ticket, winners } = giveaway();
    const paste = (...documents) => reader.paste(documents.map((one) => reader.linkTo(one)).join("\nand\n"));
    await reader.load();
    await paste(announcement, receipt);
    assert.match(await reader.text("#draw"), /The winning numbers/);
    await paste(announcement, ticket(1));
    assert.deepEqual(await reader.texts("#step button"), ["Note this ticket"]);
    await paste(ticket(winners[0]), receipt, announcement);
    assert.equal(await reader.text("#draw h2"), "Your ticket won: Gold");
    for (const other of [giveaway().announcement, ticket(2)]) {
      await reader.paste(`${codeOf(ticket(1))} ${codeOf(other)}`);
      assert.match(await reader.text("#problem"), /more than one thing/);
    }
    await audit(world.page, "refusal");
  });

  it("marks alternates in a history, and shows a winner their own number", async () => {
    const { reader } = world;
    const attempt = draw(choose(NAMES, { alternates: 1 }), attemptAt("prize", 1));
    const { items, alternates } = attempt.reveal.outcome;
    await reader.open(history([attempt]));
    assert.equal(await reader.text("#whole-result .value"), `${items[0]} 1st alternate: ${alternates[0]}`);
    await audit(world.page, "alternates in a history");

    const many = giveaway({ params: { k: 30 } });
    const opened = (number) => reader.open({ ...many.ticket(number), reveal: many.receipt.reveal });
    await opened(many.winners[29]);
    assert.match(await reader.text("#numbers"), new RegExp(`, ${many.winners[29]} and 20 more$`));
    await opened(many.alternates[0]);
    assert.match(await reader.text("#alternate"), /has not won.*if a winner drops out/);
    await audit(world.page, "alternate's ticket");
  });

  it("wraps prizes, and opens the rest of a result with one tap", async () => {
    const { reader, page } = world;
    const description = "Prizes: A weekend for two in the Lake District; Mug x4";
    await reader.open(draw(choose(PEOPLE, { k: 5, alternates: 1 }), { description }));
    const isCut = ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth;
    assert.equal(await page.$eval("#draw .value", isCut), false);
    assert.deepEqual(await reader.texts("#draw button"), ["(first 5 of 6)"]);
    await reader.tap("(first 5 of 6)");
    assert.equal(await page.$eval("#whole-result", ({ open }) => open), true);
    await audit(world.page, "prizes");

    await reader.open(draw(choose(PEOPLE), { description: `Prizes: ${"A very long prize. ".repeat(30)}` }));
    await reader.tap("Show what is cut off");
    assert.equal(await page.$eval("#draw .value", (value) => value.scrollHeight - value.clientHeight < 8), true);
  });

  it("finds a surname typed first, a row's number and a ticket's, and turns a page to its top", async () => {
    const { reader, page } = world;
    const receipt = draw(choose([...PEOPLE, ...Array.from({ length: 60 }, (_, i) => "x".repeat(i + 1))]));
    const { items, indices } = receipt.reveal.outcome;
    await reader.open(receipt);
    assert.deepEqual((await reader.search("Patel, Dee")).entries, ["Dee Patel"]);
    for (const number of [1, indices[0] + 1]) assert.equal((await reader.search(`${number}`)).entries[0], items[0]);
    await reader.tap("The whole list");
    await reader.tap("Next");
    await reader.sees("26 to 50");
    assert.ok(Math.abs(await page.$eval("#set-up .page", (rows) => rows.getBoundingClientRect().top)) < 2);

    await reader.open(draw(choose([500, 487, 1])));
    assert.match((await reader.search("ticket 487")).answer, /^In the list/);
    await reader.open(giveaway().receipt);
    assert.match((await reader.search("Ticket no. 487")).answer, /^In the list/);
  });
});
