// The one line on how far to trust a result. It never says more than the verdict does, and it follows VRD-4.
import { counted, grouped, listed } from "../src/english.ts";
import { CONSISTENT_HISTORY, DRAWN_EARLY, UNPREDICTABLE_HISTORY } from "../src/sentences.ts";
import { decidesSomeParts, doubtHeadline, doubtSentences, leftToChance, partlyForced } from "./doubts.ts";
import { latecomerCheck } from "./latecomer.ts";
import type { AnyCondition, Drawn, Failed, Medium, Waiting } from "./protocol.ts";
import { lateAnswers, rivalCautions } from "./rival-trust.ts";
import { castsDoubt, isUnanswered, type Rival } from "./rivals.ts";
import { trustInDeal, trustInSeries } from "./series-trust.ts";
import { ticketClockCautions, whyTicketIsNotFair } from "./ticket-trust.ts";
import { wasLeftUnnoted } from "./unnoted.ts";
import { TOO_SOON, topicOf } from "./wording.ts";

/** Only `fair` is green, and only a verdict of fair with nothing to doubt has it. */
export type Tone = "fair" | "doubt" | "neutral" | "bad";
/**
 * Text that is not the page's own. If it is `exact`, all of it is shown, with any character that cannot be seen. Where it
 * differs from the text in `against`, it is highlighted.
 */
export type Quote = { label: string; text: string; exact?: boolean; against?: string };
export type Trust = { tone: Tone; headline: string; conditions?: string[]; quotes?: Quote[]; sentences: string[] };

const NOT_SHOWN = "Not shown to be fair.";
const CUT_TAIL = "Later attempts may have been left off, and other topics are not shown.";
const MOST_CONDITIONS_IN_A_HEADLINE = 2;
const MOST_ATTEMPTS_IN_A_HEADLINE = 5;

/** Says that a single draw was not the first attempt under its topic, as VRD-4 requires. */
export const laterAttempt = (report: Drawn | Waiting): string =>
  `This is attempt ${grouped(report.attempt)} at ${topicOf(report)}.`;

/** The headline for a later attempt, or for a history that leaves a result out. */
function attemptAlarm(report: Drawn): string | null {
  const { form, attempt, withheld = [] } = report;
  const numbers = withheld.map((one) => grouped(one.attempt));
  if (numbers.length === 1) return `The result of attempt ${listed(numbers)} at ${topicOf(report)} is missing.`;
  if (numbers.length > 1) {
    const which =
      numbers.length > MOST_ATTEMPTS_IN_A_HEADLINE ? counted(numbers.length, "attempt") : `attempts ${listed(numbers)}`;
    return `The results of ${which} at ${topicOf(report)} are missing.`;
  }
  return form !== "history" && attempt > 1 ? laterAttempt(report) : null;
}

function aboutAttempts({ form, attempt, revealedIds }: Drawn): string[] {
  if (form !== "history") {
    const earlier = attempt === 2 ? "first attempt" : counted(attempt - 1, "earlier attempt");
    return attempt > 1 ? [`Ask what came of the ${earlier}.`] : [];
  }
  const sentences: string[] = [];
  if (attempt > 1) sentences.push(`There were ${counted(attempt, "attempt")} at this one topic.`);
  const missing = attempt - revealedIds.length;
  if (missing > 0) sentences.push(`${counted(missing, "result is", "results are")} not shown: ask why.`);
  return [...sentences, CUT_TAIL];
}

/** Says why the maker could not pick the result. Each route to `fair` has its own reason. */
function howFair({ conditions, basis }: Drawn): string {
  if (conditions.includes("phrase_after_id")) return "it depends on your phrase, which came after the draw was set up";
  if (conditions.includes("topic_settled")) return "the issuer counts it as the first attempt at your topic";
  if (conditions.includes("witness_honest"))
    return "your witnesses saw in time that it is the first witnessed draw under your topic";
  if (conditions.includes("ticket_held_early")) return "you noted the announcement and this ticket in time";
  const seen = basis.timeFromNote ? "you noted the draw" : "you saw the draw";
  return `${seen} before the public number that decides it came out`;
}

/** The conditions that the reader can judge at once. The rest are one tap below. */
function shortConditions({ conditions, basis, warnings, sealed }: Drawn): string[] {
  const list = sealed ? "the sealed list" : "the list";
  const words: Partial<Record<AnyCondition, string>> = {
    id_held_early: basis.timeFromNote ? "your device's clock was right" : "the time that you gave is right",
    topic_settled: "the key and topic were agreed first",
    issuer_honest: "the issuer is honest",
    list_agreed: warnings.includes("unequal_weights")
      ? `${list} and its unequal chances are right`
      : `${list} is right`,
    only_draw: "this was the only draw",
    id_from_announcement: "the announcement was public",
    entry_unique: "the entry is yours alone",
    witnesses_settled: "the key, topic and exactly these witnesses were agreed first",
    witness_honest: "a witness is honest",
  };
  if (basis.typed) words.phrase_after_id = "you chose the phrase after getting the id";
  return conditions.flatMap((condition) => words[condition] ?? []).reverse();
}

