// What a reader with no note can still check of a public draw. It is advice, and never changes the verdict (COD-9).
import { leftToChance, settingsDecide } from "./doubts.ts";
import type { Drawn, Medium } from "./protocol.ts";
import { moment } from "./times.ts";

const MINUTE = 60_000;
const NOUNS: Record<Medium, string> = { link: "link", file: "file", text: "code or link" };

/** Empty unless the page finished the draw itself, since only then is the input what was posted beforehand. */
export function latecomerCheck(report: Drawn, medium: Medium): string[] {
  const { receipt, round, holding, attempt, tooSoonToNote, warnings } = report;
  if (!receipt || !round || holding || attempt > 1 || tooSoonToNote || warnings.includes("other_chain")) return [];
  const claim = settingsDecide(report) ? leftToChance(report) : "its maker did not pick the result from this list";
  return [
    `If this very ${NOUNS[medium]} is in a public post dated before ${moment(round.time - MINUTE)}, unedited, and that ` +
      `was the only such post, then ${claim}.`,
    "A deleted post cannot be seen afterwards, and this trusts the public number's source.",
  ];
}
