// From a file to its text. A file that is not in Unicode does not say how its letters are stored, so the organiser does.
import { at } from "../../src/lists.ts";
import { type Answers, quote, refuse } from "./questions.ts";
import { LARGEST_TEXT } from "./table.ts";

/** What Excel's plain CSV is saved in, by the language of the computer. */
const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1254": "Turkish",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  macintosh: "Mac",
  shift_jis: "Japanese",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
};
const WORDS_IN_A_PREVIEW = 4;
const NOT_TEXT = "That file is not text. Save it as “CSV UTF-8”, or copy its names and paste them.";

/** Null if the bytes are not text in this encoding. */
function decoded(bytes: Uint8Array, encoding: string): string | null {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/** UTF-16 is named by the file's first two bytes. */
function unicodeOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** The first words that depend on the encoding. */
function preview(text: string): string {
  const words = text.split(/[\s,;|"]+/).filter((word) => /[^ -~]/.test(word));
  return quote([...new Set(words)].slice(0, WORDS_IN_A_PREVIEW).join(", "));
}

function askForEncoding(bytes: Uint8Array, answers: Answers): string {
  const options = new Map<string, string>();
  for (const [encoding, language] of Object.entries(ENCODINGS)) {
    const text = decoded(bytes, encoding);
    if (text !== null && !options.has(text)) options.set(text, `${preview(text)} (${language})`);
  }
  if (options.size === 0) refuse("list", NOT_TEXT);
  const question =
    "This file does not say how its letters are stored. Which of these is spelt right? If none is, save the file as " +
    "“CSV UTF-8”.";
  return at([...options.keys()], answers.to("list", question, [...options.values()]));
}

export async function textOf(file: Blob, answers: Answers): Promise<string> {
  if (file.size > LARGEST_TEXT) refuse("list", "That file is over 2 MB. Use Entropy's command line for it.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  return decoded(bytes, unicodeOf(bytes)) ?? askForEncoding(bytes, answers);
}
