// What the drivers of the card's hosts share: reading a card as a person does, and taking commands from a test.
import { createInterface } from "node:readline";
import { launch, PATIENCE } from "../../reference/typescript/test/support/browsers.mjs";

const CLOSED_PORT = 1;
export const WAIT = { polling: 50, timeout: PATIENCE };

export function startBrowser() {
  return launch("chromium", CLOSED_PORT);
}

/** Runs in a card's frame. The colour is judged from what is painted behind the verdict, and not from a class. */
export function readCard() {
  function colourOf(verdict) {
    const [red, green, blue] = getComputedStyle(verdict).backgroundColor.match(/\d+/g).map(Number);
    if (red === green && green === blue) return "grey";
    return green > red ? "green" : "amber";
  }
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.innerText);
  const verdict = document.querySelector(".verdict");
  return {
    text: document.body.innerText.replace(/\s+/g, " "),
    colour: verdict && colourOf(verdict),
    result: texts(".value"),
    buttons: texts("button"),
    width: innerWidth,
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
}

/** Each line of input is a JSON list of a command's name and its arguments. Each is answered with one line of JSON. */
export async function serveCommands(commands) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...args] = JSON.parse(line);
    try {
      console.log(JSON.stringify({ value: (await commands[name](...args)) ?? null }));
    } catch (error) {
      console.log(JSON.stringify({ error: error.stack }));
    }
  }
}
