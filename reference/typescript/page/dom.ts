// Building elements. A string only ever becomes a text node.
import { counted } from "../src/english.ts";
import { codeOf, splitAtUnseen } from "./unseen.ts";

export type Child = Node | string | false | null | undefined;

const present = (children: Child[]) => children.filter((child): child is Node | string => Boolean(child));

/** A string in place of the properties is the element's class. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

export const byId = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;
export const show = (parent: HTMLElement, ...children: Child[]): void => parent.replaceChildren(...present(children));
export const p = (...children: Child[]) => el("p", {}, ...children);
export const hint = (...children: Child[]) => el("p", "hint", ...children);
export const bullets = (lines: Child[]) => el("ul", {}, ...lines.map((line) => el("li", {}, line)));

export const button = (label: string, onclick: (event: MouseEvent) => void, className = "") =>
  el("button", { type: "button", className, onclick }, label);

/** A section that opens with one tap. */
export const fold = (id: string, title: string, ...children: Child[]) =>
  el("details", { id }, el("summary", {}, title), ...children);

/** A line that screen readers read out when it changes. */
export function statusLine(className = ""): HTMLElement {
  const line = el("p", className);
  line.setAttribute("role", "status");
  return line;
}

const MOST_CHARACTERS = 1000;

const withCodes = (text: string, showUnseen: boolean): Child[] =>
  splitAtUnseen(text, showUnseen).map((piece, i) => (i % 2 === 1 ? el("span", "mark unseen", codeOf(piece)) : piece));

/** Text in three parts, with every character shown and the middle part highlighted. */
export function highlighted([before, middle, after]: [string, string, string]): HTMLElement {
  const marked = middle !== "" && el("mark", {}, ...withCodes(middle, true));
  return el("bdi", {}, ...withCodes(before, true), marked, ...withCodes(after, true));
}

/** Text from a record, isolated from the text around it. */
export function untrusted(text: string, showUnseen = false): HTMLElement {
  if (text === "") return el("span", "mark", "empty");
  const head = [...text.slice(0, 2 * MOST_CHARACTERS)].slice(0, MOST_CHARACTERS).join("");
  const pieces = withCodes(head, showUnseen);
  const rest = text.length - head.length;
  return el("bdi", {}, ...pieces, rest > 0 && el("span", "mark", `and ${counted(rest, "more character")}`));
}
