// The plain words of a verdict, made from its codes: VER-9 and VRD-4. They quote no free text from the records.
import { type Assurance, type Condition, isRepeat, type Standing } from "./assurance.ts";
import { onOtherChain } from "./beacon.ts";
import { type Doubt, isForced } from "./doubts.ts";
import { operationOf, type Spec } from "./draw-spec.ts";
import { counted, grouped, withNumbers } from "./english.ts";
import { at } from "./lists.ts";
import type { Commitment } from "./records.ts";
import {
  ALL_LEFT_DEALT,
  BROKEN_SERIES,
  CONSISTENT_HISTORY,
  DRAWN_EARLY,
  JOINS_UP,
  LATER_DEALS,
  LIST_CHANGED,
  ONE_BEHIND_ALL,
  ONE_RESULT_LEFT,
  ONLY_THE_SERIES,
  SOME_DEALS_FORCED,
  THROWN_AWAY,
  UNPREDICTABLE_HISTORY,
} from "./sentences.ts";
import { isSeriesDeal, type Series } from "./series.ts";
import type { Warning } from "./warnings.ts";

export const CONDITION_WORDS: Record<Condition, string> = {
  phrase_after_id:
    "You chose the phrase yourself, after receiving this id and no other for this draw, and whoever made the draw " +
    "could not have guessed it.",
  id_held_early: "You saw this id, and no other for this draw, by the time that you stated.",
  topic_settled:
    "This one key and this one topic were settled for this draw, and known to you, before the commitment was made.",
  issuer_honest: "The issuer follows the rules, and whoever asked for the draw cannot reach its key or its log.",
  list_agreed:
    "The list and settings are the agreed ones, and what each entry or number stands for was fixed before the " +
    "commitment.",
  only_draw: "No other draw for this decision was agreed or started; one that was dropped or restarted counts.",
  beacon_honest: "The beacon's operators did not leak or sign the round early.",
  chain_trusted: "You got this chain's info from a source that whoever made the draw does not control.",
};

export const WARNING_WORDS: Record<Warning, string> = {
  later_attempt: "There was an earlier attempt at this topic, so this cannot count as fair.",
  one_outcome: "The settings leave only one possible result, so whoever chose them chose the result.",
  all_chosen: "Every entry that had a chance is a winner, so whoever made the list chose the winners.",
  unequal_weights: "The weights are unequal, so the chances are too.",
  duplicate_entries: "Some entries are listed more than once.",
  similar_entries: "Some entries look alike, but are not written the same.",
  caller_seed: "Whoever made the draw supplied its seed, and so could choose its result.",
  other_chain: "The beacon is not quicknet. Whoever runs its chain can know its rounds in advance.",
  held_before_commitment:
    "The time at which you held the id is well before the commitment's date. Nobody can hold an id before it " +
    "exists, so a clock or a time zone is wrong.",
  held_too_late: "You did not hold the id at least a minute before the beacon's round.",
  list_not_compared: "The list and settings were not compared with agreed ones.",
  unrevealed_attempts: "Some attempts have no result here. Whoever made them may have seen one.",
  cut_tail_unseen: "Later attempts may have been left off the end.",
};

export const DOUBT_WORDS: Record<Doubt, string> = {
  one_outcome: WARNING_WORDS.one_outcome,
  all_chosen: WARNING_WORDS.all_chosen,
  order_matters:
    "The order of the list changed who was likely to be with whom, so whoever ordered it had a say in the groups.",
  short_phrase:
    "The phrase has fewer than six characters, so whoever made the draw could have guessed it and picked the result.",
  no_chance: "This ticket was given no chance of winning, so whoever set the weights chose that it would lose.",
  series_broken: BROKEN_SERIES,
  list_changed: LIST_CHANGED,
};

/** In a batch, these two are about some of the parts (BAT-5). */
const BATCH_WORDS: Partial<Record<string, string>> = {
  one_outcome: "In at least one part, the settings leave only one possible result, so whoever chose them chose it.",
  all_chosen: "In at least one part, every entry that had a chance is a winner, so whoever made the list chose them.",
};

