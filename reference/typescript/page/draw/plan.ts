// From the form to a draw spec and a description.
import { sum } from "../../src/arithmetic.ts";
import { counted } from "../../src/english.ts";
import type { JsonObject } from "../../src/json.ts";
import { at, times } from "../../src/lists.ts";
import { refuseAddresses } from "./addresses.ts";
import { type List, readList } from "./list.ts";
import { prizeLine, readPrizes } from "./prizes.ts";
import { type Answers, type Field, refuse } from "./questions.ts";

/** The form's values, as they were typed. `kind` is `winners`, `order` or `teams`. `again` is there if it is ticked. */
export type Form = Record<Field | "kind", string> & { again?: string };
export type Plan = { list: List; draw_spec: JsonObject; description: string };

const LONGEST_DESCRIPTION = 1000;
const MOST_PICKS = 50_000;
const FEWEST_ALTERNATES = 3;
const MOST_ALTERNATES = 20;

function wholeNumber(form: Form, field: "winners" | "alternates" | "teams", least: number): number | null {
  const text = form[field].trim();
  if (text === "") return null;
  if (!/^\d{1,9}$/.test(text) || Number(text) < least) {
    refuse(field, `The number of ${field} must be a whole number, and at least ${least}.`);
  }
  return Number(text);
}

function chooseWinners(form: Form, list: List, answers: Answers): { draw_spec: JsonObject; prizes: string } {
  const { entries: items, chances } = list;
  const prizes = readPrizes(form.prizes, answers);
  const prizeCount = sum(prizes.map(({ count }) => count));
  const k = wholeNumber(form, "winners", 1) ?? Math.max(prizeCount, 1);
  if (prizes.length > 0 && k !== prizeCount) {
    const advice = "Leave the number blank, or write a repeated prize as “Silver x2”.";
    refuse("winners", `You asked for ${counted(k, "winner")}, but listed ${counted(prizeCount, "prize")}. ${advice}`);
  }
  const possible = chances ? chances.filter((count) => count > 0).length : items.length;
  const replacement = form.again !== undefined;
  const left = (replacement ? MOST_PICKS : possible) - k;
  if (left < 0 && replacement) refuse("winners", `This page draws up to ${counted(MOST_PICKS, "winner")}.`);
  if (left < 0) {
    refuse(
      "winners",
      `You asked for ${counted(k, "winner")}, but only ${counted(possible, "entry", "entries")} can win.`,
    );
  }
  const usual = Math.min(Math.max(k, FEWEST_ALTERNATES), MOST_ALTERNATES, left);
  const alternates = wholeNumber(form, "alternates", 0) ?? usual;
  if (alternates > left) refuse("alternates", `Only ${counted(left, "entry is", "entries are")} left for alternates.`);
  return {
    draw_spec: {
      operation: "choose",
      params: { items, k, alternates, ...(chances && { weights: chances }), ...(replacement && { replacement }) },
    },
    prizes: prizes.length > 0 ? prizeLine(prizes) : "",
  };
}

/** Asks before it leaves anyone alone in a team. */
function teamCount(form: Form, entries: number, answers: Answers): number {
  const count = wholeNumber(form, "teams", 2) ?? refuse("teams", "Say how many teams there are.");
  if (count > entries) refuse("teams", `There are ${count} teams, but only ${entries} entries.`);
  const alone = 2 * count - entries;
  if (alone <= 0) return count;
  const fewer = Math.floor(entries / 2);
  const counts = fewer >= 2 ? [fewer, count] : [count];
  const question = `With ${entries} entries in ${count} teams, ${counted(alone, "team has", "teams have")} only one member.`;
  const options = counts.map((option) => `${option === count ? "Keep" : "Make"} ${option} teams`);
  return at(counts, answers.to("teams", question, options));
}

function splitIntoTeams(form: Form, items: string[], answers: Answers): JsonObject {
  const groups = times(teamCount(form, items.length, answers), (i) => `Team ${i + 1}`);
  return { operation: "split", params: { items, groups } };
}

export function planOf(form: Form, answers: Answers): Plan {
  for (const field of ["list", "title", "prizes"] as const) {
    if (/\p{Cs}/u.test(form[field])) refuse(field, "This holds half of a character, such as a cut emoji. Remove it.");
  }
  const list = readList(form, answers);
  const items = list.entries;
  const title = form.title.trim();
  refuseAddresses("title", [title]);
  if (/^prizes:/i.test(title)) refuse("title", "The name cannot start with “Prizes:”. Prizes have a box of their own.");
  if (form.kind === "order")
    return { list, description: title, draw_spec: { operation: "shuffle", params: { items } } };
  if (form.kind === "teams") return { list, description: title, draw_spec: splitIntoTeams(form, items, answers) };
  const { draw_spec, prizes } = chooseWinners(form, list, answers);
  const description = [title, prizes].filter((line) => line !== "").join("\n");
  if ([...description].length > LONGEST_DESCRIPTION) {
    refuse("prizes", "The name and the prizes can have 1,000 characters in all. Shorten them.");
  }
  return { list, description, draw_spec };
}
