const DIGITS = 12;

/** Twelve random digits. The first is not 0, so that the phrase survives being taken for a number. */
export function newPhrase(): string {
  let phrase = "";
  while (phrase.length < DIGITS) {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    const digit = byte % 16;
    const least = phrase === "" ? 1 : 0;
    if (digit >= least && digit <= 9) phrase += digit;
  }
  return phrase;
}
