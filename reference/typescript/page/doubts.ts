// The page's words for a verdict's doubts (DBT-4), and for the warnings that are close to being doubts (VRD-4).
import { type Doubt, isForced } from "../src/doubts.ts";
import { ALL_LEFT_DEALT, BROKEN_SERIES, LIST_CHANGED, ONE_RESULT_LEFT } from "../src/sentences.ts";
import type { Drawn, Waiting } from "./protocol.ts";

const FORCED = "Not left to chance.";

const WORDS: Record<Doubt, { headline: string; sentence: string }> = {
  one_outcome: { headline: FORCED, sentence: "The settings allow only one result, so whoever chose them chose it." },
  all_chosen: {
    headline: FORCED,
    sentence: "The settings make every entry with a chance a winner, so whoever made the list chose the winners.",
  },
  order_matters: {
    headline: "The order of the list could steer the groups.",
    sentence:
      "In this kind of draw, whoever orders the list has a say in who is with whom. Ask for a “split” draw instead.",
  },
  short_phrase: {
    headline: "The phrase is too short to rely on.",
    sentence: "It has fewer than six characters, so the draw's maker could have guessed it and picked the result.",
  },
  no_chance: { headline: FORCED, sentence: "This ticket was given no chance of winning." },
  series_broken: { headline: "The series is broken.", sentence: BROKEN_SERIES },
  list_changed: { headline: "The list changed.", sentence: LIST_CHANGED },
};

/** In a later deal, it is the earlier deals and not the settings that narrow the choice. */
const LATER_DEAL_WORDS: Partial<Record<Doubt, string>> = { one_outcome: ONE_RESULT_LEFT, all_chosen: ALL_LEFT_DEALT };

export const doubtHeadline = (doubt: Doubt): string => WORDS[doubt].headline;

export const doubtSentence = (doubt: Doubt): string => WORDS[doubt].sentence;

const hasManyAttempts = (report: Drawn | Waiting): boolean =>
  report.type === "drawn" && report.form === "history" && report.attempt > 1;

const isOneBatch = (report: Drawn | Waiting): boolean => report.isBatch && !hasManyAttempts(report);

export function doubtSentences(report: Drawn | Waiting): string[] {
  const everyPart = "The settings already decided every part, so whoever chose them chose the result.";
  if (report.deal && report.attempt > 1)
    return report.doubts.map((doubt) => LATER_DEAL_WORDS[doubt] ?? doubtSentence(doubt));
  return report.doubts.map((doubt) => (isOneBatch(report) && isForced(doubt) ? everyPart : doubtSentence(doubt)));
}

/** Whether the settings decided any of the result. The page then never says that the maker did not pick it (VRD-4). */
export const settingsDecide = ({ warnings }: Drawn | Waiting): boolean => warnings.some(isForced);

/** Whether the settings decided some parts of a batch, but not all. That is a warning and not a doubt (BAT-5). */
export const decidesSomeParts = (report: Drawn | Waiting): boolean =>
  isOneBatch(report) && settingsDecide(report) && !report.doubts.some(isForced);

/** Whether every entry wins, but the prizes differ. That is a warning and not a doubt (DBT-1). */
const decidesOnlyPrizes = (report: Drawn | Waiting): boolean =>
  !report.isBatch &&
  !hasManyAttempts(report) &&
  report.warnings.includes("all_chosen") &&
  !report.doubts.includes("all_chosen");

/** Says what the settings decided, where that is not a doubt: who wins a prize, some parts, or some attempts. */
export function partlyForced(report: Drawn | Waiting): string[] {
  const { type, warnings, doubts } = report;
  if (decidesSomeParts(report)) {
    return ["Some parts were already decided by the settings, so the draw's maker chose those."];
  }
  if (decidesOnlyPrizes(report)) {
    if (type === "waiting") return ["Every entry with a chance wins, so the draw decides only who gets which prize."];
    return ["Every entry with a chance won, so the draw decided only who got which prize."];
  }
  const sentences: string[] = [];
  if (warnings.includes("one_outcome") && !doubts.includes("one_outcome")) {
    sentences.push("In at least one attempt, the settings allow only one result.");
  }
  if (warnings.includes("all_chosen") && !doubts.includes("all_chosen")) {
    sentences.push("In at least one attempt, the settings make every entry with a chance a winner.");
  }
  return sentences;
}

/** What can be said of a fair draw with no doubt, after the sentences of `partlyForced`. */
export function leftToChance(report: Drawn): string {
  if (decidesSomeParts(report)) return "the other parts were left to chance";
  return decidesOnlyPrizes(report) ? "who got which prize was left to chance" : "its maker did not pick the result";
}
