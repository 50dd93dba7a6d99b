// Sentences that both the summaries and the page use. This file imports nothing, so that the page's script stays small.

export const CONSISTENT_HISTORY =
  "The records agree and are numbered with no gap, but their maker could have dropped results and numbered the rest.";
export const UNPREDICTABLE_HISTORY =
  "If the issuer is honest, no result was known before it was asked for, and none up to the last was dropped.";
export const DRAWN_EARLY =
  "They may have been drawn long before they were used: see that each time and description fits.";
export const ONE_BEHIND_ALL = "One person could stand behind any or all of the numbers.";
export const NO_BLOCK_FILLED = "No block is filled, so nothing is balanced.";
