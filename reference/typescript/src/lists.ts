/** The element at a position that the caller knows to exist. */
export function at<T>(list: ArrayLike<T>, position: number): T {
  const element = list[position];
  if (element === undefined) throw new RangeError(`No element at position ${position}.`);
  return element;
}

// A loop is several times faster than Array.from, which matters for a long list.
export function times<T>(count: number, make: (position: number) => T): T[] {
  const list: T[] = [];
  for (let position = 0; position < count; position++) list.push(make(position));
  return list;
}

// A spread into Math.max overflows the stack on a long list.
export const greatest = (list: number[]): number => list.reduce((a, b) => Math.max(a, b));
export const least = (list: number[]): number => list.reduce((a, b) => Math.min(a, b));

export const exactSum = (list: bigint[]): bigint => list.reduce((a, b) => a + b, 0n);

export function swap<T>(list: T[], i: number, j: number): void {
  const first = at(list, i);
  list[i] = at(list, j);
  list[j] = first;
}
