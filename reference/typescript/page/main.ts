// The page's entry point. Each input gets a `Visit`, whose screens are shown through the `Stage` defined here.
import { byId, show } from "./dom.ts";
import { hideForm, onAnswers, pointAt, showForm } from "./form.ts";
import type { Medium } from "./protocol.ts";
import { offerWhatIsCutOff } from "./screens/cut-off.ts";
import { showNotes } from "./screens/notes-list.ts";
import { emptyBox, listen } from "./sources.ts";
import { setState } from "./state.ts";
import { FRAMED } from "./storage.ts";
import { UNNOTED } from "./unnoted.ts";
import { type Stage, Visit } from "./visit.ts";

const reportArea = byId("report");
const uncheckedArea = byId("unchecked");
let visit: Visit | null = null;

function refreshNotes(): void {
  showNotes(examineAgain);
}

function examineAgain(): void {
  refreshNotes();
  void visit?.examine();
}

const stage: Stage = {
  busy() {
    show(reportArea);
    setState("busy");
  },

  showUnchecked: (screen) => show(uncheckedArea, ...screen),

  present(report, screen, entered) {
    show(uncheckedArea);
    show(reportArea, ...screen);
    setState("shown");
    for (const card of reportArea.querySelectorAll<HTMLElement>(".draw")) offerWhatIsCutOff(card);
    if (entered) emptyBox();
    const takesAnswers = report.type === "refusal" || report.basis.takesAnswers;
    if (entered && takesAnswers && !FRAMED) showForm(entered);
    reportArea.focus({ preventScroll: true });
    window.scrollTo(0, 0);
    if (report.type === "refusal" && report.problem === "invalid_argument") pointAt(report.parameter);
  },

  notesChanged: refreshNotes,
};

function clear(): void {
  visit?.close();
  visit = null;
  show(reportArea);
  show(uncheckedArea);
  hideForm();
  setState("empty");
}

function open(source: Blob | string, medium: Medium): void {
  clear();
  visit = new Visit(stage, medium);
  void visit.open(source);
}

byId("stop").onclick = clear;
byId("framed").hidden = !FRAMED;
byId("notes").hidden = FRAMED;
// A note made in another tab may be a rival of the draw in this one.
window.onstorage = ({ key }) => {
  if (key !== UNNOTED) examineAgain();
};
onAnswers((entered) => visit?.examine(entered));
refreshNotes();
listen({ open, clear });
