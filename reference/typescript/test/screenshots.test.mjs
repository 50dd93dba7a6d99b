// The script that makes the manual's pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { PHONE, pathOf } from "./support/browsers.mjs";

const SCRIPT = fileURLToPath(new URL("../scripts/screenshots.mjs", import.meta.url));
const NAMES = [
  "announcement.png",
  "draw-result.png",
  "draw.png",
  "ticket-after.png",
  "ticket-before.png",
  "verdict.png",
];
const skip = !pathOf("chromium") && !process.env.CI && "chromium is not installed";

it("saves the manual's six pictures, small and at the size of a phone", { skip }, (test) => {
  const folder = mkdtempSync(join(tmpdir(), "entropy-pictures-"));
  test.after(() => rmSync(folder, { recursive: true }));
  execFileSync(process.execPath, [SCRIPT, folder]);
  assert.deepEqual(readdirSync(folder).sort(), NAMES);
  for (const name of NAMES) {
    const png = readFileSync(join(folder, name));
    assert.deepEqual({ width: png.readUInt32BE(16), height: png.readUInt32BE(20) }, PHONE);
    assert.ok(png.length < 60_000, `${name} has ${png.length} bytes`);
  }
});
