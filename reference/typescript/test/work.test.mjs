// Work that must be skipped or bounded. It is counted, and never timed.
import assert from "node:assert/strict";
import { it } from "node:test";
import { commit, draw, reveal, shuffle } from "./support/records.mjs";
import { importSource } from "./support/source.mjs";

const verification = await importSource("src/verification.ts");
const verify = (document) => verification.verify(Buffer.from(JSON.stringify(document)));

it("makes no draw to refuse an outcome that is too short", (test) => {
  const commitment = commit({ operation: "sample", params: { distribution: "normal", n: 2 } });
  const readsOfTheStream = test.mock.method(DataView.prototype, "getBigUint64").mock;
  const drawsToRefuse = (samples) => {
    const receipt = reveal(commitment, { outcome: { samples } });
    readsOfTheStream.resetCalls();
    assert.equal(verify(receipt).checks.outcome_reproducible, false);
    return readsOfTheStream.callCount() > 0;
  };
  assert.deepEqual([drawsToRefuse([1]), drawsToRefuse([1, 2])], [false, true]);
});

it("normalises a long run of combining marks in short stretches, since the cost is quadratic", (test) => {
  const receipt = draw(shuffle([`a${"\u0301".repeat(2000)}${"\u0316".repeat(2000)}`, "a"]));
  const normalisings = test.mock.method(String.prototype, "normalize").mock;
  assert.equal(verify(receipt).valid, true);
  assert.equal(Math.max(...normalisings.calls.map((call) => call.this.length)), 64);
});
