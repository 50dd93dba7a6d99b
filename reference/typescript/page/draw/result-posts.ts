// The posts that give a draw's result. They say where to check it, and claim nothing more.
import { sectionsText } from "../sheet.ts";
import type { Draw } from "./draw.ts";
import { type Carrier, fitsX, shortenedToFit, UNNAMED_PAGE, whenWords } from "./posts.ts";
import { type Result, winnerLine } from "./result.ts";

function whereToCheck(carrier: Carrier): string[] {
  switch (carrier.by) {
    case "link":
      return ["Check it with the link that was posted before the draw:", carrier.link];
    case "code":
      return [`Check it by pasting the code that was posted before the draw into ${UNNAMED_PAGE}:`, carrier.code];
    case "file":
      return [
        `Check it with the file that was posted before the draw, ${carrier.name}, at:`,
        carrier.page ?? UNNAMED_PAGE,
      ];
  }
}

export function fullResultPost({ title, what, time }: Draw, { sections }: Result, carrier: Carrier): string {
  const start = [title, `${what}, drawn on ${whenWords(time)}.`].filter(Boolean).join("\n");
  return [start, sectionsText(sections), whereToCheck(carrier).join("\n")].join("\n\n");
}

/** A post that fits X. It has all the winners or none, since part of a result would mislead. */
export function shortResultPost({ title }: Draw, result: Result, carrier: Exclude<Carrier, { by: "code" }>): string {
  const { winners, sections } = result;
  const where =
    carrier.by === "link" ? carrier.link : `the file ${carrier.name} at ${carrier.page ?? "Entropy's verify page"}`;
  const forms =
    winners.length > 0
      ? [winners.map(winnerLine), winners.map((winner) => winnerLine({ ...winner, prize: "" }))]
      : [sections.map(({ heading, lines }) => `${heading}: ${lines.join(", ")}`)];
  const posts = forms.map((lines) => [title, ...lines, `Check it: ${where}`].join("\n").trimStart());
  const hasReplacement = winners.some(({ inPlaceOf }) => inPlaceOf.length > 0);
  const news = hasReplacement
    ? "An alternate has stepped in. See the result as it was drawn"
    : "The result is out. See it";
  return posts.find(fitsX) ?? shortenedToFit(title, [`${news}: ${where}`]);
}
