// The npm package, installed outside the repository and used as a program would use it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { npm, TSC } from "../scripts/package.mjs";
import { codeOf } from "./support/codes.mjs";
import { giveaway } from "./support/giveaways.mjs";
import { proof } from "./support/proofs.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, history, NAMES, publicAt, reveal } from "./support/records.mjs";
import { SIGNATURES, timeOfRound } from "./support/servers.mjs";

const TARBALL = fileURLToPath(new URL("../dist/entropy-verify.tgz", import.meta.url));

function challengeDraw(spec) {
  const commitment = commit(spec, CHALLENGE);
  const expect = { commitment_id: commitment.commitment_id, challenge: "marmalade sky" };
  return { receipt: reveal(commitment, { challenge: expect.challenge }), expect };
}

describe("the package entropy-verify", () => {
  const { receipt, expect } = challengeDraw(choose());
  const [winner] = receipt.reveal.outcome.items;
  const call = `verify(${JSON.stringify(receipt)}, ${JSON.stringify({ expect, require: "fair" })})`;
  const example = `import { verify } from "entropy-verify"; console.log(${call}.outcome);`;
  let folder;
  let library;

  const installed = (name) => join(folder, "node_modules/entropy-verify", name);
  function write(name, text) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "entropy-user-"));
    write("package.json", '{"type": "module"}');
    npm(folder, "install", TARBALL, "--no-audit", "--no-fund", "--cache", join(folder, "cache"));
    library = await import(pathToFileURL(write("library.js", 'export * from "entropy-verify";')));
  });

  after(() => rmSync(folder, { recursive: true }));

  it("holds the module, its types, a README and the licences, and installs nothing else", () => {
    const files = ["LICENSE", "README.md", "THIRD-PARTY.txt", "index.d.ts", "index.js", "package.json"];
    assert.deepEqual(readdirSync(installed(".")).sort(), files);
    assert.deepEqual(readdirSync(join(folder, "node_modules")).sort(), [".package-lock.json", "entropy-verify"]);
    assert.match(readFileSync(installed("THIRD-PARTY.txt"), "utf8"), /@noble\/curves/);
  });

  it("runs its README's example in Node, as it is written", () => {
    const [, code] = /```js\n(.*?)```/s.exec(readFileSync(installed("README.md"), "utf8"));
    const saved = write("receipt.json", JSON.stringify(receipt));
    const words = [write("check.mjs", code), saved, expect.commitment_id, expect.challenge];
    const printed = execFileSync(process.execPath, words, { encoding: "utf8" });
    assert.ok(printed.includes(`items: [ '${winner}' ]`), printed);
  });

  it("verifies when bundled for a browser, with none of Node's globals", async () => {
    const entryPoints = [write("example.js", example)];
    const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, platform: "browser", write: false });
    const winners = [];
    const log = (outcome) => winners.push(...outcome.items);
    runInNewContext(outputFiles[0].text, { TextEncoder, TextDecoder, URL, Uint8Array, console: { log } });
    assert.deepEqual(winners, [winner]);
  });

  it("has types that tsc takes, and that catch a wrong level or option", () => {
    const typeErrors = (module, code) => {
      write("user.ts", code);
      const compilerOptions = { module, strict: true, noEmit: true, skipLibCheck: false, types: [] };
      write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["user.ts"] }));
      const { status, stdout } = spawnSync(process.execPath, [TSC], { cwd: folder, encoding: "utf8" });
      return { passed: status === 0, lines: [...stdout.matchAll(/^user\.ts\((\d+),/gm)].map(([, line]) => line) };
    };
    for (const module of ["nodenext", "preserve"]) {
      assert.deepEqual(typeErrors(module, example), { passed: true, lines: [] });
    }
    const wrong =
      'import { verify } from "entropy-verify";\nverify("", { require: "fine" });\nverify("", { issuer: "" });';
    assert.deepEqual(typeErrors("nodenext", wrong), { passed: false, lines: ["2", "3"] });
  });

  it("gives one verdict for text, bytes, a value, a code and a link", () => {
    const text = JSON.stringify(receipt);
    const link = `https://example.org/verify.html#${codeOf(receipt)}`;
    const verdict = library.verify(receipt, { expect });
    assert.deepEqual([verdict.assurance, verdict.outcome], ["fair", receipt.reveal.outcome]);
    for (const input of [text, Buffer.from(text), codeOf(receipt), link, new URL(link)]) {
      assert.deepEqual(library.verify(input, { expect }), verdict);
    }
  });

  it("takes a beacon draw, a history, a ticket, a proof and a commitment", () => {
    const commitment = commit(choose(), publicAt(1000));
    const { commitment_id } = library.inspect(codeOf(commitment));
    const early = { commitment_id, held_since: new Date(timeOfRound(256)) };
    const finished = reveal(commitment, { beacon_signature: SIGNATURES[1000] });
    assert.equal(library.verify(finished, { expect: early }).assurance, "fair");
    const attempt = draw(choose(), attemptAt("game", 1));
    assert.deepEqual(library.verify(history([attempt])).attempts[0].outcome, attempt.reveal.outcome);
    const sealed = giveaway();
    const ticket = { ...sealed.ticket(sealed.winners[0]), reveal: sealed.receipt.reveal };
    assert.equal(library.verify(ticket).ticket.prize, "Gold");
    const witnessed = proof();
    assert.deepEqual(library.verify(witnessed).outcome, witnessed.receipt.reveal.outcome);
    assert.throws(() => library.verify(commitment), { code: "unreadable", message: /holds no result/ });
  });

  it("throws for invalid records, and gives no outcome", () => {
    const forged = reveal(commit(choose()), { outcome: { items: ["mallory"], indices: [0] } });
    assert.throws(
      () => library.verify(forged),
      (error) => error instanceof library.VerifyError && error.code === "invalid" && !("outcome" in error.verdict),
    );
    assert.throws(() => library.verify(receipt, { expect: { ...expect, challenge: "another" } }), { code: "invalid" });
    assert.throws(() => library.inspect({ ...receipt.commitment, description: "changed" }), { code: "invalid" });
  });

  it("throws below the required level, and for a doubt that is not named", () => {
    assert.equal(library.verify(receipt).assurance, "consistent");
    assert.throws(() => library.verify(receipt, { require: "unpredictable" }), { code: "below_assurance" });
    const forced = challengeDraw(choose(NAMES, { k: 4 }));
    const check = (options) => library.verify(forced.receipt, { expect: forced.expect, ...options });
    assert.deepEqual(check({}).doubts, ["all_chosen"]);
    assert.throws(() => check({ require: "fair" }), { code: "below_assurance", message: /all_chosen/ });
    assert.throws(() => check({ require: "fair", allowDoubts: ["one_outcome"] }), { code: "below_assurance" });
    assert.equal(check({ require: "fair", allowDoubts: ["all_chosen"] }).assurance, "fair");
  });

  it("refuses an option that would weaken the check if it were ignored, and input that is no receipt", () => {
    for (const options of [
      expect,
      "fair",
      { level: "fair" },
      { require: "Fair" },
      { require: "invalid" },
      { expect: null },
    ]) {
      assert.throws(() => library.verify(receipt, options), { code: "invalid_argument" });
    }
    for (const input of [undefined, null, "", "{", {}, { n: 1n }, '"\ud800"']) {
      assert.throws(() => library.verify(input), { name: "VerifyError", code: "unreadable" });
    }
  });
});
