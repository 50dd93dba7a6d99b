// Defined by scripts/page.mjs.
/** The only addresses that the page contacts. Its Content-Security-Policy is made from the same list. */
declare const RELAYS: string[];
declare const SAMPLES: { title: string; text: string }[];
/** A worker's global, which the DOM's types leave out. */
declare class FileReaderSync {
  readAsText(blob: Blob): string;
}
