// What the page contacts, and how little it trusts the answers.
import assert from "node:assert/strict";
import { it } from "node:test";
import { giveaway } from "../support/giveaways.mjs";
import { SLOW_MACHINE } from "../support/reader.mjs";
import { CHALLENGE, choose, commit, publicAt, QUICKNET } from "../support/records.mjs";
import { honest, SIGNATURES, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const lying = (_, response) => response.end(JSON.stringify({ round: 1000, signature: SIGNATURES[256] }));
const padded = (_, response) => response.end(JSON.stringify({ round: 1000, signature: SIGNATURES[1000] }).padEnd(5000));
const stalling = (_, response) => response.write("{");
const redirectingTo = (address) => (_, response) => response.writeHead(302, { Location: address }).end();

describePage("relays", (world) => {
  const openDueDraw = async () => {
    await world.reader.setClock(timeOfRound(1000));
    await world.reader.open(commit(choose(), publicAt(1000)));
  };

  it("finishes a draw while one relay of four is honest", async () => {
    world.relays.serve(lying, stalling, padded, honest(1000));
    await openDueDraw();
    assert.equal((await world.reader.trust()).assurance, "consistent");
  });

  it("asks each relay once for a due round, and none for a draw that needs no round", async () => {
    const { reader, relays } = world;
    const { receipt, ticket } = giveaway();
    await reader.setClock(timeOfRound(1000));
    relays.serve(honest(1000));
    const secretSeed = commit(choose(), { ...publicAt(1000), seed_source: "issuer" });
    const finishedTicket = { ...ticket(1), reveal: receipt.reveal };
    for (const document of [commit(choose(), CHALLENGE), secretSeed, receipt, finishedTicket])
      await reader.open(document);
    assert.deepEqual(relays.requests, []);

    await reader.openAndHearRelays(commit(choose(), publicAt(1000)));
    await reader.trust();
    assert.deepEqual(
      relays.requests.toSorted(),
      [0, 1, 2, 3].map((relay) => `/${relay}/${QUICKNET}/public/1000`),
    );
  });

  it("shows no result of a forged public draw, though its round has come", async () => {
    const { reader, relays } = world;
    await reader.setClock(timeOfRound(1000));
    relays.serve(honest(1000));
    await reader.open({ ...commit(choose(), publicAt(1000)), description: "Added later" });
    assert.equal((await reader.trust()).assurance, "invalid");
    assert.equal(await reader.has("#draw"), false);
    assert.deepEqual(relays.requests, []);
  });

  it("takes no round from relays that lie, stall, flood or redirect, and then tries again", async () => {
    const { reader, relays } = world;
    relays.serve(lying, stalling, padded, redirectingTo(`${relays.addresses[0]}/elsewhere`));
    await reader.scaleDeadlines(1);
    await openDueDraw();
    await reader.sees("could not be fetched yet");
    assert.equal(await reader.has("#trust"), false);
    assert.ok(!relays.requests.some((path) => path.includes("elsewhere")));
    await reader.scaleDeadlines(SLOW_MACHINE);
    relays.serve(honest(1000));
    assert.equal((await reader.trust()).assurance, "consistent");
  });

  it("does not take the time from a round that does not verify", async () => {
    const { reader, relays } = world;
    relays.serve(lying);
    await reader.noteBeacon(commit(choose(), publicAt(1000)));
    assert.match(await reader.text("#step"), /rests on your device's clock alone/);
  });
});
