// Numbers and lists in English sentences.

export const grouped = (n: number | bigint): string => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (n: number, one: string, many = `${one}s`): string => `${grouped(n)} ${n === 1 ? one : many}`;

const MOST_NUMBERS = 5;

/** "deal 2", "deals 2 and 7", or "deals 2, 3, 4, 5, 6 and 9 more". */
export function withNumbers(noun: string, numbers: number[]): string {
  const parts = numbers.slice(0, MOST_NUMBERS).map(grouped);
  if (numbers.length > MOST_NUMBERS) parts.push(`${grouped(numbers.length - MOST_NUMBERS)} more`);
  return `${noun}${numbers.length === 1 ? "" : "s"} ${listed(parts)}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(parts: string[]): string {
  if (parts.length <= 1) return parts.join("");
  return `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}
