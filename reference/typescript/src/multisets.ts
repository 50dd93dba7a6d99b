// Lists as multisets of JSON values: DEA-2.
import { canonicalText } from "./encoding.ts";

/** Stands for a value, so that values which are equal (ENC-6) have the very same token. A number stands for itself. */
export type Token = number | { value: unknown };

export const fromToken = (token: Token): unknown => (typeof token === "number" ? token : token.value);

/** Gives a function that turns values into tokens. Only tokens from one such function can be compared. */
export function tokenizer(): (values: unknown[]) => Token[] {
  const known = new Map<string, Token>();
  function toToken(value: unknown): Token {
    if (typeof value === "number") return value;
    const text = canonicalText(value);
    const token = known.get(text) ?? { value };
    known.set(text, token);
    return token;
  }
  return (values) => values.map(toToken);
}

export function countsOf<T>(list: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const element of list) counts.set(element, (counts.get(element) ?? 0) + 1);
  return counts;
}

/** The list in its order, without the first remaining match for each of `removed`. */
export function less(list: Token[], removed: Token[]): Token[] {
  const counts = countsOf(removed);
  return list.filter((token) => {
    const count = counts.get(token);
    if (count) counts.set(token, count - 1);
    return !count;
  });
}

/** The list with each of its tokens written so many times in a row. */
export function repeated(list: Token[], copies: number): Token[] {
  return copies === 1 ? list : list.flatMap((token) => Array<Token>(copies).fill(token));
}
