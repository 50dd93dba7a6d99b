// The form: its values, what it has read so far, and the questions and refusals that stand beside its fields.
import { button, byId, type Child, el, p, show, untrusted } from "../dom.ts";
import { saveDraft, savedDraft } from "./draft.ts";
import { textOf } from "./file.ts";
import { readList } from "./list.ts";
import { listView } from "./list-view.ts";
import type { Form } from "./plan.ts";
import { AddressStop, Answers, type Field, Stop, TooNearStop } from "./questions.ts";

const SEALED_GIVEAWAY = "recipes/giveaway.html";
/** How long the list must stand still before it is read, so that typing is not interrupted. */
const PAUSE = 400;

const draft = savedDraft();
export const answers = new Answers(draft.answers);

const form = byId<HTMLFormElement>("form");
const list = byId<HTMLTextAreaElement>("list");
const chooser = byId<HTMLInputElement>("file");
let timer: ReturnType<typeof setTimeout> | undefined;

export const formValues = (): Form => Object.fromEntries(new FormData(form)) as Form;

/** Shows the fields that the choices call for, and keeps the draft. */
function formChanged(): void {
  const values = formValues();
  byId("for-winners").hidden = values.kind !== "winners";
  byId("for-chances").hidden = values.kind !== "winners";
  byId("for-teams").hidden = values.kind !== "teams";
  byId("for-at").hidden = values.when !== "at";
  saveDraft({ form: values, answers: answers.saved });
}

function restoreDraft(): void {
  for (const [name, value] of Object.entries(draft.form)) {
    const field = form.elements.namedItem(name) as HTMLInputElement | null;
    if (field?.type === "checkbox") field.checked = true;
    else if (field) field.value = value;
  }
}

function sealedAdvice(field: Field): Child {
  if (field !== "list") return p("Take the address out.");
  const link = el("a", { href: SEALED_GIVEAWAY, target: "_blank" }, "sealed giveaway");
  return p("Use names or handles here. To draw from addresses and keep them private, run a ", link, ".");
}

function soonButton(resume: () => void): HTMLElement {
  const choose = () => {
    byId<HTMLSelectElement>("when").value = "soon";
    formChanged();
    resume();
  };
  return button("Draw as soon as possible", choose, "wide");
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
      formChanged();
      resume();
    };
    return el("button", { type: "button", className: "wide", onclick: choose }, untrusted(option));
  });
  const box = el(
    "div",
    { id: "stop", className: `card box ${options.length > 0 ? "neutral" : "doubt"}`, tabIndex: -1 },
    p(untrusted(stop.message)),
    stop instanceof AddressStop && sealedAdvice(stop.field),
    stop instanceof TooNearStop && soonButton(resume),
    ...options,
  );
  box.setAttribute("role", "alert");
  if (stop.field === "list") byId("reading").after(box);
  else byId(stop.field).closest(".field")?.append(box);
  return box;
}

/** The control that was used is gone by then, so the next question or the list takes the focus. */
function readAgain(): void {
  showReading();
  (document.getElementById("stop") ?? byId("reading")).focus();
}

function offerBox(offer: string): HTMLElement {
  const box = el("input", { type: "checkbox", checked: answers.wants(offer) });
  box.onchange = () => {
    answers.setWanted(offer, box.checked);
    formChanged();
    readAgain();
  };
  return el("label", "tick", box, untrusted(offer));
}

function askAgain(): void {
  answers.clear();
  formChanged();
  readAgain();
}

/** Shows the list as it is read, or asks the next question about it. */
export function showReading(): void {
  clearTimeout(timer);
  clearStop();
  show(byId("reading"));
  answers.offers.clear();
  try {
    if (list.value.trim() !== "") show(byId("reading"), ...listView(readList(formValues(), answers)));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    showStop(error, readAgain);
  }
  // While a question is open, only the offers that led to it are shown.
  const isAsking = document.getElementById("stop") !== null;
  const offers = [...answers.offers].filter((offer) => !isAsking || answers.wants(offer));
  const canAskAgain = answers.saved.length > 0 && list.value.trim() !== "";
  show(byId("offers"), ...offers.map(offerBox), canAskAgain && button("Ask me again", askAgain, "link"));
}

async function readFile(file: Blob): Promise<void> {
  try {
    list.value = await textOf(file, answers);
    answers.clear();
    formChanged();
    readAgain();
  } catch (error) {
    const stop = error instanceof Stop ? error : new Stop("list", "That file could not be opened.");
    showStop(stop, () => void readFile(file)).focus();
  }
}

function emptyList(): void {
  list.value = "";
  answers.clear();
  formChanged();
  showReading();
}

export function listen(submit: () => void): void {
  list.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(showReading, PAUSE);
  };
  byId("kind").onchange = showReading;
  byId("choose").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    chooser.value = "";
    if (!file) return;
    emptyList();
    void readFile(file);
  };
  byId("clear").onclick = () => {
    if (!confirm("Clear the list and all the settings?")) return;
    form.reset();
    emptyList();
    form.focus();
  };
  form.oninput = formChanged;
  form.onchange = formChanged;
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  restoreDraft();
  formChanged();
  showReading();
}
