// The views of batch, records and exchange.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import {
  attemptAt,
  CHALLENGE,
  choose,
  commit,
  draw,
  history,
  NAMES,
  publicAt,
  reveal,
  shuffle,
} from "../support/records.mjs";
import { honest, timeOfRound } from "../support/servers.mjs";
import { describePage } from "../support/world.mjs";

const MARKUP = "<img src=x><b>bold</b>";
const part = (name, draw_spec, repeat) => ({ name, draw_spec, repeat });
const batch = (...parts) => ({ operation: "batch", params: { parts } });
const records = (fields, n) => ({ operation: "records", params: { fields, n } });
const D20 = { operation: "dice", params: { notation: "d20" } };
const GIFTS = { operation: "exchange", params: { items: NAMES, apart: [["alice", "bob"]] } };
const WAIT_LIST = batch(part("Siblings", shuffle(["Zoe"])), part("Everyone else", shuffle()));
const FIELDS = [
  { name: "id", uuid: true, unique: true },
  { name: "plan", one_of: { free: 2, pro: 1 }, exact: true },
  { name: "age", distribution: "normal", params: { mean: 40, sd: 12 }, min: 18, decimals: 0 },
  { name: "seats", given: "plan", cases: { free: { min: 1, max: 2 }, pro: { one_of: ["team", "site"] } } },
  { name: "joined", from: "2020-01-01", to: "2026-12-31" },
  { name: "7", alphabet: "ABC123", length: 6 },
];

