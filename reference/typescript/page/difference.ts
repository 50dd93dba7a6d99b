/** The start that a text shares with another, the part in which it differs, and the end that they share. */
export function partsAgainst(text: string, other: string): [string, string, string] {
  const [a, b] = [[...text], [...other]];
  const shortest = Math.min(a.length, b.length);
  let start = 0;
  while (start < shortest && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(0, start).join(""), a.slice(start, a.length - end).join(""), a.slice(a.length - end).join("")];
}
