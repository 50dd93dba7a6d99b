// Rolls of dice: DIC-3 to DIC-6.
import { clamp } from "../arithmetic.ts";
import { counted } from "../english.ts";
import {
  type Comparison,
  type Dice,
  diceOf,
  readNotation,
  type Select,
  type Term,
  type Test,
} from "../everyday/notation.ts";
import { times } from "../lists.ts";
import type { Stream } from "../stream.ts";
import { holdsAtLeast, type Operation, withDefaults } from "./operation.ts";

type Params = { notation: string; count: number };
type Die = {
  term: number;
  face: number;
  fate: "rerolled" | "dropped" | "kept" | "success" | "failure";
  exploded?: true;
};
type Outcome = { totals: number[]; rolls: Die[][] };

const MAX_EXTRA = 20;

const COMPARE: Record<Comparison, (face: number, value: number) => boolean> = {
  "<=": (face, value) => face <= value,
  ">=": (face, value) => face >= value,
  "<": (face, value) => face < value,
  ">": (face, value) => face > value,
  "=": (face, value) => face === value,
};

const meets = (face: number, { comparison, value }: Test): boolean => COMPARE[comparison](face, value);
const stillKept = (listed: Die[]): Die[] => listed.filter(({ fate }) => fate === "kept");

/** Throws the dice of one term, with their rerolls and explosions (DIC-3). */
function throwDice(dice: Dice, term: number, stream: Stream): Die[] {
  const nextFace = () => dice.lowest + stream.position(dice.highest - dice.lowest + 1);
  const listed: Die[] = [];
  for (let i = 0; i < dice.count; i++) {
    for (let extra = 0; ; extra++) {
      let face = nextFace();
      if (dice.reroll && meets(face, dice.reroll)) {
        listed.push({ term, face, fate: "rerolled" });
        face = nextFace();
      }
      const die: Die = { term, face, fate: "kept" };
      listed.push(die);
      if (!dice.explodes || face !== dice.highest || extra === MAX_EXTRA) break;
      die.exploded = true;
    }
  }
  return listed;
}

/** DIC-4. The sort is stable, so of equal faces the one rolled first is kept. */
function dropUnselected(pool: Die[], { keeps, counts, number }: Select): void {
  const bestFirst = [...pool].sort((a, b) => (keeps === "highest" ? b.face - a.face : a.face - b.face));
  const kept = counts === "kept" ? number : pool.length - number;
  for (const die of bestFirst.slice(kept)) die.fate = "dropped";
}

/** DIC-4: gives each die its fate, and returns the term's value. */
function settle(listed: Die[], { select, target }: Dice): number {
  if (select) dropUnselected(stillKept(listed), select);
  const kept = stillKept(listed);
  if (!target) return kept.reduce((total, { face }) => total + face, 0);
  for (const die of kept) die.fate = meets(die.face, target) ? "success" : "failure";
  return kept.filter(({ fate }) => fate === "success").length;
}

function roll(terms: Term[], stream: Stream): { total: number; listed: Die[] } {
  let total = 0;
  const listed: Die[] = [];
  for (const [term, { sign, value }] of terms.entries()) {
    if (typeof value === "number") {
      total += sign * value;
    } else {
      const thrown = throwDice(value, term, stream);
      total += sign * settle(thrown, value);
      for (const die of thrown) listed.push(die);
    }
  }
  return { total, listed };
}

function mostListed({ count, reroll, explodes }: Dice): number {
  const throws = reroll ? 2 * count : count;
  return explodes ? throws * (MAX_EXTRA + 1) : throws;
}

function isCertain({ lowest, highest, target, explodes }: Dice): boolean {
  if (lowest === highest) return true;
  if (!target) return false;
  // If any two faces differ on a test, then two of these three do.
  const results = [lowest, highest, clamp(target.value, lowest, highest)].map((face) => meets(face, target));
  return !results.includes(true) || (!explodes && !results.includes(false));
}

export const dice: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("dice", given),

  count: ({ count }) => count,

  checkRequirements({ notation }) {
    readNotation(notation);
    return 0;
  },

  worstCase({ notation, count }) {
    const most = diceOf(readNotation(notation)).reduce((total, term) => total + mostListed(term), 0);
    return count * (21 + 61 * most);
  },

  draw({ notation, count }, stream) {
    const terms = readNotation(notation);
    const rolls = times(count, () => roll(terms, stream));
    return { totals: rolls.map(({ total }) => total), rolls: rolls.map(({ listed }) => listed) };
  },

  longEnough: ({ count }, stated) => holdsAtLeast(stated.totals, count) && holdsAtLeast(stated.rolls, count),

  describe({ notation, count }) {
    const thrown = diceOf(readNotation(notation)).reduce((total, term) => total + term.count, 0);
    return `${counted(count, "roll")} of ${counted(thrown, "die", "dice")}.`;
  },

  traits: ({ notation }) => ({
    entryLists: [],
    weightLists: [],
    oneOutcome: diceOf(readNotation(notation)).every(isCertain),
    allChosen: false,
  }),
};