/** Reasons that the page has to doubt a condition of fair. */
function reasonsToDistrust(report: Drawn): string[] {
  const { warnings, basis, conditions } = report;
  const found: string[] = [];
  if (conditions.includes("id_held_early") && basis.timeFromNote && !basis.note?.timeChecked) {
    found.push("Your clock could not be checked when you noted it.");
  }
  if (warnings.includes("held_before_commitment")) {
    found.push("You seem to have seen the draw before it was made, so a clock is wrong.");
  }
  found.push(...ticketClockCautions(report));
  if (warnings.includes("similar_topics")) found.push("The issuer has topics that look like this one.");
  if (warnings.includes("other_chain")) found.push("It relies on a beacon that you supplied.");
  return found;
}

/** Says why a verdict of fair is not green, or gives null if it is. */
function reservation(report: Drawn, rivals: Rival[], reasons: string[]): string | null {
  if (report.proof?.witnessesChecked === 0 && report.conditions.includes("issuer_honest")) {
    return "No witness was checked.";
  }
  const standing = rivals.filter(castsDoubt);
  if (reasons.length > 0 || !standing.every(isUnanswered)) return "In doubt.";
  return standing.length > 0 ? "Answer the question below first." : null;
}

function fair(report: Drawn, rivals: Rival[]): Trust {
  const conditions = shortConditions(report);
  const reasons = [...reasonsToDistrust(report), ...aboutAttempts(report)];
  const headline = reservation(report, rivals, reasons);
  if (headline) {
    const onlyIf = `It is fair only if ${listed(conditions)}.`;
    const sentences = [...rivalCautions(report, rivals), ...reasons, ...partlyForced(report), onlyIf];
    return { tone: "doubt", headline, sentences };
  }
  const forced = partlyForced(report);
  const then = forced.length > 0 ? "If the conditions hold," : "Then";
  const sentences = [...forced, `${then} ${leftToChance(report)}: ${howFair(report)}.`];
  if (report.conditions.includes("beacon_honest")) sentences.push("This trusts the public number's source.");
  if (report.basis.typed) sentences.push("This relies on what you entered.");
  sentences.push(...lateAnswers(report, rivals));
  if (conditions.length <= MOST_CONDITIONS_IN_A_HEADLINE) {
    return { tone: "fair", headline: `Fair, if ${listed(conditions)}.`, sentences };
  }
  return { tone: "fair", headline: "Fair, if all of this is true:", conditions, sentences };
}

function whyNoNote({ subject, sealed }: Drawn): string {
  if (!wasLeftUnnoted(subject.id)) return "This browser did not note the draw beforehand.";
  const label = sealed ? "Note this announcement" : "Note this draw";
  return `You opened it in time, but did not tap “${label}”, which this page needs to call a draw fair.`;
}

function whyOnlyConsistent(report: Drawn): string {
  const { form, warnings, basis, holding, proof, attempt } = report;
  if (report.tooSoonToNote && !proof) return `${TOO_SOON} It could be one of many.`;
  if (holding && attempt === 1) return whyTicketIsNotFair(report);
  if (proof && attempt === 1) {
    return (
      "The proof agrees with itself, but anyone can make one that does. Enter the issuer's key, the topic and the " +
      "key of every agreed witness under “Details from before the draw”."
    );
  }
  if (form === "history") return CONSISTENT_HISTORY;
  if (warnings.includes("caller_seed")) return "Its maker supplied the randomness, and so could pick the result.";
  if (warnings.includes("held_too_late")) {
    const seen = basis.timeFromNote ? "noted" : "saw";
    return `You ${seen} this draw too late to rule out that its maker already knew the result.`;
  }
  if (attempt > 1) return "Its maker could be showing you the attempt that they liked.";
  if (form === "plain" || basis.note)
    return "The records agree, but their maker could have tried many times and shown you one.";
  if (form === "challenge") {
    return "The records agree, but this browser did not make the phrase. Its maker could have tried many phrases.";
  }
  return `The records agree. ${whyNoNote(report)} It could be one of many.`;
}

function belowFair(report: Drawn, medium: Medium): Trust {
  if (report.assurance === "consistent") {
    const check = latecomerCheck(report, medium);
    if (check.length > 0) {
      const isLate = report.warnings.includes("held_too_late");
      const why = isLate ? whyOnlyConsistent(report) : whyNoNote(report);
      return {
        tone: "neutral",
        headline: "Not shown to be fair here, but you can check the post.",
        sentences: [why, ...check],
      };
    }
    return { tone: "neutral", headline: NOT_SHOWN, sentences: [...aboutAttempts(report), whyOnlyConsistent(report)] };
  }
  if (report.form === "history") {
    return { tone: "neutral", headline: UNPREDICTABLE_HISTORY, sentences: [DRAWN_EARLY, ...aboutAttempts(report)] };
  }
  const unforeseen = decidesSomeParts(report) ? "the other parts" : "it";
  const sentence =
    `If the issuer is honest, whoever asked for this draw could not foresee ${unforeseen}. They could still have ` +
    "made many and shown you one.";
  return { tone: "neutral", headline: NOT_SHOWN, sentences: [...aboutAttempts(report), sentence] };
}

