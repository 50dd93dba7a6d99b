// The posts that announce a draw, and how the draw travels with them.
import { sum } from "../../src/arithmetic.ts";
import { encodePublicDraw } from "../../src/codes/encode.ts";
import { counted } from "../../src/english.ts";
import { attempt, EntropyError } from "../../src/errors.ts";
import { formatTime } from "../../src/times.ts";
import { moment } from "../times.ts";
import type { Draw } from "./draw.ts";

/** `page` is the verify page's address, or null where nobody else could open it. */
export type Carrier =
  { by: "link"; link: string } | { by: "code"; code: string } | { by: "file"; name: string; page: string | null };

/** A longer link does not fit a message on Telegram. */
const LONGEST_LINK = 4000;
const LONGEST_ON_X = 280;
const LINK_ON_X = 23;
export const UNNAMED_PAGE = "Entropy's verify page (verify.html)";

export function asFile({ commitment }: Draw, page: string | null): Carrier & { by: "file" } {
  return { by: "file", name: `draw-${commitment.commitment_id.slice(0, 8)}.json`, page };
}

export function carrierOf(draw: Draw, page: string | null): Carrier {
  const code = attempt(() => encodePublicDraw(draw.commitment));
  if (code instanceof EntropyError) return asFile(draw, page);
  if (page === null) return code.length <= LONGEST_LINK ? { by: "code", code } : asFile(draw, page);
  const link = `${page}#${code}`;
  return link.length <= LONGEST_LINK ? { by: "link", link } : asFile(draw, page);
}

/** Such as 2027-03-01 17:00 UTC, with the seconds only if there are any. */
const inUtc = (time: number): string => `${formatTime(time).slice(0, 19).replace("T", " ").replace(/:00$/, "")} UTC`;

const isInUtc = (time: number): boolean => new Date(time).getTimezoneOffset() === 0;

/** The organiser's own time and zone, and then UTC for readers elsewhere. */
export const whenWords = (time: number): string => (isInUtc(time) ? inUtc(time) : `${moment(time)} (${inUtc(time)})`);

export const alternatesRule = (alternates: number): string =>
  `${counted(alternates, "alternate is", "alternates are")} drawn too. If a winner does not claim, cannot be reached ` +
  "or is disqualified, the next alternate takes their place, in the order drawn.";

function howToCheck({ commitment }: Draw, carrier: Carrier): string[] {
  const then = "at least a minute before the draw, and tap “Note this draw”.";
  switch (carrier.by) {
    case "link":
      return [`Open this link ${then} Afterwards the same link shows the result:`, carrier.link];
    case "code":
      return [`Paste this code into ${UNNAMED_PAGE} ${then} Afterwards the same code shows the result:`, carrier.code];
    case "file":
      return [
        `The draw is in the file ${carrier.name}, which goes with this post. Its id is ${commitment.commitment_id}.`,
        `Save the file. On this page, tap “Choose a file” and pick it ${then} Afterwards the same file shows the result:`,
        carrier.page ?? UNNAMED_PAGE,
      ];
  }
}

function factsOf({ title, prizes, what, rules, alternates, time }: Draw): string[] {
  const facts = [
    title,
    prizes && `Prizes: ${prizes}`,
    [`${what}.`, ...rules].join(" "),
    `The draw is on ${whenWords(time)}.`,
    alternates > 0 && alternatesRule(alternates),
    "This is the only draw for this.",
  ];
  return facts.filter((fact): fact is string => Boolean(fact));
}

export const fullPost = (draw: Draw, carrier: Carrier): string =>
  [...factsOf(draw), "", ...howToCheck(draw, carrier)].join("\n");

/** A post for a place where the link has to go elsewhere. The id ties the dated post to this one draw. */
export function caption(draw: Draw, carrier: Carrier): string {
  return [
    ...factsOf(draw),
    "",
    `Open the ${carrier.by} from our profile at least a minute before the draw, and tap “Note this draw”. Afterwards ` +
      "it shows the result. Before the draw, the id under its whole list must be:",
    draw.commitment.commitment_id,
  ].join("\n");
}

/** At least what X counts: 23 for a link, and 2 for a character outside the Latin and other small alphabets. */
function lengthOnX(text: string): number {
  const plain = text.replace(/https?:\/\/\S+$/gm, "-".repeat(LINK_ON_X));
  const bareLinks = plain.match(/\.(?!json\b)\p{L}{2}/gu)?.length ?? 0;
  return LINK_ON_X * bareLinks + sum([...plain].map((character) => (character <= "\u10ff" ? 1 : 2)));
}

export const fitsX = (post: string): boolean => lengthOnX(post) <= LONGEST_ON_X;

/** The lines, under as much of the title as fits X. */
export function shortenedToFit(title: string, lines: string[]): string {
  const letters = [...new Intl.Segmenter().segment(title)].map(({ segment }) => segment);
  for (let kept = letters.length; kept > 0; kept--) {
    const start = letters.slice(0, kept).join("") + (kept < letters.length ? "…" : "");
    const post = [start, ...lines].join("\n");
    if (fitsX(post)) return post;
  }
  return lines.join("\n");
}

/**
 * A post that fits X. If need be the prizes are left out, all or none, since part of one would mislead. Then the name is
 * shortened as far as it takes. A code cannot fit, so it has no short post.
 */
export function shortPost(draw: Draw, carrier: Exclude<Carrier, { by: "code" }>): string {
  const time = isInUtc(draw.time) ? inUtc(draw.time) : moment(draw.time);
  const lines = [`${draw.what}, on ${time}. The only draw.`];
  if (carrier.by === "link") {
    if (draw.alternates > 0)
      lines.push("Alternates replace winners who don't claim, can't be reached or are disqualified.");
    lines.push(`Open 1+ min before and tap Note: ${carrier.link}`);
  } else {
    lines.push(`Id: ${draw.commitment.commitment_id}`);
    lines.push(`1+ min before, note the file ${carrier.name} at ${carrier.page ?? "Entropy's verify page"}`);
  }
  const withPrizes = [draw.title, `Prizes: ${draw.prizes}`, ...lines].join("\n").trimStart();
  return draw.prizes && fitsX(withPrizes) ? withPrizes : shortenedToFit(draw.title, lines);
}
