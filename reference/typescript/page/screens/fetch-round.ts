// Getting the round that finishes a public draw: from the relays, or else pasted by the reader.
import { button, type Child, el, p, show, statusLine } from "../dom.ts";
import type { Round } from "../protocol.ts";
import { readAnswer, roundAddresses } from "../relay.ts";
import { fastClock } from "../times.ts";
import type { Actions } from "./step.ts";

type Finishing = Pick<Actions, "beacon" | "signal" | "finish">;

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 30_000;

const DUE = "The result is due.";
const NOT_FETCHED = "The public number that decides this draw could not be fetched yet. This page keeps trying.";

const BARE_SIGNATURE = /^"?([0-9a-f]{96})"?$/;

function pasteForm(round: Round, { beacon, finish }: Finishing): HTMLElement {
  const box = el("textarea", { id: "round", rows: 2 });
  box.spellcheck = false;
  const status = statusLine();
  async function use(): Promise<void> {
    const text = box.value.trim().toLowerCase();
    const signature = BARE_SIGNATURE.exec(text)?.[1] ?? readAnswer(text)?.signature;
    if (signature && (await beacon.holds(round, signature))) finish(signature);
    else show(status, "That is not the number for this draw. Copy all that the address shows.");
  }
  const [address = ""] = roundAddresses(round.chainHash, round.round);
  return el(
    "div",
    {},
    p("Or open ", el("a", { href: address, target: "_blank" }, "this address"), " on a device that is online."),
    el("p", "hint", el("code", {}, address)),
    el("label", { htmlFor: "round" }, "Paste what it shows"),
    box,
    el("div", "tools", button("Use this number", use)),
    status,
  );
}

export function fetchRound(round: Round, actions: Finishing): Child[] {
  const status = statusLine();
  const heading = el("h2", {}, DUE);
  const form = pasteForm(round, actions);
  form.hidden = true;
  show(status, "Getting the public number that decides this draw.");

  async function keepTrying(): Promise<void> {
    for (let pause = FIRST_PAUSE; !actions.signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      const signature = await actions.beacon.fetchSignature(round);
      if (actions.signal.aborted) return;
      if (signature) return actions.finish(signature);
      const early = fastClock(await actions.beacon.checkClock(round), round.time);
      const words = early ?? NOT_FETCHED;
      if (status.textContent !== words) show(status, words);
      show(heading, early ? "The result does not seem to be out yet." : DUE);
      form.hidden = early !== null;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  void keepTrying();
  return [heading, status, form];
}
