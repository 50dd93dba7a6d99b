// How results and lists are shown and searched.
import assert from "node:assert/strict";
import { it } from "node:test";
import { attemptAt, choose, draw, shuffle } from "../support/records.mjs";
import { describePage } from "../support/world.mjs";

const ORDINARY = ["Mia ❤️", "علی\u200cرضا", "山田\u3000太郎", "👨‍👩‍👧", "🇳🇴", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"];

describePage("display", (world) => {
  it("shows the result of each basic operation, and never as JSON", async () => {
    const { reader } = world;
    const attributes = { plan: { free: 3, pro: 1 }, region: { eu: 1, us: 1 } };
    await reader.load();
    for (const [operation, params, expected] of [
      ["bytes", { count: 8 }, (outcome) => [outcome.bytes]],
      ["int", { min: 1, max: 6, count: 3 }, (outcome) => outcome.values.map(String)],
      ["shuffle", { items: ["a", "b", "c"] }, (outcome) => outcome.shuffled],
      ["choose", { items: ["a", "b", "c"], alternates: 1 }, (outcome) => [...outcome.items, ...outcome.alternates]],
      ["sample", { distribution: "normal", n: 2 }, (outcome) => outcome.samples.map(String)],
      ["constrained", { attributes }, ({ records: [one] }) => [`plan: ${one.plan}`, `region: ${one.region}`]],
    ]) {
      const receipt = draw({ operation, params });
      await reader.paste(receipt);
      assert.deepEqual(await reader.texts("#draw .cell"), expected(receipt.reveal.outcome));
    }
  });

  it("leaves ordinary names as they are", async () => {
    await world.reader.open(draw(shuffle(ORDINARY)));
    assert.deepEqual(await world.reader.texts("#set-up .cell"), ORDINARY);
  });

  it("marks control characters, and an invisible one that alone tells two entries apart", async () => {
    const { reader } = world;
    await reader.open(draw(shuffle(["ann", "ann\u200b", "ann ", "a\u202eb\n", "\u3164", "bob", "bob"])));
    const cells = ["ann", "annU+200B", "annU+0020", "aU+202EbU+000A", "U+3164", "bob", "bob"];
    assert.deepEqual(await reader.texts("#set-up .cell"), cells);
    assert.match(await reader.text("#draw"), /listed more than once.*look alike/);
  });

  it("keeps a committer's text inert, and unable to push the line on trust off the first screen", async () => {
    const { reader } = world;
    const markup = '<img src="x" onerror="window.ran = true"><b>Fair</b> ';
    const items = [1, 2, 3, 4, 5, 6].map((n) => `${n}${markup.repeat(40)}a${"\u0301".repeat(300)}`);
    const changes = { description: markup.repeat(15), ...attemptAt("prize", 2) };
    await reader.load();
    for (const k of [1, 5]) {
      await reader.paste(draw(choose([...items, items[0]], { k, weights: [1, 2, 3, 4, 5, 6, 7] }), changes));
      assert.equal(await reader.has("main img, main b"), false);
      assert.ok((await reader.text("#draw q")).startsWith(markup));
      await reader.assertOnFirstScreen("#trust");
    }
  });

  it("answers whether an entry was in and won, with the exact match first", async () => {
    const { reader } = world;
    const tickets = Array.from({ length: 9000 }, (_, i) => 9000 - i);
    const receipt = draw(choose([...tickets, "Łukasz", "Søren"]));
    const [winner] = receipt.reveal.outcome.items;
    await reader.open(receipt);
    const { answer, entries } = await reader.search("587");
    assert.deepEqual([answer, entries[0]], ["In the list: did not win.", "587"]);
    assert.ok(entries.includes("8587"));
    assert.equal((await reader.search(`${winner}`)).answer, "In the list: won.");
    assert.deepEqual((await reader.search("Lukasz")).entries, ["Łukasz"]);
    assert.deepEqual((await reader.search("soren")).entries, ["Søren"]);
    assert.equal((await reader.search("nobody")).answer, "Not in the list.");

    await reader.tap("The whole list");
    await reader.tap("Next");
    await reader.sees("26 to 50 of 9,002");
    assert.equal(await reader.text("#set-up .cell"), "8975");
  });

  it("looks a ticket number up in a draw of whole numbers", async () => {
    const { reader } = world;
    const receipt = draw({ operation: "int", params: { min: 1, max: 600 } });
    const [drawn] = receipt.reveal.outcome.values;
    await reader.open(receipt);
    assert.equal((await reader.search(`${drawn}`)).answer, "In the list: drawn.");
    assert.equal((await reader.search(`${(drawn % 600) + 1}`)).answer, "In the list: not drawn.");
    assert.equal((await reader.search("601")).answer, "Not in the list.");
  });
});