function trustInResult(report: Drawn, rivals: Rival[], medium: Medium): Trust {
  const cautions = rivalCautions(report, rivals);
  if (report.series) return trustInSeries(report, report.series, cautions);
  if (report.deal && report.assurance !== "fair") return trustInDeal(report, cautions);
  const alarm = attemptAlarm(report);
  const [firstDoubt] = report.doubts;
  if (firstDoubt) {
    const attempts = alarm ? [alarm, ...aboutAttempts(report)] : aboutAttempts(report);
    return {
      tone: "doubt",
      headline: doubtHeadline(firstDoubt),
      sentences: [...doubtSentences(report), ...partlyForced(report), ...cautions, ...attempts],
    };
  }
  const trust = report.assurance === "fair" ? fair(report, rivals) : belowFair(report, medium);
  if (report.assurance !== "fair") {
    trust.sentences.unshift(...cautions, ...partlyForced(report));
    if (cautions.length > 0) trust.tone = "doubt";
  }
  if (!alarm) return trust;
  const description = report.withheld?.length === 1 && report.withheld[0]?.description;
  const quotes = description ? [{ label: "Its maker calls it:", text: description }] : [];
  const level = trust.tone === "fair" ? [] : [trust.headline];
  return { tone: "doubt", headline: alarm, quotes, sentences: [...level, ...trust.sentences] };
}

function aboutWitnesses({ proof, conditions }: Drawn): string[] {
  if (!proof) return [];
  const { cosigners, witnessesChecked } = proof;
  const count = `Cosigners checked: ${witnessesChecked} of the ${cosigners} that the proof names.`;
  if (!conditions.includes("witnesses_settled")) return [count];
  return [count, "Give every agreed witness: with one left out, a proof shows nothing."];
}

export function trustIn(report: Drawn, rivals: Rival[], medium: Medium): Trust {
  const trust = trustInResult(report, rivals, medium);
  const leadsWithWitnesses = report.proof?.witnessesChecked === 0 && trust.headline === NOT_SHOWN;
  const headline = leadsWithWitnesses ? "Not shown to be fair: no witness was checked." : trust.headline;
  return { ...trust, headline, sentences: [...trust.sentences, ...aboutWitnesses(report)] };
}

const ASK_AGAIN = "Ask for the result of this same draw with exactly your phrase. Only that one counts.";

export function distrustIn({ cause, phrases, difference }: Failed): Trust {
  const isSlip = cause === "near_phrase";
  const quotes = phrases
    ? [
        { label: "Your phrase:", text: phrases.mine, exact: true, against: isSlip ? phrases.used : undefined },
        { label: "The draw used:", text: phrases.used, exact: true, against: isSlip ? phrases.mine : undefined },
      ]
    : [];
  const bad = (headline: string, ...sentences: string[]): Trust => ({ tone: "bad", headline, sentences });
  switch (cause) {
    case "records":
      return bad(
        "Do not rely on this result.",
        "Its records do not agree with each other. A slip in copying looks the same as tampering, so ask for the " +
          "original before you conclude anything.",
      );
    case "unknown_chain":
      return bad(
        "Do not rely on this draw.",
        "It takes its randomness from a source that this page does not know. Whoever runs that source could pick " +
          "the result.",
      );
    case "borrowed_phrase":
      return bad(
        "Your phrase was used for a different draw.",
        "This is not the draw that you made the phrase for. Someone who already knew your phrase could pick this " +
          "result. Ask for the result of the draw that you noted.",
      );
    case "other_phrase":
      return {
        ...bad(
          "This draw did not use your phrase.",
          "Whoever chose the phrase that it used could pick the result.",
          ASK_AGAIN,
        ),
        quotes,
      };
    case "no_proof":
      return bad(
        "Not shown to be fair: this is not a proof.",
        "You named witnesses, and only a proof shows what they saw. Ask the draw's maker for the proof.",
      );
    case "not_witnessed":
      return bad(
        "Your witnesses are not shown to have seen this draw in time.",
        "Without that, its maker could have picked the result. See that you entered the agreed keys.",
      );
    case "not_first":
      return bad(
        "This is not the first witnessed draw under its topic.",
        "Only the first on the issuer's list counts. Any other could have been picked for its result.",
      );
    case "unexpected":
      return bad("This is not the draw that you expected.", "Its records agree with each other, but not with yours.");
    case "near_phrase":
      return {
        tone: "doubt",
        headline: "Not shown to be fair: the phrase is not quite yours.",
        quotes,
        sentences: [
          `It differs from yours only in ${difference}.`,
          "That is often a slip. But any change gives another result, so it could also be a way to pick one.",
          ASK_AGAIN,
        ],
      };
  }
}
