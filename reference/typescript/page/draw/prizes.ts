// From the prizes as they were typed, one to a line, to the line that a description holds (TKT-7).
import { refuseAddresses } from "./addresses.ts";
import { type Answers, quote, refuse } from "./questions.ts";
import { type Counted, countedPrize } from "./rules.ts";
import { linesOf } from "./table.ts";

/** The one spelling that is not asked about. It is that of TKT-7. */
const REPEATED = /^(?<name>.+) x(?<count>[1-9]\d{0,6})$/;

function readPrize(line: string, answers: Answers): Counted {
  if (line.includes(";"))
    refuse("prizes", `${quote(line)} may be several prizes. Put each on a line, with no semicolon.`);
  const { name, count } = REPEATED.exec(line)?.groups ?? {};
  if (name !== undefined) return { name: name.trim(), count: Number(count) };
  const literal = { name: line, count: 1 };
  const repeated = countedPrize(line);
  if (!repeated) return literal;
  if (repeated.count === 0) refuse("prizes", `${quote(line)} would go to nobody. Correct it or remove it.`);
  const winners = repeated.count === 1 ? "1 winner gets" : `${repeated.count} winners each get`;
  const options = [`${winners} ${quote(repeated.name)}`, `One winner gets ${quote(line)}`];
  return answers.to("prizes", `${quote(line)} has two readings. Which do you mean?`, options) === 0
    ? repeated
    : literal;
}

export function readPrizes(text: string, answers: Answers): Counted[] {
  const lines = linesOf(text);
  refuseAddresses("prizes", lines);
  return lines.map((line) => readPrize(line, answers));
}

export function prizeLine(prizes: Counted[]): string {
  const parts = prizes.map(({ name, count }) => (count > 1 || REPEATED.test(name) ? `${name} x${count}` : name));
  return `Prizes: ${parts.join("; ")}`;
}
