// Searching a draw whose entries are numbers.

/** The whole number that the reader typed, with any spaces, commas, # or a word such as "ticket", or null. */
export function numberAskedFor(text: string): bigint | null {
  const digits = text.replace(/^\s*((ticket|entry|number|no|nr|row)[\s.:]*)+/i, "").replace(/[\s,#]/g, "");
  return /^-?\d{1,80}$/.test(digits) ? BigInt(digits) : null;
}
