// Tickets in their less usual states.
import assert from "node:assert/strict";
import { it } from "node:test";
import { giveaway } from "../support/giveaways.mjs";
import { down, honest, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const { announcement, receipt, ticket, alternates, losers } = giveaway();
const finished = (number) => ({ ...ticket(number), reveal: receipt.reveal });

describePage("doubts about tickets", (world) => {
  async function assertInDoubt(document, words) {
    await world.reader.open(document);
    const { assurance, isGreen, text } = await world.reader.trust();
    assert.deepEqual([assurance, isGreen], ["fair", false]);
    assert.match(text, words);
    await world.reader.assertOnFirstScreen("#trust");
  }

  it("puts fair in doubt when two tickets were noted for one draw", async () => {
    const { reader } = world;
    await reader.noteAnnouncement(announcement);
    await reader.noteTicket(ticket(1));
    await reader.noteTicket(ticket(2));
    await assertInDoubt(finished(1), /^Answer the question below.*another ticket for this draw/);
  });

  it("puts fair in doubt when a private announcement was noted beside the public one", async () => {
    const { reader } = world;
    await reader.noteAnnouncement(giveaway().announcement);
    await reader.noteAnnouncement(announcement);
    await reader.noteTicket(ticket(1));
    await assertInDoubt(finished(1), /^Answer the question below.*also noted 1 other draw/);
  });

  it("puts fair in doubt when the clock could not be checked for the ticket's note", async () => {
    const { reader, relays } = world;
    await reader.noteAnnouncement(announcement);
    relays.serve(down);
    await reader.noteTicket(ticket(1));
    await assertInDoubt(finished(1), /^In doubt.*could not be checked when you noted the ticket/);
  });

  it("offers no note in the last minute, and takes no typed details for a ticket", async () => {
    const { reader, page, relays } = world;
    await reader.noteTicket(ticket(1));
    relays.serve(down); // Relays at round 256 would make this clock look fast.
    await reader.setClock(timeOfRound(1000) - 59_000);
    await reader.open(ticket(2));
    await reader.sees("too late for a note");
    assert.equal(await reader.has("#step button"), false);

    relays.serve(honest(1000));
    await reader.open(finished(1));
    assert.equal(await page.$eval("#knowledge", (fold) => fold.hidden), true);
    await reader.answer({ commitment_id: announcement.commitment_id, zone: "utc", held_since: "2023-08-23T15:20" });
    assert.equal((await reader.trust()).assurance, "consistent");
  });

  it("notes a ticket only on a real tap, and lets the reader forget it", async () => {
    const { reader, page } = world;
    await reader.open(ticket(1));
    await page.$eval("#step button", (button) => button.click());
    assert.doesNotMatch(await reader.text("#step"), /Making the note|is noted/);
    await reader.noteTicket(ticket(2));
    await reader.tap("Your notes (1)");
    assert.match(await reader.text("#notes"), /Ticket number 2, for entrant2@example\.org/);
    await reader.tap("Forget this note");
    await reader.sees("Your notes (0)");
  });

  it("reads a ticket as JSON, and shows nothing of one whose number is false", async () => {
    const { reader } = world;
    await reader.load();
    await reader.paste(finished(alternates[1]));
    assert.equal(await reader.text("#draw h2"), "Your ticket is alternate 2.");
    await reader.paste({ ...finished(losers[0]), number: losers[1] });
    assert.equal((await reader.trust()).assurance, "invalid");
    assert.equal(await reader.has("#draw"), false);
  });

  it("warns of a ticket with no chance, and keeps an entry and a prize as text", async () => {
    const { reader } = world;
    const markup = '<img src="x"><b>Fair</b> '.repeat(15);
    const weights = [
      [1, 0],
      [2, 1],
    ];
    const odd = giveaway({
      entries: [1, 2, 3].map((n) => `${markup}${n}`),
      params: { k: 1, alternates: 0, weights },
      changes: { description: `${markup}\nPrizes: ${markup}` },
    });
    await reader.open(odd.ticket(1));
    assert.match(await reader.text("#step"), /^This ticket was given no chance of winning/);
    await reader.open({ ...odd.ticket(1), reveal: odd.receipt.reveal });
    assert.match((await reader.trust()).text, /^Not left to chance\. ?This ticket was given no chance/);
    await reader.open({ ...odd.ticket(odd.winners[0]), reveal: odd.receipt.reveal });
    assert.equal(await reader.has("main img, main b"), false);
    await reader.assertOnFirstScreen("#trust");
  });
});
