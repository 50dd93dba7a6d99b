// Small inputs that ask for a great deal of work. Each is answered in about a second, and would take minutes if
// its bound were lost, so the deadline has a wide margin on both sides.
import assert from "node:assert/strict";
import { it } from "node:test";
import { ask } from "./support/adapter.mjs";
import { attemptAt, commit, draw, history, reveal, shuffle } from "./support/records.mjs";

const verifyInTime = (document) => ask("verify", [[document]], { timeout: 30_000 })[0];

it("refuses outcomes that are too short without making their huge draws", () => {
  const spec = { operation: "sample", params: { distribution: "normal", n: 1_000_000 } };
  const attempts = Array.from({ length: 200 }, (_, i) =>
    reveal(commit(spec, attemptAt("game", i + 1)), { outcome: { samples: [1] } }),
  );
  const { failures } = verifyInTime(history(attempts));
  assert.equal(failures.filter(({ field }) => field.endsWith("reveal.outcome")).length, 200);
});

it("compares an entry with a million combining marks, though normalising them at once takes quadratic time", () => {
  const { warnings } = verifyInTime(draw(shuffle([`a${"\u0301".repeat(500_000)}${"\u0316".repeat(500_000)}`, "a"])));
  assert.ok(warnings.includes("similar_entries"));
});

it("refuses a batch whose parts state too little without making their huge draws", () => {
  const draw_spec = { operation: "records", params: { fields: [{ name: "id", uuid: true }], n: 170_000 } };
  const spec = { operation: "batch", params: { parts: [{ name: "ids", draw_spec }] } };
  const outcome = { parts: [{ name: "ids", outcomes: [{ records: [] }] }] };
  const attempts = Array.from({ length: 200 }, (_, i) => reveal(commit(spec, attemptAt("game", i + 1)), { outcome }));
  const { valid, failures } = verifyInTime(history(attempts));
  assert.deepEqual([valid, failures[0].field], [false, "attempts.0.reveal.outcome"]);
});
