// The page's words for each code, for a reader who has never heard of a seed or a beacon.
import type { AnyCheckName, AnyCondition, AnyWarning, Drawn, Problem, Waiting } from "./protocol.ts";

export const CONDITIONS: Record<AnyCondition, string> = {
  phrase_after_id:
    "The phrase was yours, it was chosen after you were given this draw and no other, and the draw's maker could " +
    "not guess it.",
  id_held_early: "You saw this draw, and no other for the same thing, by the time that was noted or that you gave.",
  topic_settled: "This one issuer and this one topic were settled, and known to you, before the draw was set up.",
  issuer_honest:
    "The issuer, which is the service that signs the draws, follows the rules. Whoever asked for the draw cannot " +
    "get at its key or its records.",
  list_agreed:
    "The list and the settings are the agreed ones, and what each entry or number stands for was settled before the " +
    "draw was set up.",
  only_draw: "No other draw for the same thing was agreed or started. One that was dropped or restarted counts.",
  beacon_honest:
    "The organisations that run the beacon, a public source of random numbers, did not let this number out early.",
  chain_trusted: "You got the beacon's details from a source that the draw's maker does not control.",
  id_from_announcement:
    "You opened the announcement that you noted from the public post that every entrant saw, and not from a private " +
    "message.",
  ticket_held_early: "You held this ticket, and no other for this draw, by the time that was noted.",
  entry_unique:
    "The entry stands for you alone, as your own address does. Two people called Ann could be sent one ticket.",
  witnesses_settled:
    "This one issuer, this one topic and exactly these witnesses, with none left out, were agreed before the draw " +
    "was set up. If its maker shows no proof, treat the draw as void.",
  witness_honest: "At least one of these witnesses is honest, and has a right clock.",
};

export const SEALING = "Sealing hides who entered, but not how many or their chances.";
export const OTHERS_UNSEEN = "It cannot show that the other entries are real people.";

export const TOO_SOON =
  "This draw was set up less than a minute before its public number, which is too soon for anyone to note it.";
export const TOO_SOON_STEPS = ["Next time, ask for a draw that is announced at least a few minutes before its result."];

export const DEVICE_CLOCK =
  "Your device's clock was not slow when you noted the draw. The beacon can show that a clock is slow, but never " +
  "that it is right.";

/** Warnings about the list, which show beside it. The line on trust and the advice speak of the others. */
export const LIST_WARNINGS: Partial<Record<AnyWarning, string>> = {
  unequal_weights: "Chances are unequal.",
  duplicate_entries: "Some entries are listed more than once.",
  similar_entries: "Some entries look alike.",
};

/** A trial lists an arm more than once on purpose. */
export const TRIAL_WARNINGS: typeof LIST_WARNINGS = {
  ...LIST_WARNINGS,
  duplicate_entries: "Repeats set the arms' ratio.",
};

export const CHECKS: Record<AnyCheckName, string> = {
  params_hash_matches: "The list and the settings are the ones that the draw was set up with",
  commitment_attestation_valid: "The set-up's time stamp matches it (anyone can write any time)",
  signature_valid: "The set-up is signed with the key that it names (anyone can make a key)",
  records_linked: "The records belong together, and match the draw's id",
  seed_produces_commitment_hash: "The number that drives the draw is the one that it was set up with",
  reveal_attestation_valid: "The result's time stamp matches it",
  commitment_precedes_reveal: "The result is not dated before the set-up",
  beacon_anchor_valid: "The beacon's number is due after the set-up's date, and any value given for it is genuine",
  outcome_reproducible: "Running the draw again gives the same result",
  expectations_met: "It matches your note, or what you entered",
  records_valid: "Each draw in it passes its own checks",
  one_issuer: "Every attempt is signed with one key",
  one_topic: "Every attempt has the same topic",
  sequence_rises: "The attempts are in order",
  attempts_complete: "The attempts are numbered from 1, with no gap",
  draw_is_sealed: "The draw is over a sealed list",
  path_holds: "This entry has this number in the sealed list",
  kind_is_beacon: "A public random number decides the draw",
  origin_matches: "The list of draws names this draw's issuer",
  checkpoint_signed: "The issuer signed that list",
  leaves_give_root: "The list is the one that was signed, and all of it",
  first_under_topic: "This draw is the first on the list with its topic",
  cosigned_in_time: "Each witness that you named signed the list, dated at least a minute before the result existed",
};

