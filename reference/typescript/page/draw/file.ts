// From a file to its text.
import { refuse } from "./questions.ts";
import { LARGEST_TEXT } from "./table.ts";

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

const NOT_TEXT = "That file is not text in UTF-8 or UTF-16. Save it as “CSV UTF-8”, or copy its names and paste them.";

export async function textOf(file: Blob): Promise<string> {
  if (file.size > LARGEST_TEXT) refuse("list", "That file is over 2 MB. Use Entropy's command line for it.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    refuse("list", NOT_TEXT);
  }
  if (text.includes("\0")) refuse("list", NOT_TEXT);
  return text;
}
