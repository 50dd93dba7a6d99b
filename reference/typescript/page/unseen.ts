// Which characters in a committer's text are shown as codes. Ordinary names hold joiners, variation selectors and wide
// spaces, so those are shown only where they are all that tells two entries apart.

/** Characters that steer or break the text around them. */
const CONTROLS = /([\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}])/u;
/** Those characters, the ones that draw nothing, and any space other than a single plain one between words. */
const ALL_UNSEEN = /((?! )[\p{Cc}\p{Cs}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]|^ | $|(?<= ) )/u;
const BLANKS = /[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

export const withoutUnseen = (text: string): string => text.replace(BLANKS, "");

/** Such as U+200B. */
export const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

/** The text in pieces. Each piece at an odd position is one character to show as a code. */
export function splitAtUnseen(text: string, showAll: boolean): string[] {
  const isBlank = withoutUnseen(text) === "";
  return text.split(showAll || isBlank ? ALL_UNSEEN : CONTROLS);
}

/** The text with those characters as codes, so that it stays on one line and cannot steer the lines around it. */
export const plainText = (text: string, showAll = false): string =>
  splitAtUnseen(text, showAll)
    .map((piece, i) => (i % 2 === 1 ? `[${codeOf(piece)}]` : piece))
    .join("");
