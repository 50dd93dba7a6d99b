// A sealed giveaway for its entrant, and what its organiser might try.
import assert from "node:assert/strict";
import { it } from "node:test";
import { giveaway } from "../support/giveaways.mjs";
import { honest, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const { announcement, ticket, winners, losers } = giveaway();
const WINNER = ticket(winners[0]);
const LOSER = ticket(losers[0]);

describePage("tickets", (world) => {
  async function openAfterTheDraw(document) {
    await world.reader.leave();
    world.relays.serve(honest(1000));
    await world.reader.setClock(timeOfRound(1000));
    await world.reader.open(document);
    return world.reader.trust();
  }

  async function assertNotFair(document, words) {
    const { assurance, isGreen, text } = await openAfterTheDraw(document);
    assert.deepEqual([assurance, isGreen], ["consistent", false]);
    assert.match(text, words);
    await world.reader.assertOnFirstScreen("#trust");
  }

  it("reaches fair with no typing when the announcement is noted first", async () => {
    const { reader } = world;
    await reader.noteAnnouncement(announcement);
    assert.match(await reader.text("#draw"), /Spring giveaway.*Prizes: Gold; Silver x2.*sealed list of 601/);
    assert.match(await reader.text("#noted"), /now open your ticket's link/);
    await reader.noteTicket(WINNER);
    assert.match(await reader.text("#noted"), /both noted/);

    const { assurance, isGreen } = await openAfterTheDraw(WINNER);
    assert.deepEqual([assurance, isGreen], ["fair", true]);
    assert.equal(await reader.text("#draw h2"), "Your ticket won: Gold");
    assert.equal(await reader.text("#numbers"), `Winning numbers: ${winners.join(", ")}`);
    assert.match(
      await reader.text("#sealing"),
      /hides who entered.*cannot show that the other entries are real people/,
    );
    await reader.assertOnFirstScreen("#trust");
  });

  it("reaches fair with no typing when the ticket is noted first", async () => {
    const { reader } = world;
    await reader.open(ticket(587));
    assert.equal(await reader.text("#draw h2"), "You are number 587 of 601, with 3 of 1,140 chances.");
    assert.equal(await reader.text("#entry"), "entrant587@example.org");
    await reader.assertOnFirstScreen("#step");
    await reader.noteTicket(LOSER);
    assert.match(await reader.text("#noted"), /One step is left: find the public post/);
    await reader.noteAnnouncement(announcement);
    assert.match(await reader.text("#noted"), /both noted/);

    const { assurance, isGreen } = await openAfterTheDraw(LOSER);
    assert.deepEqual([assurance, isGreen], ["fair", true]);
    assert.equal(await reader.text("#draw h2"), "Your ticket did not win.");
  });

  it("does not call a ticket alone fair, and never notes the id from it", async () => {
    await world.reader.noteTicket(LOSER);
    assert.ok(!(await world.reader.text("main")).includes(announcement.commitment_id));
    await assertNotFair(LOSER, /did not note this draw's public announcement/);
    await assertNotFair(announcement, /did not note the draw beforehand/);
  });

  it("does not call a ticket fair on the announcement alone", async () => {
    await world.reader.noteAnnouncement(announcement);
    await assertNotFair(LOSER, /did not note this ticket beforehand/);
  });

  it("does not call a late ticket fair, though the device's clock is slow", async () => {
    const { reader, relays } = world;
    await reader.noteAnnouncement(announcement);
    await reader.openAndHearRelays(LOSER);
    relays.serve(honest(1000));
    await reader.tap("Note this ticket");
    await reader.sees("You noted this ticket too late");
    await assertNotFair(LOSER, /noted this ticket too late/);
  });

  it("does not call a second ticket fair that is swapped in after the draw", async () => {
    const twice = giveaway({ entries: Array(601).fill("ann@example.org") });
    await world.reader.noteAnnouncement(twice.announcement);
    await world.reader.noteTicket(twice.ticket(twice.winners[0]));
    await assertNotFair(twice.ticket(twice.losers[0]), /This is not the ticket that you noted for this draw/);
    assert.match(await world.reader.text("#rivals"), new RegExp(`Ticket number ${twice.winners[0]},`));
  });

  it("does not call a private draw of one's own fair, and says that it is not the announced one", async () => {
    const { reader } = world;
    const own = giveaway().ticket(1);
    await reader.noteTicket(own);
    await reader.noteAnnouncement(announcement);
    assert.match(await reader.text("#rivals"), /Ticket number 1,.*same prize or decision/);
    await assertNotFair(own, /This ticket is not for any announcement that you noted/);
    await reader.tap("Yes, the same thing");
    await reader.sees("Ask the draw's maker why there are two");
  });
});
