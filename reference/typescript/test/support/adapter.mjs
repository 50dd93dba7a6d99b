// Sending requests to the built adapter.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const ADAPTER = fileURLToPath(new URL("../../dist/adapter.mjs", import.meta.url));

/** The result or error for each `[input, expect]`. A string is sent as it is. */
export function ask(op, cases, { timeout } = {}) {
  const lines = cases.map(([value, expect], i) => {
    const data = Buffer.from(typeof value === "string" ? value : JSON.stringify(value)).toString("base64");
    return `${JSON.stringify({ seq: i + 1, op, data, expect })}\n`;
  });
  const options = { input: lines.join(""), encoding: "utf8", maxBuffer: 1 << 28, timeout };
  const replies = execFileSync(process.execPath, [ADAPTER], options).trimEnd().split("\n");
  return replies.map((reply) => JSON.parse(reply)).map(({ result, error }) => result ?? error);
}
