// One deal, a whole series, and a wait list in tiers.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import { attemptAt, choose, draw, history, ISSUER, NAMES, shuffle } from "../support/records.mjs";
import { deal, dealsOf, dealtIn, weeks } from "../support/series.mjs";
import { describePage } from "../support/world.mjs";

const CARDS = [..."♠♥♦♣"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const DECK = { items: CARDS, k: 2 };
const ROTA = { items: NAMES, mode: "rota" };
const TRIAL = { items: ["drug", "drug", "placebo"], mode: "trial", copies: 3 };
const SCARES = /attempt|never fair|cannot be shown to be fair|tried many|that they liked|one of many/i;
const participants = (length) => Array.from({ length }, (_, i) => ({ description: `P${101 + i}` }));

describePage("deals", (world) => {
  async function open(document) {
    await world.page.setViewport({ width: 360, height: 600 });
    await world.reader.load();
    await world.reader.paste(document);
  }

  async function assertNoScare() {
    for (const part of ["#draw", "#trust"]) assert.doesNotMatch(await world.reader.text(part), SCARES);
    assert.ok(await world.reader.has("#trust.neutral"));
    await world.reader.assertOnFirstScreen("#trust");
  }

  it("shows one deal by its number, with what was dealt and what was out", async () => {
    const { reader, page } = world;
    const deals = dealsOf(DECK, weeks(7));
    await open(deals[6]);
    assert.match(await reader.text("#draw"), /Deal 7: 2 picks from a deck of 52 entries, with 12 entries already out/);
    assert.deepEqual(await reader.texts(".preview .cell"), deals[6].reveal.outcome.items);
    assert.deepEqual(await reader.texts("#rules .cell"), dealtIn(deals.slice(0, 6)));
    assert.match((await reader.trust()).text, /^This is deal 7 of “game\/7”\.Only the whole series shows whether/);
    assert.doesNotMatch(await reader.text("#report"), SCARES);
    await assertNoScare();
    assert.equal((await reader.search(dealtIn(deals)[0])).answer, "In the list: already out.");
    await audit(page, "one deal");
    await reader.answer({ issuer: ISSUER.key });
    assert.equal((await reader.trust()).assurance, "unpredictable");
    await assertNoScare();

    await open(deals[6].commitment);
    assert.match(await reader.text("#step"), /This is deal 7/);
    assert.doesNotMatch(await reader.text("#report"), SCARES);
    await audit(page, "one deal, with no result");
  });

  it("shows a trial's participant, and says when only one result was left", async () => {
    const { reader, page } = world;
    const [, second] = dealsOf(TRIAL, participants(2));
    await open(second);
    assert.match(await reader.text("#draw"), /^Participant P102/);
    assert.deepEqual(await reader.texts(".preview .cell"), second.reveal.outcome.items);
    await audit(page, "one deal of a trial");

    await open(dealsOf(ROTA, weeks(4))[3]);
    assert.match((await reader.trust()).text, /What was left to deal allowed only one result\. This is deal 4/);
    await audit(page, "the last turn of a round");
  });

  it("still calls a deal on its maker's own seed an attempt", async () => {
    await open(draw(deal(DECK), { ...attemptAt("game/7", 2), seed_source: "caller" }));
    assert.match((await world.reader.trust()).text, /^This is attempt 2 .* could pick the result/);
  });

  it("shows a deck as one list of deals, with what is left", async () => {
    const { reader, page } = world;
    const deals = dealsOf(DECK, weeks(15));
    await open(history(deals));
    assert.match(await reader.text("#draw"), /15 deals from a deck of 52 entries/);
    assert.deepEqual(await reader.texts("#whole-result .cell"), dealtIn(deals));
    assert.match(await reader.text("#whole-result li:last-child"), /^15.*week 15/);
    assert.match(await reader.text("#left h2"), /^22 left in the deck/);
    const left = CARDS.filter((card) => !dealtIn(deals).includes(card));
    assert.deepEqual(await reader.texts("#all-left .cell"), left);
    assert.match((await reader.trust()).text, /^The deals join up\..*thrown away, so check each description/);
    await assertNoScare();
    assert.equal((await reader.search(left[0])).answer, "Not in any deal.");
    assert.deepEqual((await reader.search("week 9")).entries, deals[8].reveal.outcome.items);
    await audit(page, "a deck");

    await reader.answer({ issuer: ISSUER.key, draw_spec: JSON.stringify(deal({ items: CARDS.toReversed() })) });
    assert.equal((await reader.trust()).assurance, "unpredictable");
    await assertNoScare();
    await reader.answer({ draw_spec: JSON.stringify(deal({ items: CARDS.slice(1) })) });
    assert.match(await reader.text("#failures"), /first deal does not have the agreed list/);
  });

  it("shows who is still to have a turn, and the count in each arm", async () => {
    const { reader, page } = world;
    const turns = dealsOf(ROTA, weeks(6));
    await open(history(turns));
    assert.match(await reader.text("#left h2"), /^2 yet to have a turn this round/);
    const waiting = NAMES.filter((name) => !dealtIn(turns.slice(4)).includes(name));
    assert.deepEqual(await reader.texts("#left .cell"), waiting);
    assert.match((await reader.trust()).text, /In some deals, what was left decided/);
    await assertNoScare();
    await audit(page, "a rota");

    const trial = dealsOf(TRIAL, participants(20));
    await open(history(trial));
    const counts = ["drug", "placebo"].map((arm) => `${arm} ${dealtIn(trial).filter((one) => one === arm).length}`);
    assert.deepEqual(await reader.texts("#left li"), counts);
    await assertNoScare();
    await audit(page, "a trial");
  });

  it("names the deal whose state is swapped, dropped or invented, or whose result is missing", async () => {
    const { reader, page } = world;
    const honest = dealsOf(DECK, weeks(4));
    const { out, last } = honest[1].reveal.outcome.state;
    const aces = CARDS.filter((card) => card.startsWith("A"));
    const states = [honest[0].reveal.outcome.state, { out: [], last: [] }, { out: [...out, ...aces], last }];
    const cases = [
      ...states.map((state) => [dealsOf(DECK, [{}, {}, { state }, {}]), "It does not start from"]),
      [honest.with(2, { commitment: honest[2].commitment }), "Its result is missing"],
      [honest.with(2, draw(choose(), attemptAt("game/7", 3))), "It is not a plain deal"],
      [dealsOf(DECK, [{}, {}, { copies: 2 }]), "It changes the rules"],
    ];
    for (const [attempts, why] of cases) {
      await open(history(attempts));
      await reader.answer({ issuer: ISSUER.key, topic: "game/7" });
      assert.ok((await reader.text("#trust.doubt")).startsWith(`The series breaks at deal 3.${why}`), why);
      assert.equal(await reader.has("#left"), false);
    }
    assert.match(await reader.text("#whole-result li:nth-child(3)"), /breaks here/);
    await audit(page, "a broken series");

    await open(history(honest.toSpliced(2, 1)));
    assert.ok(await reader.has("#trust.bad"));
    assert.match(await reader.text("#failures"), /Record 3 .* missing/);
  });

  it("names who joined and who left, and keeps users' text as text", async () => {
    const { reader, page } = world;
    const markup = "<img src=x><b>bold</b>";
    const items = [...NAMES.slice(1), markup];
    await open(history(dealsOf(ROTA, [{ description: markup }, { items, k: 4 }, { items }])));
    assert.match(await reader.text("#trust.doubt"), /^The list changed at deal 2\./);
    assert.deepEqual(await reader.texts("#changes li"), [`Deal 2Joined: ${markup} `, "Deal 2Left: alice "]);
    assert.ok((await reader.texts("#whole-result q")).includes(markup));
    assert.ok((await reader.texts("#whole-result .cell")).includes(markup));
    assert.equal(await reader.has("#report img, #report b"), false);
    await audit(page, "a changed list");
  });

  it("pages and searches 5,000 deals", async () => {
    const { reader, page } = world;
    const deals = dealsOf(TRIAL, participants(5000));
    await open(history(deals));
    assert.deepEqual((await reader.search("P4321")).entries, deals[4220].reveal.outcome.items);
    await reader.tap("The whole result");
    await reader.tap("Last");
    await reader.sees("4,976 to 5,000 of 5,000");
    assert.ok((await reader.texts("#report li")).length < 200);
    await audit(page, "5,000 deals");
  });

  it("reaches every value of a large deal from a deck of 100,000", async () => {
    const { reader, page } = world;
    const items = Array.from({ length: 100_000 }, (_, i) => `INV-${100_000 + i}`);
    const deals = dealsOf({ items }, [{ k: 120 }, { k: 15 }]);
    await open(history(deals));
    assert.match(await reader.text("#left h2"), /^99,865 left in the deck/);
    assert.deepEqual(await reader.texts("#whole-result .cell"), dealtIn(deals));
    assert.equal((await reader.search(dealtIn(deals)[110])).answer, "Found 1 time:");
    assert.equal((await reader.texts("#all-left li")).length, 25);
    await audit(page, "a deck of 100,000");
  });

  it("numbers a wait list on across its tiers, but not shuffles that share an entry", async () => {
    const { reader, page } = world;
    const tiers = (...lists) => {
      const parts = lists.map((items, i) => ({ name: `Tier ${i + 1}`, draw_spec: shuffle(items) }));
      return draw({ operation: "batch", params: { parts } });
    };
    await open(tiers(["ann", "bob"], ["cy"], ["dee", "eve"]));
    assert.deepEqual(await reader.texts("#whole-result .label"), ["1st", "2nd", "3rd", "4th", "5th"]);
    await reader.search("cy");
    assert.deepEqual(await reader.texts("#matches .fate"), ["place 3"]);
    await reader.tap("The whole result");
    await audit(page, "a wait list");

    await open(tiers(["ann", "bob"], ["ann", "cy"]));
    assert.deepEqual(await reader.texts("#whole-result .label"), ["1st", "2nd", "1st", "2nd"]);
  });
});
