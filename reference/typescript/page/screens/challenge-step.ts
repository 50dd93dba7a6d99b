// The first visit to a challenge draw: one tap notes it, and makes a phrase to send back.
import { copyButton } from "../copy.ts";
import { type Child, el, p } from "../dom.ts";
import { settingsDecide } from "../doubts.ts";
import { hasSeenResult } from "../notes.ts";
import { newPhrase } from "../phrase.ts";
import { noteButton, type Step } from "./step.ts";

function sendPhrase(phrase: string): Child[] {
  const digits = el("p", { id: "phrase" }, phrase);
  return [
    el("h2", {}, "Noted. Send this phrase to the draw's maker."),
    digits,
    copyButton("Copy the phrase", phrase, digits, "primary"),
    p("Then open the link that they send back, in this same browser."),
  ];
}

export const challengeStep: Step = (report, actions) => {
  const { subject, basis, doubts } = report;
  if (hasSeenResult(subject.id)) {
    return [
      el("h2", {}, "This draw is finished."),
      p("You have seen its result. To see it again, open the result's link."),
    ];
  }
  if (basis.note?.phrase) return sendPhrase(basis.note.phrase);
  const keep = async () => actions.keep({ ...subject, notedAt: Date.now(), timeChecked: false, phrase: newPhrase() });
  const promise = doubts.length === 0 && !settingsDecide(report) ? ", so that the draw's maker cannot pick it" : "";
  return [
    el("h2", {}, "This draw needs a phrase from you."),
    p(`The phrase helps to decide the result${promise}. First see that the draw is right.`),
    noteButton("Note this draw and make my phrase", keep),
  ];
};
