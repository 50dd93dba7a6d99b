// The latest draws that the reader opened while a note would have counted, but did not note. This only chooses the
// words that explain a verdict. It never goes into `expect`.
import { readEach, storage, write } from "./storage.ts";

export const UNNOTED = "entropy/unnoted";
const MOST_KEPT = 20;

const unnotedIds = (): unknown[] => readEach<unknown[]>(UNNOTED, (ids) => (Array.isArray(ids) ? ids : null)).flat();

export const wasLeftUnnoted = (id: string): boolean => unnotedIds().includes(id);

export function setUnnoted(id: string, isUnnoted: boolean): void {
  if (isUnnoted === wasLeftUnnoted(id)) return;
  const ids = isUnnoted ? [...unnotedIds(), id].slice(-MOST_KEPT) : unnotedIds().filter((other) => other !== id);
  if (ids.length > 0) write(UNNOTED, JSON.stringify(ids));
  else storage?.removeItem(UNNOTED);
}