const isBatch = (c: Commitment): boolean => c.draw_spec.operation === "batch";

/** In a series, earlier deals and not the settings narrow the choice, and a later deal is no second try (SER-5). */
const dealWords = ({ topic }: Commitment): Partial<Record<string, string>> => ({
  later_attempt: `This is deal ${grouped(topic?.attempt ?? 1)} of a series. ${ONLY_THE_SERIES}`,
  one_outcome: ONE_RESULT_LEFT,
  all_chosen: ALL_LEFT_DEALT,
});

/** The sentences for some warnings or doubts of this commitment's draw. */
export function sentencesFor<Code extends string>(codes: Code[], words: Record<Code, string>, c: Commitment): string[] {
  const own = isSeriesDeal(c) && isRepeat(c) ? dealWords(c) : {};
  return codes.map((code) => (isBatch(c) && BATCH_WORDS[code]) || own[code] || words[code]);
}

/** The codes of a valid verdict that qualify its level. */
export type Caveats<Code extends string = Warning> = { warnings: Code[]; doubts: Doubt[] };

/** The sentences with which a summary starts (DBT-4). */
export const doubtSentences = (doubts: Doubt[], c: Commitment): string[] => sentencesFor(doubts, DOUBT_WORDS, c);

/** The warnings that the summary has not already stated as doubts. */
export const otherWarnings = <Code extends string>({ warnings, doubts }: Caveats<Code>): Code[] =>
  warnings.filter((warning) => !doubts.some((doubt) => doubt === warning));

export const INVALID =
  "A check failed, so nothing here is confirmed. A copying slip looks the same as tampering: ask for the " +
  "original before you conclude anything.";

const CONSISTENT =
  "The records agree with each other, and that is all. Whoever made them may have picked the result, for " +
  "instance by trying many times in private.";
const UNPREDICTABLE =
  "Whoever asked for the draw could not know its result when the draw was fixed. They could still have made " +
  "many draws and shown only this one.";
export const NOT_ACTED_ON = "Nothing here shows that the result was acted on.";

export const describeDraw = (spec: Spec): string => operationOf(spec).describe(spec.params);

export const isSealed = (spec: Spec): boolean => spec.operation === "lottery" && spec.params.root !== undefined;

/** For a reader with no ticket, to whom a sealed draw shows only numbers. */
export const describeWithoutTicket = (spec: Spec): string =>
  isSealed(spec) ? `${describeDraw(spec)} ${ONE_BEHIND_ALL}` : describeDraw(spec);

/** Says what the level shows. Only a verdict with no doubt may say that the maker did not pick the result (DBT-4). */
export function meaning(assurance: Assurance, { warnings, doubts }: Caveats<string>, c: Commitment): string {
  if (assurance === "consistent") return CONSISTENT;
  if (doubts.length > 0) return "The draw was run as it was set up, but that does not show that it was left to chance.";
  if (isBatch(c) && warnings.some(isForced)) {
    const rest = assurance === "fair" ? "The rest were left to chance." : `As for the rest: ${UNPREDICTABLE}`;
    return `Some parts were already decided by the settings. ${rest}`;
  }
  if (warnings.includes("all_chosen")) return "The draw decided only who got which prize.";
  return assurance === "fair" ? "Whoever made the draw did not pick the result." : UNPREDICTABLE;
}

export function onlyIf(restsOn: string[]): string[] {
  if (restsOn.length === 0) return [];
  return ["That is so only if all of this is true:", ...restsOn];
}

const conditionSentences = (conditions: Condition[]): string[] =>
  onlyIf(conditions.map((condition) => CONDITION_WORDS[condition]));

/** VER-9: a chain other than quicknet is named. */
export const chainSentences = (c: Commitment): string[] =>
  onOtherChain(c) ? [`The chain is ${c.beacon_anchor?.chain_hash}.`] : [];

