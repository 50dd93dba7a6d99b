// The first visit to a challenge draw: one tap notes it, and makes a phrase to send back.
import { button, type Child, el, p, show, statusLine } from "../dom.ts";
import { newPhrase } from "../phrase.ts";
import { noteButton, type Step } from "./step.ts";

function sendPhrase(phrase: string): Child[] {
  const digits = el("p", { id: "phrase" }, phrase);
  const status = statusLine();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(phrase);
      show(status, "Copied.");
    } catch {
      getSelection()?.selectAllChildren(digits);
      show(status, "The phrase is selected. Copy it from there.");
    }
  }
  return [
    el("h2", {}, "Noted. Send this phrase to the draw's maker."),
    digits,
    el("div", "tools", button("Copy the phrase", copy, "primary"), status),
    p("Then open the link that they send back, in this same browser."),
  ];
}

export const challengeStep: Step = ({ subject, basis, doubts }, actions) => {
  if (basis.note?.phrase) return sendPhrase(basis.note.phrase);
  const keep = async () => actions.keep({ ...subject, notedAt: Date.now(), timeChecked: false, phrase: newPhrase() });
  const promise = doubts.length === 0 ? ", so that the draw's maker cannot pick it" : "";
  return [
    el("h2", {}, "This draw needs a phrase from you."),
    p(`The phrase helps to decide the result${promise}. First see that the draw is right.`),
    noteButton("Note this draw and make my phrase", keep),
  ];
};
