// Sentences that both the summaries and the page use. This file imports nothing, so that the page's script stays small.

export const CONSISTENT_HISTORY =
  "The records agree and are numbered with no gap, but their maker could have dropped results and numbered the rest.";
export const UNPREDICTABLE_HISTORY =
  "If the issuer is honest, no result was known before it was asked for, and none up to the last was dropped.";
export const DRAWN_EARLY =
  "They may have been drawn long before they were used: see that each time and description fits.";
export const ONE_BEHIND_ALL = "One person could stand behind any or all of the numbers.";
export const NO_BLOCK_FILLED = "No block is filled, so nothing is balanced.";
export const ONLY_THE_SERIES = "Only the whole series shows whether the deals join up.";
export const JOINS_UP = "Each deal starts from what the one before it left.";
export const THROWN_AWAY = "A deal can still be thrown away, so check each description.";
export const BROKEN_SERIES = "Something may have been dealt twice, or kept back.";
export const ONE_RESULT_LEFT = "What was left to deal allowed only one result.";
export const ALL_LEFT_DEALT = "The deal took all that it could pick from, so chance decided only the order.";
export const SOME_DEALS_FORCED = "In some deals, what was left decided what would be dealt.";
export const LATER_DEALS = "Later deals may have been left off the end.";
export const LIST_CHANGED = "Whoever changed the list had a say in what could be dealt.";
