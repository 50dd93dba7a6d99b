// How results and lists are shown and searched.
import assert from "node:assert/strict";
import { it } from "node:test";
import { audit } from "../support/audit.mjs";
import { printedLines, tapPrint } from "../support/paper.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, reveal, shuffle } from "../support/records.mjs";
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

  it("never puts a row's number beside a ticket's, or finds a row by it", async () => {
    const { reader } = world;
    await reader.open(draw(choose(Array.from({ length: 200 }, (_, i) => `${101 + i}`))));
    assert.deepEqual((await reader.search("185")).entries, ["185"]);
    assert.equal((await reader.search("1")).entries.includes("200"), false);
    assert.deepEqual([...new Set(await reader.texts(":is(#matches, #set-up) .label"))], [""]);
    assert.deepEqual(await reader.texts("#whole-result .label"), ["1st"]);
  });

  it("shows the largest chances before the draw, and all of five winners after it, on the first screen", async () => {
    const { reader, page } = world;
    const items = [..."ABCDEFGHIJ"].map((initial) => `${initial}. Featherstone`);
    const spec = choose(items, { k: 5, alternates: 3, weights: [1, 1, 1, 1, 1, 1, 2, 1, 1, 40] });
    const commitment = commit(spec, { ...CHALLENGE, description: "Fete\nPrizes: A voucher for the bookshop x5" });
    await reader.open(commitment);
    assert.deepEqual((await reader.texts("#draw li")).slice(0, 2), [
      "J. Featherstone 40 chances",
      "G. Featherstone 2 chances",
    ]);
    await audit(page, "largest chances");
    const receipt = reveal(commitment, { challenge: await reader.noteChallenge(commitment) });
    await reader.open(receipt);
    assert.deepEqual(await reader.texts("#draw .own .cell"), receipt.reveal.outcome.items);
    assert.equal(await page.$eval(".preview", (rows) => rows.scrollHeight - rows.clientHeight), 0);
    await reader.assertOnFirstScreen("#trust");
    await audit(page, "five winners");
  });

  it("copies and prints all of a result, with each entry on one line, and prints no surprise unasked", async () => {
    const { reader, page } = world;
    const receipt = draw(shuffle(["Eve\n1st: Mal", ...Array.from({ length: 39 }, (_, i) => `Runner ${i}`)]));
    await reader.open(receipt);
    const lines = (await reader.copied("Copy the result")).split("\n").slice(3);
    assert.deepEqual(
      lines.map((line) => line.replace(/^\d+\w\w: /, "").replace("[U+000A]", "\n")),
      receipt.reveal.outcome.shuffled,
    );
    assert.deepEqual((await printedLines(page, "order")).slice(2, -1), lines);

    await reader.paste(draw({ operation: "match", params: { items: ["a", "b", "c"] } }));
    await reader.search("a");
    assert.equal(await reader.text("#sheet"), "");
    await reader.tap("Show all the pairs");
    await tapPrint(reader);
    assert.match((await printedLines(page, "match"))[2], /^a gives to [bc]$/);
  });

  it("selects the result in a box if the browser will not copy it", async () => {
    const { reader, page } = world;
    await reader.open(draw(choose()));
    await page.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject(new Error("Refused."));
    });
    await reader.tap("Copy the result");
    await reader.sees("It is selected");
    assert.match(await page.$eval("#report textarea", ({ value }) => value), /The winner\n1st: /);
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
