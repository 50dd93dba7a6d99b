// How dice, lotteries, groups, quotas, matches and prizes are shown and searched.
import assert from "node:assert/strict";
import { it } from "node:test";
import { giveaway } from "../support/giveaways.mjs";
import { attemptAt, choose, draw, history, NAMES } from "../support/records.mjs";
import { describePage } from "../support/world.mjs";

describePage("everyday draws", (world) => {
  async function open(operation, params, changes) {
    const receipt = draw({ operation, params }, changes);
    await world.reader.open(receipt);
    await world.reader.assertOnFirstScreen("#trust");
    return receipt.reveal.outcome;
  }
  const rows = async (selector) => (await world.reader.texts(`${selector} .value`)).map((text) => text.trim());

  it("explains dice, and shows each total and each die", async () => {
    const { reader } = world;
    const { totals, rolls } = await open("dice", { notation: "4d6dl1 - 2d8ro<3>=5! + 1", count: 3 });
    assert.deepEqual(await reader.texts("#draw .cell"), totals.map(String));
    assert.deepEqual(await rows("#rules"), [
      "4 dice numbered 1 to 6. Drop the lowest 1.",
      "Take away 2 dice numbered 1 to 8. A die that shows less than 3 is rolled again, once. Each 8 adds another " +
        "die, up to 20 in a row. Count the dice that show at least 5. Their sum is not tested.",
      "Add 1.",
    ]);
    const dice = await reader.text("#whole-result .remarks");
    assert.deepEqual(
      dice.match(/\d+/g).map(Number),
      rolls[0].map(({ face }) => face),
    );
    assert.ok(dice.includes(`${rolls[0].find(({ fate }) => fate === "dropped").face} (dropped)`));
    assert.match((await reader.search(`${totals[0]}`)).answer, /^\d rolls? ha(s|ve) that total\.$/);
    assert.equal((await reader.search("999")).answer, "No roll has that total.");
  });

  it("shows a lottery's chances, winners, prizes and alternates, and looks a number up", async () => {
    const { reader } = world;
    const { receipt, winners, alternates, losers } = giveaway();
    await reader.open(receipt);
    const prizes = ["Gold", "Silver", "Silver"];
    const expected = [...winners.map((number, i) => `${number} wins ${prizes[i]}`), ...alternates.map(String)];
    assert.deepEqual(await rows("#whole-result"), expected);
    assert.equal((await rows("#rules"))[0], "Numbers 502 to 601: 3 chances each");
    assert.deepEqual(await reader.search(`${winners[0]}`), {
      answer: "In the list: won.",
      entries: [`${winners[0]}`, "Gold"],
    });
    assert.equal((await reader.search(`${alternates[1]}`)).answer, "In the list: alternate 2.");
    assert.equal((await reader.search(`${losers[0]}`)).answer, "In the list: did not win.");
    assert.equal((await reader.search("602")).answer, "Not in the list.");
    assert.match((await reader.search("entrant1@example.org")).answer, /^The list is sealed/);
  });

  it("puts prizes beside the winners of a list, only if there is one for each", async () => {
    const { items } = await open("choose", choose(NAMES, { k: 2 }).params, { description: "Prizes: Gold; Silver" });
    assert.deepEqual(await rows("#draw"), [`${items[0]} wins Gold`, `${items[1]} wins Silver`]);
    assert.deepEqual((await world.reader.search(items[1])).entries, [items[1], "Silver"]);
    assert.equal((await world.reader.search("Gold")).answer, "Not in the list.");
    const tooFew = await open("choose", choose(NAMES, { k: 2 }).params, { description: "Prizes: Gold" });
    assert.deepEqual(await rows("#draw"), tooFew.items);
  });

  it("shows each group's members, the shares and the labels, and finds one's group", async () => {
    const { reader } = world;
    const params = { items: NAMES, groups: { Blue: 1, Red: 1 }, strata: ["old", "old", "new", "new"] };
    const { assignments } = await open("assign", params);
    const members = (group) => NAMES.filter((_, i) => assignments[i] === group).join(" ");
    assert.deepEqual(await rows("#draw"), [`Blue has ${members("Blue")}`, `Red has ${members("Red")}`]);
    assert.match(await reader.text("#set-up"), /Blue 1 in 2.*same label.*alice is in \w+ old/);
    assert.deepEqual((await reader.search("carol")).entries, ["carol", assignments[2]]);

    const numbered = await open("assign", { n: 70, groups: ["A", "B"], block_sizes: [2, 4] });
    assert.equal((await reader.texts("#whole-result .gets .cell")).length, 70);
    assert.match(await reader.text("#rules"), /in blocks of 2 or 4/);
    assert.deepEqual((await reader.search("70")).entries, ["70", numbered.assignments[69]]);
  });

  it("says on the first screen that a test counts dice", async () => {
    await open("dice", { notation: "3d6>4" });
    assert.match(
      await world.reader.text("#draw"),
      /counts the dice that show more than 4\. It does not test their sum/,
    );
  });

  it("shows a split's groups, its fractions as whole shares, and who is kept apart", async () => {
    const { assignments } = await open("split", { items: NAMES, size: 2, apart: [["alice", "bob"]] });
    const groupRow = (group) => `${group} has ${NAMES.filter((_, i) => assignments[i] === group).join(" ")}`;
    assert.deepEqual(await rows("#draw"), ["Group 1", "Group 2"].map(groupRow));
    assert.equal((await rows("#rules")).at(-1), "Kept apart: alice bob");
    assert.deepEqual((await world.reader.search("dave")).entries, ["dave", assignments[3]]);

    await open("split", { n: 10, groups: { test: 0.2, train: 0.8 } });
    assert.deepEqual(await world.reader.texts("#rules .fate"), ["1 in 5", "4 in 5"]);
  });

  for (const operation of ["split", "assign"]) {
    it(`lists each stratum of ${operation} with its size, so that a stray label shows`, async () => {
      await open(operation, { items: NAMES, groups: ["A", "B"], strata: ["north", "north", "north.", "north"] });
      assert.match(
        await world.reader.text("#rules"),
        /north 3 entrieslooks like another label.*north\. 1 entrylooks like another label/,
      );
    });

    it(`says when ${operation} fills no block`, async () => {
      const params = { n: 7, groups: ["A", "B"], block_sizes: [4, 6] };
      await open(operation, { ...params, strata: [1, 1, 1, 2, 2, 2, 3] });
      for (const part of ["#draw", "#rules"]) {
        assert.match(await world.reader.text(part), /No block is filled, so nothing is balanced/);
      }
      await open(operation, { ...params, strata: [1, 1, 1, 1, 2, 2, 2] });
      assert.doesNotMatch(await world.reader.text("#report"), /No block is filled/);
    });
  }

  it("shows a quota's records, and how often a value was drawn", async () => {
    const { records } = await open("quota", { attributes: { plan: { free: 3, pro: 1 } }, n: 4 });
    assert.deepEqual(
      await world.reader.texts("#draw .cell"),
      records.map(({ plan }) => `plan: ${plan}`),
    );
    assert.equal((await world.reader.search("free")).answer, "In the list: drawn 3 times.");
  });

  it("keeps the pairs of a match behind a tap, in the result, the search and a history", async () => {
    const { reader, page } = world;
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts as seen.
    const showsAPair = () => page.evaluate(() => document.body.innerText.includes("gives to"));
    const params = { items: NAMES, apart: [["alice", "bob"]], forbid: [["carol", "dave"]] };
    const { pairs } = await open("match", params);
    await reader.tap("The set-up");
    assert.deepEqual(await rows("#rules"), ["Kept apart: alice bob", "carol cannot give to dave"]);
    assert.deepEqual((await reader.search("bob")).entries, ["bob"]);
    assert.equal(await showsAPair(), false);
    await reader.tap("Show the match");
    assert.deepEqual(await rows("#matches"), [`bob gives to ${pairs[1][1]}`]);
    await reader.tap("Show all the pairs");
    await reader.sees(`alice gives to ${pairs[0][1]}`);

    await reader.open(history([draw({ operation: "match", params }, attemptAt("party", 1))]));
    await reader.tap("The whole result");
    assert.equal(await showsAPair(), false);
    await reader.tap("Show the match");
    assert.equal(await showsAPair(), true);
  });

  it("says who is left over in a match of pairs", async () => {
    const { pairs, unpaired } = await open("match", { items: ["a", "b", "c"], mode: "pairs" });
    const [[first, second]] = pairs;
    assert.deepEqual(await rows("#whole-result"), [`${first} is with ${second}`, `${unpaired} has no partner`]);
    await world.reader.search(second);
    await world.reader.tap("Show the match");
    assert.deepEqual(await rows("#matches"), [`${second} is with ${first}`]);
  });
});
