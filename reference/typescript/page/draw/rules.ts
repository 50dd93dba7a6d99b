// The words and patterns by which a list is read. The command line reads the same file, which the build bundles.
import rules from "../../../entropy_mcp/intent/list-rules.json";
import { normalized } from "./normalize.ts";

/** A name, and the number that was written with it. */
export type Counted = { name: string; count: number };
type Rule = { patterns: string[]; case_sensitive?: boolean };

const forWholeText = ({ patterns, case_sensitive }: Rule): RegExp[] =>
  patterns.map((pattern) => new RegExp(`^(?:${pattern})$`, case_sensitive ? "u" : "iu"));

function tester(rule: Rule): (text: string) => boolean {
  const patterns = forWholeText(rule);
  return (text) => patterns.some((pattern) => pattern.test(text));
}

/** The first pattern that matches gives the name and the count. */
function countReader(rule: Rule): (text: string) => Counted | null {
  const patterns = forWholeText(rule);
  return (text) => {
    for (const pattern of patterns) {
      const { name, count } = pattern.exec(text)?.groups ?? {};
      if (name !== undefined) return { name: name.trim(), count: Number(count) };
    }
    return null;
  };
}

const isHeadingWord = tester(rules.heading);
const isNotADomain = tester(rules.not_a_domain);
const ADDRESSES = rules.address.patterns.map((pattern) => new RegExp(pattern, "giu"));

export const isHeading = (text: string): boolean => isHeadingWord(text.replace(/[_ ]+/g, " "));
export const isTotal = tester(rules.total);
export const isCellError = tester(rules.cell_error);

export const countedPrize = countReader(rules.counted_prize);
export const markedCount = countReader(rules.marked_count);
export const weight = countReader(rules.weight);
export const bareCount = countReader(rules.bare_count);

export function holdsAddress(text: string): boolean {
  const plain = normalized(text, "NFKC");
  const matches = ADDRESSES.flatMap((pattern) => [...plain.matchAll(pattern)]);
  return matches.some(({ groups }) => !isNotADomain(groups?.domain ?? ""));
}