function warningSentences(caveats: Caveats, c: Commitment): string[] {
  return [...sentencesFor(otherWarnings(caveats), WARNING_WORDS, c), ...chainSentences(c)];
}

/** For the condition `topic_settled` (ASR-7). */
export const dated = (time: string): string =>
  `The issuer dates the commitment ${time}. The key and the topic count only if they were settled, and known to ` +
  "you, before then.";

export function summariseReceipt(c: Commitment, spec: Spec, standing: Standing, caveats: Caveats): string {
  const sentences = [
    ...doubtSentences(caveats.doubts, c),
    describeWithoutTicket(spec),
    meaning(standing.assurance, caveats, c),
  ];
  sentences.push(...conditionSentences(standing.conditions));
  if (standing.route === "topic") sentences.push(dated(c.committed_at));
  sentences.push(...warningSentences(caveats, c), NOT_ACTED_ON);
  return sentences.join(" ");
}

export function summariseCommitment(c: Commitment, spec: Spec, caveats: Caveats): string {
  const opening = "The commitment is intact. It holds no result, and shows nothing about fairness.";
  return [
    ...doubtSentences(caveats.doubts, c),
    opening,
    describeWithoutTicket(spec),
    ...warningSentences(caveats, c),
  ].join(" ");
}

function historyMeaning(assurance: Assurance, caveats: Caveats, first: Commitment, isSeries: boolean): string[] {
  if (assurance === "consistent") return [CONSISTENT_HISTORY];
  if (assurance === "fair" || caveats.doubts.length > 0) return [meaning(assurance, caveats, first)];
  const sentences = [UNPREDICTABLE_HISTORY, DRAWN_EARLY];
  if (!isSeries && caveats.warnings.some(isForced)) {
    sentences.push("But in at least one attempt the settings decided who would win, so that much was known.");
  }
  return sentences;
}

/** The sentences with which a history's summary starts. Those on its series name the deals (SER-5). */
function historyDoubtSentences(doubts: Doubt[], first: Commitment, series?: Series): string[] {
  return doubts.flatMap((doubt) => {
    const sentences = doubtSentences([doubt], first);
    if (doubt === "series_broken" && series?.broken_at) {
      sentences.unshift(`The series breaks at deal ${grouped(series.broken_at)}.`);
    }
    if (doubt === "list_changed" && series) {
      const attempts = series.changes.map(({ attempt }) => attempt);
      sentences.unshift(`The list changed at ${withNumbers("deal", attempts)}.`);
    }
    return sentences;
  });
}

/** For a valid history. */
export function summariseHistory(
  commitments: Commitment[],
  { assurance, conditions }: Omit<Standing, "route">,
  caveats: Caveats,
  series?: Series,
): string {
  const attempts = commitments.length;
  const first = at(commitments, 0);
  const last = at(commitments, attempts - 1);
  const dates =
    attempts === 1 ? `it ${first.committed_at}` : `the first ${first.committed_at} and the last ${last.committed_at}`;
  const isWhole = series?.broken_at === null;
  const sentences = [
    ...historyDoubtSentences(caveats.doubts, first, series),
    `${counted(attempts, isWhole ? "deal" : "attempt")} at one topic. The issuer dates ${dates}.`,
  ];
  if (isWhole) sentences.push(JOINS_UP);
  sentences.push(...historyMeaning(assurance, caveats, first, isWhole), ...conditionSentences(conditions));
  if (conditions.includes("topic_settled")) sentences.push(dated(first.committed_at));
  const warnings = otherWarnings(caveats);
  if (isWhole) {
    if (warnings.some(isForced)) sentences.push(SOME_DEALS_FORCED);
    const rest = warnings.filter((warning) => warning !== "later_attempt" && !isForced(warning));
    sentences.push(...sentencesFor(rest, { ...WARNING_WORDS, cut_tail_unseen: LATER_DEALS }, first), THROWN_AWAY);
  } else {
    sentences.push(...sentencesFor(warnings, WARNING_WORDS, first));
    sentences.push("Only the descriptions say what each attempt was for.");
  }
  return sentences.join(" ");
}
