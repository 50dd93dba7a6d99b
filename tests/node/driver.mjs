// What the drivers of the card's hosts share: reading a card as a person does, and taking commands from a test.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, PATIENCE } from "../../reference/typescript/test/support/browsers.mjs";

const CLOSED_PORT = 1;

export function startBrowser() {
  return launch("chromium", CLOSED_PORT);
}

/** Tries `attempt` until it gives something, and returns that. An error counts as nothing, since frames come and go. */
export async function until(what, attempt) {
  let cause;
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(10)) {
    try {
      const found = await attempt();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}. The last error was: ${cause}`);
}

/** Starts a host that serves a web app at `url`, and opens that. The host's processes end when this one does. */
export async function openHost([program, ...args], url) {
  const host = spawn(program, args, { stdio: ["ignore", process.stderr, process.stderr], detached: true });
  host.unref();
  process.on("exit", () => process.kill(-host.pid, "SIGKILL"));
  const browser = await startBrowser();
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport({ width: 1280, height: 900 });
  await until("the host to listen", () => fetch(url));
  await page.goto(url);
  return page;
}

/** Returns the frame of the card that a real host is showing, if there is one and it is at rest. */
export async function findCard(page) {
  const isCard = () => document.title === "Entropy" && document.querySelector("main").ariaBusy === "false";
  for (const frame of page.frames()) {
    if (frame.url() && (await frame.evaluate(isCard))) return frame;
  }
  return null;
}

/** The commands for the card in a real host. Each returns what the card then shows. */
export function cardCommands(page) {
  const look = () => until("a card", async () => (await findCard(page))?.evaluate(readCard));
  async function tap(name) {
    const frame = await until("a card", () => findCard(page));
    const before = JSON.stringify(await look());
    await frame.locator(`button::-p-text(${name})`).click();
    await until("the card to change", async () => JSON.stringify(await look()) !== before);
    return look();
  }
  return { look, tap };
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
