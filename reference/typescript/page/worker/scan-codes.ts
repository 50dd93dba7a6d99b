// Finding codes inside other text, where they may be wrapped over several lines.
import { payloadOf } from "../../src/codes/text.ts";
import { attempt, EntropyError } from "../../src/errors.ts";

/** What chats put inside a long word so that it can wrap, and the marks before a quoted line. */
const WRAPPING = /[\u00ad\u200b\u2060]|^[> ]+/gm;
const START = /(?=entropy\d)/;
const NOT_IN_A_CODE = /[^a-z2-7\s]/;
const PREFIX = "entropy1".length;
const MOST_TRIES = 20;
/** Anything shorter is a mention of a code, or the shortened label of a link. */
const SHORTEST = 100;

const checksumHolds = (code: string): boolean => !(attempt(() => payloadOf(code)) instanceof EntropyError);

/** Words may follow a code with only a space between, so the checksum says where it ends. */
function codeAtStart(text: string): { code: string; whole: boolean } {
  const [run = ""] = text.slice(PREFIX).split(NOT_IN_A_CODE, 1);
  const words = (text.slice(0, PREFIX) + run).split(/\s+/);
  let code = "";
  let tries = 0;
  for (const [i, word] of words.entries()) {
    code += word;
    // A word between two others of its length is a wrapped line in the middle of a code, so the code does not end here.
    if (i > 0 && words[i + 1]?.length === word.length && words[i - 1]?.length === word.length) continue;
    if (checksumHolds(code)) return { code, whole: true };
    if (++tries === MOST_TRIES) break;
  }
  return { code, whole: false };
}

/** Each code in the text. A damaged one is there too, unless it is only a shortened copy of a whole one. */
export function scanCodes(text: string): string[] {
  const starts = text.replace(WRAPPING, "").toLowerCase().split(START);
  const found = starts.filter((start) => /^entropy\d/.test(start)).map(codeAtStart);
  const wholes = found.filter(({ whole }) => whole);
  const counts = ({ code, whole }: (typeof found)[number]) =>
    whole || wholes.length === 0 || (code.length >= SHORTEST && !wholes.some((other) => other.code.startsWith(code)));
  return found.filter(counts).map(({ code }) => code);
}
