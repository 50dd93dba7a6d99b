// Handing text and files to the reader.
import { button, el, show, statusLine } from "./dom.ts";

/**
 * A button that copies text. If the browser refuses, it selects `source`, which shows that text. With no source, it puts
 * the text in a box of its own.
 */
export function copyButton(
  label: string,
  text: string | Promise<string>,
  source: HTMLElement | null,
  className = "",
): HTMLElement {
  const status = statusLine();
  async function copy(): Promise<void> {
    const value = await text;
    try {
      await navigator.clipboard.writeText(value);
      show(status, "Copied.");
    } catch {
      source ??= tools.appendChild(el("textarea", { value, rows: 6, readOnly: true, ariaLabel: "The text to copy" }));
      if (source instanceof HTMLTextAreaElement) source.select();
      else getSelection()?.selectAllChildren(source);
      show(status, "It is selected. Copy it from there.");
    }
  }
  const tools = el("div", "tools", button(label, copy, className), status);
  return tools;
}

/** Text in a labelled box, with a button that copies it. */
export function copyBox(id: string, name: string, value: string, rows: number, className = ""): HTMLElement[] {
  const box = el("textarea", { id, value, rows, readOnly: true, className: "to-copy" });
  const label = el("label", { htmlFor: id }, `The ${name}`);
  return [label, box, copyButton(`Copy the ${name}`, value, box, className)];
}

export function saveFile(name: string, content: Blob): void {
  el("a", { href: URL.createObjectURL(content), download: name }).click();
}
