// Reading dice notation: DIC-1 and DIC-2.
import { demand } from "../errors.ts";

export type Comparison = "<=" | ">=" | "<" | ">" | "=";
export type Test = { comparison: Comparison; value: number };
export type Select = { keeps: "highest" | "lowest"; counts: "kept" | "dropped"; number: number };
export type Dice = {
  count: number;
  lowest: number;
  highest: number;
  reroll?: Test;
  explodes?: true;
  select?: Select;
  target?: Test;
};
export type Term = { sign: 1 | -1; value: number | Dice };

const MAX_DICE = 1000;
const MAX_FACES = 1_000_000;
const NUMBER = /^(0|[1-9]\d{0,6})/;
const COMPARISON = /^(<=|>=|<|>|=)/;
const SELECTS: Record<string, Omit<Select, "number">> = {
  k: { keeps: "highest", counts: "kept" },
  kh: { keeps: "highest", counts: "kept" },
  kl: { keeps: "lowest", counts: "kept" },
  dh: { keeps: "lowest", counts: "dropped" },
  dl: { keeps: "highest", counts: "dropped" },
};

/** A message gives the position, counted from 1, and never quotes the notation. */
function requiresAt(position: number, holds: boolean, problem: string): asserts holds {
  demand(holds, "invalid_argument", `At character ${position + 1} of the notation: ${problem}.`, "params.notation");
}

class Reader {
  position = 0;

  constructor(private readonly text: string) {}

  get atEnd(): boolean {
    return this.position === this.text.length;
  }

  /** What the pattern matches here, if anything, which is then passed over. */
  take(pattern: RegExp): string | undefined {
    const found = pattern.exec(this.text.slice(this.position))?.[0];
    this.position += found?.length ?? 0;
    return found;
  }

  skipSpaces(): void {
    this.take(/^ +/);
  }

  optionalNumber(): number | undefined {
    const digits = this.take(NUMBER);
    return digits === undefined ? undefined : Number(digits);
  }

  number(): number {
    const number = this.optionalNumber();
    requiresAt(this.position, number !== undefined, "a number is expected");
    return number;
  }

  optionalTest(): Test | undefined {
    const comparison = this.take(COMPARISON) as Comparison | undefined;
    return comparison && { comparison, value: this.number() };
  }
}

function readFaces(reader: Reader): { lowest: number; highest: number } {
  if (reader.take(/^%/)) return { lowest: 1, highest: 100 };
  if (reader.take(/^f/)) return { lowest: -1, highest: 1 };
  const start = reader.position;
  const faces = reader.number();
  requiresAt(start, faces >= 1 && faces <= MAX_FACES, "a die has 1 to 1,000,000 faces");
  return { lowest: 1, highest: faces };
}

/** Adds the next modifier to the dice. It is false if there is none. */
function readModifier(reader: Reader, dice: Dice): boolean {
  const start = reader.position;
  if (reader.take(/^ro/)) {
    requiresAt(start, !dice.reroll, "a term has at most one reroll");
    dice.reroll = reader.optionalTest() ?? { comparison: "=", value: reader.number() };
    return true;
  }
  if (reader.take(/^!/)) {
    requiresAt(start, !dice.explodes, "a term has at most one !");
    requiresAt(start, dice.highest > dice.lowest, "a die with one face cannot explode");
    requiresAt(start + 1, !reader.take(COMPARISON), "a target goes before the !, and not straight after it");
    dice.explodes = true;
    return true;
  }
  const select = SELECTS[reader.take(/^(k[hl]?|d[hl])/) ?? ""];
  if (select) {
    requiresAt(start, !dice.select, "a term keeps or drops at most once");
    const number = reader.optionalNumber() ?? 1;
    if (select.counts === "kept") requiresAt(start, number >= 1 && number <= dice.count, "keep from one die to all");
    else requiresAt(start, number >= 1 && number < dice.count, "drop at least one die, and not all");
    dice.select = { ...select, number };
    return true;
  }
  const target = reader.optionalTest();
  if (!target) return false;
  requiresAt(start, !dice.target, "a term has at most one target");
  dice.target = target;
  return true;
}

function readValue(reader: Reader): number | Dice {
  const start = reader.position;
  const number = reader.optionalNumber();
  if (!reader.take(/^d/)) {
    requiresAt(start, number !== undefined, "dice or a number are expected");
    return number;
  }
  const count = number ?? 1;
  requiresAt(start, count >= 1 && count <= MAX_DICE, "a term has 1 to 1,000 dice");
  const dice: Dice = { count, ...readFaces(reader) };
  let more = true;
  while (more) more = readModifier(reader, dice);
  return dice;
}

export const diceOf = (terms: Term[]): Dice[] => terms.map(({ value }) => value).filter((v) => typeof v !== "number");

export function readNotation(notation: string): Term[] {
  const reader = new Reader(notation.replace(/[A-Z]/g, (capital) => capital.toLowerCase()));
  const terms: Term[] = [];
  reader.skipSpaces();
  let operator: string | undefined = reader.take(/^-/) ?? "+";
  while (operator) {
    reader.skipSpaces();
    terms.push({ sign: operator === "-" ? -1 : 1, value: readValue(reader) });
    reader.skipSpaces();
    operator = reader.take(/^[+-]/);
  }
  requiresAt(reader.position, reader.atEnd, "a + or a - is expected, or the end");
  requiresAt(0, diceOf(terms).length > 0, "there are no dice");
  return terms;
}
