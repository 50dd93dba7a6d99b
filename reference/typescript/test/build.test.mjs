// The page as it is published.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const PAGES = { "verify.html": read("../dist/verify.html"), "draw.html": read("../dist/draw.html") };
const ONLY_FOR_DRAWING = ["papaparse", "uqr"];

for (const [page, html] of Object.entries(PAGES)) {
  describe(`dist/${page}`, () => {
    it("is under 155 KB gzipped", () => {
      const { length } = gzipSync(html);
      assert.ok(length < 155_000, `${length} bytes`);
    });

    it("may connect to drand's four relays and nothing else", () => {
      const [, policy] = /Content-Security-Policy" content="([^"]*)"/.exec(html);
      const directives = policy.split("; ");
      assert.ok(directives.includes("default-src 'none'"));
      assert.deepEqual(
        directives.filter((directive) => directive.includes("//")),
        ["connect-src https://api.drand.sh https://api2.drand.sh https://api3.drand.sh https://drand.cloudflare.com"],
      );
      assert.doesNotMatch(policy, /unsafe|\*/);
    });

    it("links back to the site", () => {
      assert.match(html, /<a [^>]*href="index\.html"/);
    });

    it("bundles the libraries that it needs, each with its licence, and no others", () => {
      for (const [name, version] of Object.entries(JSON.parse(read("../package.json")).dependencies)) {
        const isNeeded = page === "draw.html" || !ONLY_FOR_DRAWING.includes(name);
        assert.equal(html.includes(`${name} ${version}\n`), isNeeded, name);
      }
    });
  });
}
