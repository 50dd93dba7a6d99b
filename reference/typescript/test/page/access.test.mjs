// Whether everyone can use the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit as auditPage } from "../support/audit.mjs";
import { giveaway } from "../support/giveaways.mjs";
import { AGREED, otherLeaf, proof } from "../support/proofs.mjs";
import {
  attemptAt,
  CHALLENGE,
  choose,
  commit,
  draw,
  history,
  NAMES,
  newIssuer,
  publicAt,
  reveal,
} from "../support/records.mjs";
import { down, honest, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

describePage("access", (world) => {
  const audit = (state) => auditPage(world.page, state);

  it("can be worked by keyboard", async () => {
    const { reader, page } = world;
    await reader.open(commit(choose(), CHALLENGE));
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await reader.text("#phrase");
    await page.keyboard.press("Tab");
    assert.equal(await reader.text("#report :focus"), "Copy the phrase");
  });

  it("gives axe-core nothing to find, in light or dark", async () => {
    const { reader, relays } = world;
    await reader.load();
    await audit("empty");
    const commitment = commit(choose(), { ...CHALLENGE, description: "Lunch" });
    await reader.paste(commitment);
    await reader.tap("Note this draw and make my phrase");
    const challenge = await reader.text("#phrase");
    await audit("phrase");
    await reader.paste(reveal(commitment, { challenge }));
    await reader.search("a");
    await audit("fair");
    await reader.paste(reveal(commitment, { challenge: "another" }));
    await audit("invalid");
    await reader.paste(history([draw(choose(["a", "a"]), attemptAt("game", 1))]));
    await audit("doubt");
    relays.serve(down);
    await reader.paste(commit(choose(), publicAt(1000)));
    await audit("countdown");
    await reader.setClock(timeOfRound(1000));
    await reader.sees("could not be fetched yet");
    await audit("no relay");
  });

  it("gives axe-core nothing to find in a giveaway", async () => {
    const { reader } = world;
    const { announcement, receipt, ticket, winners } = giveaway();
    const winner = ticket(winners[0]);
    await reader.open(winner);
    await audit("ticket");
    await reader.noteTicket(winner);
    await audit("noted ticket");
    await reader.noteAnnouncement(announcement);
    await audit("announcement");
    await reader.paste({ ...winner, reveal: receipt.reveal });
    await audit("winning ticket");
    await reader.paste(giveaway().ticket(1));
    await audit("ticket of another draw");
    await reader.paste(receipt);
    await reader.search(`${winners[0]}`);
    await audit("lottery");
  });

  it("gives axe-core nothing to find in a question about other notes, or in a late visit", async () => {
    const { reader, relays } = world;
    const named = (description, round) => commit(choose(NAMES, { k: 2 }), { ...publicAt(round), description });
    const books = named("Book giveaway", 1000);
    await reader.noteBeacon(books);
    await reader.noteBeacon(named("Summer raffle", 1_000_000));
    await audit("question");
    await reader.setClock(timeOfRound(1000));
    await reader.open(books);
    await reader.sees("seems to be fast");
    await audit("fast clock");
    relays.serve(honest(1000));
    await reader.trust();
    await audit("unanswered");
    await reader.tap("No, something else");
    await reader.sees("Fair, if");
    await audit("answered");
    await reader.open(commit(choose(["Ann", "Bob"]), publicAt(1000), newIssuer()));
    await reader.trust();
    await audit("latecomer");
    await reader.open(history([{ commitment: commit(choose(), { ...attemptAt("game", 1), description: "Roll 1" }) }]));
    await audit("withheld");
  });

  it("gives axe-core nothing to find in draw.html", async () => {
    const { maker } = world;
    await maker.start({});
    await audit("draw, empty");
    await maker.start({ list: "name,email\nAnn,ann@example.org\nBob,bob@example.org" });
    await maker.review();
    await audit("draw, question");
    await maker.tap("Column 2: “email”, “ann@example.org”");
    await maker.tap("It is a heading");
    await audit("draw, addresses");
    const fields = { list: NAMES.join("\n"), title: "Spring giveaway", prizes: "Gold\nSilver", at: timeOfRound(1000) };
    await maker.start(fields);
    await maker.review();
    await audit("draw, review");
    await maker.make();
    await audit("draw, post");
    await maker.start({ ...fields, kind: "teams", list: "1-3000" });
    await maker.tap("Use each number: 3,000 entries");
    await audit("draw, teams");
    await maker.review();
    await audit("draw, twice");
    await maker.make("Make another draw anyway");
    await audit("draw, file");
  });

  it("gives axe-core nothing to find in a proof, or in the everyday draws", async () => {
    const { reader } = world;
    await reader.load();
    await reader.paste(proof({ earlier: [otherLeaf("prize/2027.03")] }));
    await reader.answer({ ...AGREED, witnesses: "" });
    await audit("proof, no witness");
    await reader.answer(AGREED);
    await audit("proof");
    for (const [operation, params, wanted] of [
      ["dice", { notation: "4d6kh3+1", count: 2 }, "12"],
      ["assign", { items: NAMES, groups: ["Red", "Blue"], strata: [1, 1, 2, 2] }, "a"],
      ["quota", { attributes: { plan: { free: 3, pro: 1 } }, n: 4 }, "pro"],
      ["match", { items: NAMES, apart: [["alice", "bob"]] }, "a"],
    ]) {
      await reader.paste(draw({ operation, params }));
      await reader.search(wanted);
      await audit(operation);
    }
  });
});