describePage("plans", (world) => {
  /** Takes a challenge draw through both visits. It gives the first visit's box and the verdict. */
  async function drawWithPhrase(spec) {
    const { reader } = world;
    const commitment = commit(spec, CHALLENGE);
    await reader.open(commitment);
    const before = await reader.text("#step");
    await reader.assertOnFirstScreen("#step");
    const challenge = await reader.noteChallenge(commitment);
    await reader.open(reveal(commitment, { challenge }));
    await reader.assertOnFirstScreen("#trust");
    return { before, ...(await reader.trust()) };
  }

  it("shows the parts of a batch with their lists and weights, and then its result by part", async () => {
    const { reader, page } = world;
    const spec = batch(
      part("Door prize", choose(NAMES, { weights: [3, 1, 1, 0], alternates: 1 })),
      part("Initiative", D20, 3),
      part("Answers", shuffle(["A", "B", "C"]), 2),
    );
    await reader.open(commit(spec, CHALLENGE));
    assert.match(
      await reader.text("#draw"),
      /6 draws, in 3 parts.*Door prize.*Initiative 1 roll of d20. Drawn 3 times/,
    );
    assert.match(await reader.text("#set-up"), /Door prize.*alice 3 chances.*dave no chance.*Answers.*A.*B.*C/);
    await audit(page, "batch, before");

    const receipt = draw(spec);
    const [door, rolls, answers] = receipt.reveal.outcome.parts.map(({ outcomes }) => outcomes);
    const totals = rolls.map(({ totals }) => `${totals[0]}`);
    await reader.open(receipt);
    await reader.assertOnFirstScreen("#trust");
    assert.match(await reader.text(".preview"), new RegExp(`Door prize → ${door[0].items[0]} .*→ ${totals.join(" ")}`));
    assert.deepEqual(await reader.texts("#whole-result .part bdi"), ["Door prize", "Initiative", "Answers", "Answers"]);
    assert.deepEqual(await reader.texts("#whole-result .cell"), [
      ...door[0].items,
      ...door[0].alternates,
      ...totals,
      ...answers.flatMap(({ shuffled }) => shuffled),
    ]);
    assert.equal((await reader.search(door[0].items[0])).answer, "In 1 part:");
    assert.match(await reader.text("#matches"), /^Door prize.*won/);
    await audit(page, "batch");
  });

  it("names the part at the top of every page of a long batch", async () => {
    const { reader } = world;
    await reader.open(draw(batch(part("First", D20, 30), part("Second", D20))));
    await reader.tap("The whole result");
    await reader.tap("Next");
    await reader.sees("26 to 31 of 31");
    assert.deepEqual(await reader.texts("#whole-result .part bdi"), ["First", "Second"]);
    assert.equal(await reader.text("#whole-result .label"), "Draw 26");
  });

  it("says that some parts were already decided, and claims chance only for the others", async () => {
    const { reader, page } = world;
    const everyoneWins = batch(part("Staff", choose(NAMES, { k: 4 })), part("Guests", choose()));
    for (const spec of [everyoneWins, WAIT_LIST]) {
      await page.evaluate(() => localStorage.clear());
      const { before, text, isGreen } = await drawWithPhrase(spec);
      assert.equal(isGreen, true);
      for (const words of [before, text]) {
        assert.match(words, /Some parts were already decided by the settings/);
        assert.doesNotMatch(words, /not pick|prize|attempt/);
      }
      assert.match(text, /the other parts were left to chance/);
      assert.deepEqual(await reader.texts(".preview li:has(.fate) .own bdi"), [spec.params.parts[0].name]);
    }
    await audit(page, "batch, partly decided");
  });

  it("claims no more for such a batch to a reader who made no note", async () => {
    const { reader, relays } = world;
    relays.serve(honest(1000));
    await reader.setClock(timeOfRound(1000));
    await reader.open(commit(WAIT_LIST, publicAt(1000)));
    const { text } = await reader.trust();
    assert.match(text, /Some parts were already decided.*then the other parts were left to chance/);
    assert.doesNotMatch(text, /not pick/);
  });

  it("is not green when every part was decided, and makes the usual claim when none was", async () => {
    const forced = await drawWithPhrase(batch(part("A", shuffle(["Zoe"])), part("B", choose(NAMES, { k: 4 }))));
    assert.equal(forced.isGreen, false);
    assert.match(forced.text, /^Not left to chance.The settings already decided every part/);
    await world.page.evaluate(() => localStorage.clear());
    assert.match((await drawWithPhrase(batch(part("A", D20), part("B", D20)))).text, /did not pick the result/);
  });

  it("puts each field in words, and the records in a table that scrolls by itself", async () => {
    const { reader, page } = world;
    await reader.open(commit(records(FIELDS, 30), CHALLENGE));
    await reader.assertOnFirstScreen("#step");
    assert.deepEqual(
      (await reader.texts("#rules li")).map((text) => text.replace(/\s+/g, " ").trim()),
      [
        "id never repeats, and is a UUID",
        "plan is, in exact shares, one of free pro",
        "age is a number from the normal distribution (mean 40, sd 12), rounded to 0 decimal places, at least 18",
        "seats for plan: free is a whole number from 1 to 2",
        "seats for plan: pro is one of team site",
        "joined is a date from 2020-01-01 to 2026-12-31",
        "7 is 6 characters from ABC123",
      ],
    );
    await audit(page, "records, before");

    const receipt = draw(records(FIELDS, 30));
    const names = FIELDS.map(({ name }) => name);
    const cellsOf = (record) => names.map((name) => `${record[name]}`);
    await reader.open(receipt);
    await reader.assertOnFirstScreen("#trust");
    assert.equal((await reader.search("pro")).answer, "In the list: drawn 10 times.");
    await reader.tap("The whole result");
    await reader.sees("Scroll sideways");
    assert.deepEqual(await reader.texts("thead bdi"), names);
    assert.deepEqual(await reader.texts("tbody td"), receipt.reveal.outcome.records.slice(0, 25).flatMap(cellsOf));
    await reader.tap("Next");
    await reader.sees("26 to 30 of 30");
    assert.deepEqual(await reader.texts("tbody td"), receipt.reveal.outcome.records.slice(25).flatMap(cellsOf));
    const numberOffset = await page.$eval(".columns", (scroller) => {
      scroller.scrollLeft = scroller.scrollWidth;
      return scroller.querySelector("tbody th").getBoundingClientRect().left - scroller.getBoundingClientRect().left;
    });
    assert.equal(Math.round(numberOffset), 0);
    await audit(page, "records");
  });

  it("hides the pairs of an exchange until they are asked for, in a batch too", async () => {
    const { reader, page } = world;
    const receipt = draw(GIFTS);
    await reader.open(receipt);
    assert.match(await reader.text("#draw"), /The pairs are hidden/);
    assert.match(await reader.text("#rules"), /Kept apart: alice bob/);
    await reader.search("alice");
    await reader.tap("Show the match");
    assert.equal(await reader.text("#matches .gets"), `gives to ${receipt.reveal.outcome.pairs[0][1]}`);
    await audit(page, "exchange");
    const inBatch = batch(part("Gifts", GIFTS), part("Roll", D20));
    for (const document of [draw(inBatch), history([draw(inBatch, attemptAt("party", 1))])]) {
      await reader.open(document);
      assert.match(await reader.text("#whole-result"), /Gifts.*Roll/);
      assert.doesNotMatch(await reader.text("#report"), /gives to/);
    }
  });

  it("keeps names, values and alphabets as text, and the verdict on the first screen", async () => {
    const { reader, page } = world;
    const long = `${MARKUP}${"W".repeat(900)}`;
    const table = records(
      [
        { name: long, one_of: [MARKUP, long] },
        {
          name: "__proto__",
          given: long,
          cases: { [long]: { uuid: true }, [MARKUP]: { alphabet: "<b>", length: 256 } },
        },
      ],
      3,
    );
    for (const spec of [table, batch(part(long, table), part(MARKUP, shuffle([long, MARKUP]), 2))]) {
      await reader.open(draw(spec));
      await reader.assertOnFirstScreen("#trust");
      assert.equal(await reader.has("#report :is(img, b)"), false);
      assert.ok((await reader.texts("#whole-result bdi")).includes(long));
      await audit(page, `long names in ${spec.operation}`);
    }
  });
});
