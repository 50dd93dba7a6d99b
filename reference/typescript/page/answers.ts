// What the reader said about two notes: whether they are for the same thing. The page cannot know that by itself.
import { storage, write } from "./storage.ts";

/** `afterResults` are the ids of the draws whose result the reader had seen when they answered. */
export type Answer = { same: boolean; afterResults: string[] };

const ANSWER = "entropy/answer/";

/** The name of a question about two draws, by their ids, or about two tickets, by their `ticketName`. */
export const pairOf = (a: string, b: string): string => [a, b].sort().join("/");

export const ticketName = (id: string, number: number): string => `${id}#${number}`;

export function answerFor(pair: string): Answer | null {
  try {
    const { same, afterResults } = JSON.parse(storage?.getItem(ANSWER + pair) ?? "");
    return typeof same === "boolean" && Array.isArray(afterResults) ? { same, afterResults } : null;
  } catch {
    return null;
  }
}

/** False if this browser cannot keep it. */
export const keepAnswer = (pair: string, answer: Answer): boolean => write(ANSWER + pair, JSON.stringify(answer));

export const forgetAnswer = (pair: string): void => storage?.removeItem(ANSWER + pair);

/** Forgets every answer about this draw or ticket. */
export function forgetAnswersAbout(name: string): void {
  for (const key of Object.keys(storage ?? {})) {
    if (key.startsWith(ANSWER) && key.split("/").includes(name)) storage?.removeItem(key);
  }
}
