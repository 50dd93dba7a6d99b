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

export function refuse(field: Field, message: string): never {
  throw new Stop(field, message);
}

/** The answers so far. Each is kept under the words of its question and options, so a changed question is asked again. */
export class Answers {
  private readonly chosen = new Map<string, number>();

  /** The position of the option that was chosen. It stops if there is none yet. */
  to(field: Field, question: string, options: string[]): number {
    const position = this.chosen.get(JSON.stringify([question, options]));
    if (position === undefined) throw new Stop(field, question, options);
    return position;
  }

  give({ message, options }: Stop, position: number): void {
    this.chosen.set(JSON.stringify([message, options]), position);
  }

  get isEmpty(): boolean {
    return this.chosen.size === 0;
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
