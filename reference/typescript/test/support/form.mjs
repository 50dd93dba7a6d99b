// The form of draw.html, filled in and answered with no browser.
import assert from "node:assert/strict";
import { importSource } from "./source.mjs";

const files = ["plan", "questions", "posts", "draw", "file", "result", "result-posts", "csv"].map(
  (name) => `page/draw/${name}.ts`,
);
export const page = await importSource(...files, "src/tickets/prizes.ts");

export const names = (count) => Array.from({ length: count }, (_, i) => `Name ${i + 1}`);
const BLANK = { list: names(50).join("\n"), kind: "winners", title: "", prizes: "", winners: "", alternates: "" };

/** The plan, or what stopped it. Each reply is the start of an option, and each must be needed. */
export function plan({ ticked = [], ...fields }, ...replies) {
  const answers = new page.Answers();
  for (const offer of ticked) answers.setWanted(offer, true);
  for (;;) {
    try {
      const result = page.planOf({ ...BLANK, ...fields }, answers);
      assert.deepEqual(replies, []);
      return result;
    } catch (stop) {
      if (!(stop instanceof page.Stop)) throw stop;
      if (replies.length === 0) return stop;
      const reply = replies.shift();
      const position = stop.options.findIndex((option) => option.startsWith(reply));
      assert.ok(position >= 0, `“${reply}” does not answer: ${stop.message}`);
      answers.give(stop, position);
    }
  }
}
