// How the page stops when what it was given is wrong, or has two readings.

/** The id of the field that a stop is about. */
export type Field = "list" | "title" | "prizes" | "winners" | "alternates" | "teams" | "when" | "at";

/** With `options` it is a question, and otherwise a refusal. Its words may quote the user's. */
export class Stop extends Error {
  constructor(
    readonly field: Field,
    message: string,
    readonly options: string[] = [],
  ) {
    super(message);
  }
}

/** A refusal that points to the sealed giveaway. */
export class AddressStop extends Stop {}

/** A refusal that offers to draw as soon as possible. */
export class TooNearStop extends Stop {}

export function refuse(field: Field, message: string): never {
  throw new Stop(field, message);
}

/** The answers so far. Each is kept under the words of its question and options, so a changed question is asked again. */
export class Answers {
  /** The offers that were made since this was last emptied. The form shows each as a box to tick. */
  readonly offers = new Set<string>();
  private readonly chosen: Map<string, number>;

  constructor(saved: [string, number][] = []) {
    this.chosen = new Map(saved);
  }

  /** The position of the option that was chosen. It stops if there is none yet. */
  to(field: Field, question: string, options: string[]): number {
    const position = this.chosen.get(JSON.stringify([question, options]));
    if (position === undefined) throw new Stop(field, question, options);
    return position;
  }

  give({ message, options }: Stop, position: number): void {
    this.chosen.set(JSON.stringify([message, options]), position);
  }

  /** Whether an offer was taken up. Unlike a question, it does not stop the reading. */
  wants(offer: string): boolean {
    this.offers.add(offer);
    return this.chosen.has(offer);
  }

  setWanted(offer: string, isWanted: boolean): void {
    if (isWanted) this.chosen.set(offer, 0);
    else this.chosen.delete(offer);
  }

  get saved(): [string, number][] {
    return [...this.chosen];
  }

  clear(): void {
    this.chosen.clear();
  }
}

/** What each step in reading a list is given. A step adds a remark on whatever it leaves out or changes. */
export type Reading = { answers: Answers; remarks: string[]; takesChances: boolean };

const LONGEST_QUOTE = 60;

export function quote(text: string): string {
  const characters = [...text.replaceAll("\n", " / ")];
  return `“${characters.slice(0, LONGEST_QUOTE).join("")}${characters.length > LONGEST_QUOTE ? "…" : ""}”`;
}
