// Where notes are kept. Inside a frame there is no such place.

/** A site that framed the page could have a hundred draws noted unseen, and then show the one that it liked. */
export const FRAMED = window.top !== window.self;

/** The start of the key of a draw that was made in this browser. Both pages read it. */
export const MADE = "entropy/made/";

function openStorage(): Storage | null {
  if (FRAMED) return null;
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

export const storage = openStorage();

/** Parses the JSON under each key with this prefix, and passes both to `read`. Anything unreadable is left out. */
export function readEach<T>(prefix: string, read: (stored: Partial<T>, key: string) => T | null): T[] {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(prefix));
  return keys.flatMap((key) => {
    try {
      return read(JSON.parse(storage?.getItem(key) ?? ""), key) ?? [];
    } catch {
      return [];
    }
  });
}

/** Stores a value. It returns false if the browser will not store it. */
export function write(key: string, value: string): boolean {
  try {
    storage?.setItem(key, value);
    return storage !== null;
  } catch {
    return false;
  }
}

/** Stores a value unless the key already has one. */
export const writeOnce = (key: string, value: string): boolean =>
  typeof storage?.getItem(key) === "string" || write(key, value);
