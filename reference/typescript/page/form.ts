// The form for what the reader knew beforehand. Only the reader fills it, and only a press of its button applies it.
import { formatTime } from "../src/times.ts";
import { byId, show } from "./dom.ts";
import type { Entered } from "./protocol.ts";

const PROBLEMS: Record<keyof Entered, string> = {
  commitment_id: "An id is 64 characters long, of the digits 0 to 9 and the letters a to f.",
  held_since: "The time needs a real date and a time of day.",
  challenge: "A phrase has at most 1,000 characters.",
  issuer: "An issuer's key is 64 characters long, of the digits 0 to 9 and the letters a to f.",
  topic: "A topic has at most 128 characters: small letters, digits, and . _ / or -.",
  witnesses: "Give 1 to 16 witnesses' keys, one to a line. Each is a name, a +, 8 characters, a + and 44 more.",
  draw_spec: "The agreed list and settings cannot be used.",
  beacon_chain: "The beacon's details cannot be used.",
};
const NAMES = Object.keys(PROBLEMS) as (keyof Entered)[];
const DAY = 86_400_000;

const field = (name: keyof Entered) => byId<HTMLInputElement>(name);
const section = byId<HTMLDetailsElement>("knowledge");
const form = byId<HTMLFormElement>("expect");
const status = byId("form-status");

/** In the hour that a clock change repeats, take the later reading: the earlier one could overstate the proof. */
function localTime(wall: string): number {
  const first = new Date(wall);
  const shift = new Date(first.getTime() + DAY).getTimezoneOffset() - first.getTimezoneOffset();
  const second = new Date(first.getTime() + Math.max(shift, 0) * 60_000);
  const repeats = second.getHours() === first.getHours() && second.getMinutes() === first.getMinutes();
  return repeats ? second.getTime() : first.getTime();
}

function heldSince(): string {
  const { value, validity } = field("held_since");
  // A half-filled field has no value. It must be refused, not taken for a blank.
  if (!validity.valid) return "incomplete";
  if (value === "") return "";
  return byId<HTMLSelectElement>("zone").value === "utc" ? `${value}Z` : formatTime(localTime(value));
}

function answers(): Entered {
  const text = (name: keyof Entered) => field(name).value.trim();
  const all: Required<Entered> = {
    commitment_id: text("commitment_id").toLowerCase(),
    held_since: heldSince(),
    // Never trimmed: a phrase matches code point for code point (VER-8).
    challenge: field("challenge").value,
    issuer: text("issuer").toLowerCase(),
    topic: text("topic"),
    witnesses: text("witnesses"),
    draw_spec: text("draw_spec"),
    beacon_chain: text("beacon_chain"),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== ""));
}

function sayIfUnused(applied: Entered): void {
  const differs = JSON.stringify(answers()) !== JSON.stringify(applied);
  show(status, differs && "The verdict above does not use these answers until you press “Check with these”.");
  if (differs) section.open = true;
}

let inUse: Entered = {};

/** Shows the form beside a report that was made with these answers. */
export function showForm(applied: Entered): void {
  inUse = applied;
  section.hidden = false;
  for (const name of NAMES) field(name).removeAttribute("aria-invalid");
  sayIfUnused(applied);
}

/** Hides the form, and keeps what was typed in it. */
export function hideForm(): void {
  section.hidden = true;
}

/** `parameter` is the path of the member that was refused. */
export function pointAt(parameter: string | null): void {
  const name = NAMES.find((candidate) => parameter?.startsWith(candidate));
  if (!name) return;
  show(status, PROBLEMS[name]);
  section.open = true;
  field(name).closest("details")?.setAttribute("open", "");
  field(name).setAttribute("aria-invalid", "true");
  field(name).focus();
}

export function onAnswers(apply: (entered: Entered) => void): void {
  form.oninput = () => sayIfUnused(inUse);
  form.onsubmit = (event) => {
    event.preventDefault();
    apply(answers());
  };
  byId("clear").onclick = () => {
    form.reset();
    apply({});
  };
}
