// The form: its values, what it has read so far, and the questions and refusals that stand beside its fields.
import { button, byId, type Child, el, p, show, untrusted } from "../dom.ts";
import { textOf } from "./file.ts";
import { readList } from "./list.ts";
import type { Form } from "./plan.ts";
import { AddressStop, Answers, type Field, Stop } from "./questions.ts";
import { listSummary } from "./review-screen.ts";

const SEALED_GIVEAWAY = "recipes/giveaway.html";
/** How long the list must stand still before it is read, so that typing is not interrupted. */
const PAUSE = 400;

export const answers = new Answers();

const form = byId<HTMLFormElement>("form");
const list = byId<HTMLTextAreaElement>("list");
const chooser = byId<HTMLInputElement>("file");
let timer: ReturnType<typeof setTimeout> | undefined;

export const formValues = (): Form => Object.fromEntries(new FormData(form)) as Form;

function sealedAdvice(field: Field): Child {
  if (field !== "list") return p("Take the address out.");
  const link = el("a", { href: SEALED_GIVEAWAY, target: "_blank" }, "sealed giveaway");
  return p("Use names or handles here. To draw from addresses and keep them private, run a ", link, ".");
}

function clearStop(): void {
  document.getElementById("stop")?.remove();
}

/** Shows a question or a refusal under its field. `resume` runs once a question is answered. */
export function showStop(stop: Stop, resume: () => void): HTMLElement {
  clearStop();
  const options = stop.options.map((option, position) => {
    const choose = () => {
      answers.give(stop, position);
      resume();
    };
    return el("button", { type: "button", className: "wide", onclick: choose }, untrusted(option));
  });
  const box = el(
    "div",
    { id: "stop", className: `card box ${options.length > 0 ? "neutral" : "doubt"}`, tabIndex: -1 },
    p(untrusted(stop.message)),
    stop instanceof AddressStop && sealedAdvice(stop.field),
    ...options,
  );
  box.setAttribute("role", "alert");
  byId(stop.field).closest(".field")?.append(box);
  return box;
}

function askAgain(): void {
  answers.clear();
  showReading();
}

/** Says what the list holds, or asks the next question about it. */
export function showReading(): void {
  clearTimeout(timer);
  clearStop();
  show(byId("reading"));
  show(byId("ask-again"), !answers.isEmpty && button("Ask me again", askAgain));
  if (list.value.trim() === "") return;
  try {
    show(byId("reading"), ...listSummary(readList(formValues(), answers)));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    showStop(error, () => {
      showReading();
      (document.getElementById("stop") ?? byId("reading")).focus();
    });
  }
}

async function readFile(file: File): Promise<void> {
  answers.clear();
  list.value = "";
  showReading();
  try {
    list.value = await textOf(file);
    showReading();
  } catch (error) {
    showStop(error instanceof Stop ? error : new Stop("list", "That file could not be opened."), showReading);
  }
}

function showChosenFields(): void {
  const { kind, when } = formValues();
  byId("for-winners").hidden = kind !== "winners";
  byId("for-teams").hidden = kind !== "teams";
  byId("for-at").hidden = when !== "at";
}

export function listen(submit: () => void): void {
  list.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(showReading, PAUSE);
  };
  byId("choose").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) void readFile(file).then(() => Object.assign(chooser, { value: "" }));
  };
  form.onchange = showChosenFields;
  byId("kind").onchange = showReading;
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  showChosenFields();
}