const ASK_FOR_A_LINK_FIRST =
  "Next time, ask for a link before the draw is made. Open it, and tap the button to note the draw. This page can " +
  "then check the result against your note.";

/** What a reader can do about a result that is not shown to be fair. */
export const NEXT_STEPS: Record<Drawn["form"], string[]> = {
  plain: [ASK_FOR_A_LINK_FIRST],
  challenge: [
    "If you made the phrase on this page, check the result in the browser where you made it. A chat app may have a " +
      "browser of its own.",
    "If you chose the phrase yourself, enter it under “Details from before the draw”, with the id that you were given.",
    "If someone else chose it, only they can check this draw. Ask them.",
  ],
  beacon: [
    "If you noted this draw in another browser, such as a chat app's, check it there. Safari may have deleted a " +
      "note that is over a week old.",
    "If the draw was posted beforehand, open it from that post, and see that the result is the same and that it was " +
      "the only such post.",
    ASK_FOR_A_LINK_FIRST,
  ],
  history: [
    "If you were given the issuer's key before these draws, and trust the issuer, enter it under “Details from " +
      "before the draw”.",
    "See that the last attempt is the last that you know of, and that each time and description fits its use.",
  ],
};

export const TICKET_STEPS = [
  "If you made both notes in one other browser, such as a mail app's, paste your ticket's link into this page there.",
  "If you made one note in each of two browsers, or a note was lost, nothing can join or restore them now. Open the " +
    "link in the public post instead: it says what you can still check. See that its winning numbers are these.",
  "Next time, copy both links into your usual browser, and note them there at least a minute before the draw.",
];

export const PROOF_STEPS = [
  "Enter the issuer's key, the topic and the key of every agreed witness under “Details from before the draw”. " +
    "Take them from what was agreed or published before the draw, and never from the proof or from whoever sent it.",
];

const SAYS_NOTHING = "That says nothing about the draw.";

export const PROBLEMS: Record<Problem, { headline: string; advice: string }> = {
  nothing_found: {
    headline: "There is no draw in that.",
    advice: "Look for a link or a long word that holds “entropy1”, or for a block of text in { curly brackets }.",
  },
  ambiguous: {
    headline: "That holds more than one thing to check.",
    advice: "Paste only the link, code or receipt that you mean. For a result, that is usually the last one.",
  },
  damaged_code: {
    headline: "This link or code is incomplete.",
    advice: `It was cut short, or changed in copying. ${SAYS_NOTHING} Ask for it again.`,
  },
  damaged_text: {
    headline: "This receipt is incomplete.",
    advice: `It was cut short, or changed in copying. ${SAYS_NOTHING} Copy all of it again, or ask for a link.`,
  },
  encoding: {
    headline: "Some letters in this file were lost when it was saved.",
    advice: `${SAYS_NOTHING} Ask for the original file, or for a link.`,
  },
  unreadable: { headline: "This could not be read.", advice: `${SAYS_NOTHING} Ask for it again.` },
  invalid_json: { headline: "This could not be read.", advice: `${SAYS_NOTHING} Ask for it again.` },
  unsupported: {
    headline: "This needs a newer copy of this page.",
    advice: `It was made by a later version of Entropy. ${SAYS_NOTHING}`,
  },
  limit_exceeded: { headline: "This is too large to check.", advice: `${SAYS_NOTHING} Ask for the receipt as a file.` },
  invalid_argument: {
    headline: "Something that you entered cannot be used.",
    advice: "Correct it or clear it, and then check again.",
  },
  crash: {
    headline: "This page could not finish checking.",
    advice: `${SAYS_NOTHING} Try again, or use a device with more memory.`,
  },
};

const LONGEST_TOPIC = 40;

/** A topic has only small letters, digits and four marks, so it can stand in a sentence of the page. */
export function topicOf({ topic }: Drawn | Waiting): string {
  const name = topic ?? "";
  return `“${name.length > LONGEST_TOPIC ? `${name.slice(0, LONGEST_TOPIC)}…` : name}”`;
}
