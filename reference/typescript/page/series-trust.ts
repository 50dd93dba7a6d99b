// The box on trust for one deal of a series, and for a whole series. A later deal is not a second try (SER-5).
import { isForced } from "../src/doubts.ts";
import { grouped, withNumbers } from "../src/english.ts";
import {
  CONSISTENT_HISTORY,
  DRAWN_EARLY,
  JOINS_UP,
  LATER_DEALS,
  ONLY_THE_SERIES,
  SOME_DEALS_FORCED,
  THROWN_AWAY,
  UNPREDICTABLE_HISTORY,
} from "../src/sentences.ts";
import type { Break } from "../src/series.ts";
import { doubtHeadline, doubtSentence, doubtSentences } from "./doubts.ts";
import type { Drawn, SeriesDetails, Waiting } from "./protocol.ts";
import type { Trust } from "./trust.ts";
import { topicOf } from "./wording.ts";

const BREAKS: Record<Break["cause"], string> = {
  kind: "It is not a plain deal on the issuer's own randomness.",
  withheld: "Its result is missing.",
  rules: "It changes the rules of the first deal.",
  state: "It does not start from what the deals before it left.",
};

export const whichDeal = (report: Drawn | Waiting): string =>
  `This is deal ${grouped(report.attempt)} of ${topicOf(report)}.`;

/** For a deal below `fair`, which only a first deal can reach. `cautions` are about the reader's notes. */
export function trustInDeal(report: Drawn, cautions: string[]): Trust {
  const level =
    report.assurance === "consistent"
      ? "This deal's records agree, which does not show that it was left to chance."
      : "If the issuer is honest, whoever asked for this deal could not foresee more than the list and the earlier deals show.";
  const sentences = [...cautions, ONLY_THE_SERIES, level];
  const [doubt] = report.doubts;
  if (!doubt) return { tone: cautions.length > 0 ? "doubt" : "neutral", headline: whichDeal(report), sentences };
  return {
    tone: "doubt",
    headline: doubtHeadline(doubt),
    sentences: [...doubtSentences(report), whichDeal(report), ...sentences],
  };
}

export function trustInSeries(report: Drawn, { broken, changedAt }: SeriesDetails, cautions: string[]): Trust {
  const { assurance, doubts, warnings } = report;
  const found = doubts.flatMap((doubt) => {
    if (doubt === "series_broken" && broken) {
      return [`The series breaks at deal ${grouped(broken.attempt)}.`, BREAKS[broken.cause], doubtSentence(doubt)];
    }
    const headline =
      doubt === "list_changed" ? `The list changed at ${withNumbers("deal", changedAt)}.` : doubtHeadline(doubt);
    return [headline, doubtSentence(doubt)];
  });
  const [headline = "The deals join up.", ...sentences] = found;
  sentences.push(...cautions);
  if (doubts.length === 0) sentences.push(JOINS_UP);
  if (assurance === "consistent") sentences.push(CONSISTENT_HISTORY);
  else if (doubts.length === 0) sentences.push(UNPREDICTABLE_HISTORY, DRAWN_EARLY);
  if (warnings.some(isForced) && !doubts.some(isForced)) sentences.push(SOME_DEALS_FORCED);
  sentences.push(THROWN_AWAY, LATER_DEALS);
  return { tone: found.length + cautions.length > 0 ? "doubt" : "neutral", headline, sentences };
}
