/** Normalising sorts each run of combining marks in quadratic time, so it gets a short stretch at a time. */
const STRETCH = /[ -~]?[^ -~]{1,256}/gu;

export const normalized = (text: string, form: "NFC" | "NFKC"): string =>
  text.replace(STRETCH, (stretch) => stretch.normalize(form));
