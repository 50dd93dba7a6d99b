// When two draws are alike enough for the pages to ask whether one is a second try.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { choose } from "./support/records.mjs";
import { importSource } from "./support/source.mjs";

const page = await importSource(
  "page/resemblance.ts",
  "page/entries-hash.ts",
  "page/entries-sample.ts",
  "src/draw-spec.ts",
);

const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => `${from + i}`);
const withList = (items) => ({
  listHash: items.join(),
  description: "",
  ...page.entriesHashes(page.accept(choose(items))),
});

describe("two lists", () => {
  for (const [first, second, isAlike] of [
    [[1, 4], [1, 5], true],
    [[1, 4], [3, 6], false],
    [[1, 20], [1, 100], true],
    [[1, 5000], [1, 5001], true],
    [[1, 5000], [1001, 6000], true],
    [[1, 5000], [4001, 9000], false],
    [[1, 5000], [5001, 5003], false],
  ]) {
    it(`${isAlike ? "overlap" : "do not overlap"} largely for ${first.join("-")} and ${second.join("-")}`, () => {
      const [a, b] = [first, second].map((range) => withList(numbers(...range)));
      assert.deepEqual([page.resembles(a, b), page.resembles(b, a)], [isAlike, isAlike]);
    });
  }

  it("are sampled by a hash that must not change, since notes hold it", () => {
    assert.deepEqual(page.sampleOf(["ann", "bob"]), [3000821680, 4217751190]);
  });
});

describe("two descriptions", () => {
  for (const [first, second, alike] of [
    ["Bike giveaway", "BIKE GIVEAWAY, take 2", ["a similar name"]],
    ["Win a bike this spring", "Spring: the bike", ["a similar name"]],
    ["春の抽選会", "春の抽選会 やり直し", ["a similar name"]],
    ["Fete\nPrizes: Mug x3; A bike", "Fete\nPrizes: One bicycle", ["a similar name"]],
    ["Fete\nPrizes: Mug x3; A bike", "Prizes: Mug", ["a similar prize"]],
    ["Bike giveaway", "Book giveaway", []],
    ["Prizes: A mug", "Prizes: A hat", []],
    ["", "", []],
  ]) {
    it(`${JSON.stringify(first)} and ${JSON.stringify(second)} have ${alike[0] ?? "nothing alike"}`, () => {
      assert.deepEqual(
        page.whatIsAlike({ listHash: "a", description: first }, { listHash: "b", description: second }),
        alike,
      );
    });
  }
});
