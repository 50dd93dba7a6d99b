// dist/issuer.mjs, which runs the issuing code of draw.html.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { ask } from "./support/adapter.mjs";
import { choose, reveal, shuffle } from "./support/records.mjs";
import { SIGNATURES, timeOfRound } from "./support/servers.mjs";

const ISSUER = fileURLToPath(new URL("../dist/issuer.mjs", import.meta.url));
const REQUEST = { draw_spec: choose(), description: "Café\u2028🎁\nPrizes: Mug", now: timeOfRound(256), round: 1000 };

function issue(...changes) {
  const input = changes.map((change) => JSON.stringify({ ...REQUEST, ...change })).join("\n");
  const lines = execFileSync(process.execPath, [ISSUER], { input, encoding: "utf8" }).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

it("issues a public draw whose code holds it, and whose receipt can be fair", () => {
  const specs = [choose(), shuffle(), { operation: "split", params: { n: 6, size: 2 } }];
  const issued = issue(...specs.map((draw_spec) => ({ draw_spec })));
  const inspections = ask(
    "inspect",
    issued.map(({ code }) => [code]),
  );
  assert.deepEqual(
    inspections.map(({ valid, commitment_id, draw_spec }) => [valid, commitment_id, draw_spec]),
    issued.map(({ commitment }, i) => [true, commitment.commitment_id, specs[i]]),
  );
  const { commitment } = issued[0];
  const expect = { commitment_id: commitment.commitment_id, held_since: commitment.committed_at };
  const [verdict] = ask("verify", [[reveal(commitment, { beacon_signature: SIGNATURES[1000] }), expect]]);
  assert.equal(verdict.assurance, "fair");
  assert.equal(new Set(issued.flatMap(({ commitment: c }) => [c.issuer, c.nonce])).size, 6);
});

it("refuses a round that is not in the future, a spec that is not accepted, and a long description", () => {
  const replies = issue({ round: 256 }, { draw_spec: choose(["a"], { k: 2 }) }, { description: "a".repeat(1001) });
  assert.deepEqual(
    replies.map(({ error }) => error.code),
    Array(3).fill("invalid_argument"),
  );
});
