// Finding records written as JSON inside other text.

const NAMES_A_RECORD = /"commitment(_id)?"|"entropy\/v/;

/** Where the string that opens at `start` ends. A line break or the end of the text cuts it off. */
function endOfString(text: string, start: number): number {
  let i = start + 1;
  while (i < text.length && text[i] !== '"' && text[i] !== "\n") i += text[i] === "\\" ? 2 : 1;
  return i + 1;
}

/**
 * The object that opens at `start`, or the rest of the text if it never closes. Chats indent with no-break spaces, so
 * any space outside a string becomes a plain one. Strings are kept as they are.
 */
function objectAt(text: string, start: number): string {
  const landmark = /["{}]/g;
  const pieces: string[] = [];
  let depth = 0;
  let position = start;
  do {
    landmark.lastIndex = position;
    const found = landmark.exec(text);
    if (!found) return pieces.join("") + text.slice(position);
    const end = found[0] === '"' ? endOfString(text, found.index) : found.index + 1;
    pieces.push(text.slice(position, found.index).replace(/\s/g, " "), text.slice(found.index, end));
    if (found[0] === "{") depth++;
    if (found[0] === "}") depth--;
    position = end;
  } while (depth > 0);
  return pieces.join("");
}

/**
 * The outermost objects that look like records, whole or not, and the text around them. Nothing inside a record is
 * looked at again, so neither half of a cut receipt nor a code in a description can pass for the document.
 */
export function scanJson(text: string): { objects: string[]; prose: string } {
  const opening = /\{\s*"/g;
  const objects: string[] = [];
  const prose: string[] = [];
  let position = 0;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const object = objectAt(text, found.index);
    opening.lastIndex = found.index + object.length;
    if (!NAMES_A_RECORD.test(object)) continue;
    objects.push(object);
    prose.push(text.slice(position, found.index));
    position = opening.lastIndex;
  }
  prose.push(text.slice(position));
  return { objects, prose: prose.join(" . ") };
}
