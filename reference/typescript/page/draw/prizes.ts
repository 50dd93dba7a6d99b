// From the prizes as they were typed, one to a line, to the line that a description holds (TKT-7).
import { refuseAddresses } from "./addresses.ts";
import { type Answers, quote, refuse } from "./questions.ts";
import { linesOf } from "./table.ts";

export type Prize = { name: string; count: number };

/** The one spelling that is not asked about. It is that of TKT-7. */
const REPEATED = /^(?<name>.+) x(?<count>[1-9]\d{0,6})$/;
const MAYBE_REPEATED = [
  /^(?<count>\d{1,7}) ?[x×*] (?<name>.+)$/i,
  /^(?<count>\d{1,7}) ?× ?(?<name>.+)$/,
  /^(?<name>.+?)(?: \(?x| ?[×*]) ?(?<count>\d{1,7})\)?$/i,
  /^(?<name>.+) \(?(?<count>\d{1,7}) ?[x×]\)?$/i,
];

function match(pattern: RegExp, line: string): Prize | null {
  const { name, count } = pattern.exec(line)?.groups ?? {};
  return name === undefined ? null : { name: name.trim(), count: Number(count) };
}

function readPrize(line: string, answers: Answers): Prize {
  if (line.includes(";"))
    refuse("prizes", `${quote(line)} may be several prizes. Put each on a line, with no semicolon.`);
  const plain = match(REPEATED, line);
  if (plain) return plain;
  const literal = { name: line, count: 1 };
  const repeated = MAYBE_REPEATED.map((pattern) => match(pattern, line)).find(Boolean);
  if (!repeated) return literal;
  if (repeated.count === 0) refuse("prizes", `${quote(line)} would go to nobody. Correct it or remove it.`);
  const winners = repeated.count === 1 ? "1 winner gets" : `${repeated.count} winners each get`;
  const options = [`${winners} ${quote(repeated.name)}`, `One winner gets ${quote(line)}`];
  return answers.to("prizes", `${quote(line)} has two readings. Which do you mean?`, options) === 0
    ? repeated
    : literal;
}

export function readPrizes(text: string, answers: Answers): Prize[] {
  const lines = linesOf(text);
  refuseAddresses("prizes", lines);
  return lines.map((line) => readPrize(line, answers));
}

export function prizeLine(prizes: Prize[]): string {
  const parts = prizes.map(({ name, count }) => (count > 1 || REPEATED.test(name) ? `${name} x${count}` : name));
  return `Prizes: ${parts.join("; ")}`;
}
