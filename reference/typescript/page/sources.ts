// The ways to hand the page something to check: a link, a paste, a file, a drop and a sample.
import { button, byId, show } from "./dom.ts";
import type { Medium } from "./protocol.ts";

export type Handlers = {
  open(source: Blob | string, medium: Medium): void;
  /** What is on the screen no longer belongs to what is in the box or the address bar. */
  clear(): void;
};

/** A browser is slow to lay out more than this in a text box. */
const LONGEST_IN_BOX = 100_000;

const box = byId<HTMLTextAreaElement>("paste");
const check = byId<HTMLButtonElement>("check");
const chooser = byId<HTMLInputElement>("file");

function fillBox(text: string): void {
  box.value = text;
  check.disabled = text.trim() === "";
}

export const emptyBox = (): void => fillBox("");

/** The code that starts the fragment. All else in a link is ignored, but an encoded space may have got into the code. */
function codeOfLink(): string {
  const fragment = location.hash.slice(1).replace(/%(20|09|0a|0d)/gi, " ");
  const [code = ""] = fragment.split(/[^a-z0-9 ]/i, 1);
  return code;
}

/** The address bar must not go on naming a draw that is no longer shown. */
function dropLink(): void {
  if (location.hash !== "") history.pushState(null, "", location.href.slice(0, location.href.indexOf("#")));
}

export function listen({ open, clear }: Handlers): void {
  const openLink = () => {
    emptyBox();
    if (location.hash === "") clear();
    else open(codeOfLink(), "link");
  };
  const openGiven = (source: Blob | string) => {
    dropLink();
    fillBox(typeof source === "string" && source.length <= LONGEST_IN_BOX ? source : "");
    open(source, typeof source === "string" ? "text" : "file");
  };

  window.onhashchange = openLink;
  check.onclick = () => openGiven(box.value);
  box.oninput = () => {
    check.disabled = box.value.trim() === "";
    dropLink();
    clear();
  };
  box.onpaste = (event) => {
    const pasted = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
    if (!pasted) return;
    event.preventDefault();
    openGiven(pasted);
  };
  byId("choose").onclick = () => chooser.click();
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) openGiven(file);
    chooser.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    // A drop never fills the form: what it holds must be the reader's own.
    event.preventDefault();
    const dropped = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text");
    if (dropped) openGiven(dropped);
  };
  show(byId("samples"), ...SAMPLES.map(({ title, text }) => button(title, () => openGiven(text))));
  openLink();
}
