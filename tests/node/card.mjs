// A chat app, as far as a card can tell: Chromium, the official AppBridge, and a real server at the given URL.
// AppBridge passes on everything, so a profile takes away what a real host does not give:
//   toolResult, callResult   the members of a result that reach the card, if not all
//   messages                 "taken", "unsupported", "refused", "dropped" or "unanswered"
//   context, storage         false in a host that has none
//   theme, width             how the card is shown
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { readCard, serveCommands, startBrowser, until } from "./driver.mjs";

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"; // a host's default
const require = createRequire(new URL("../../reference/typescript/package.json", import.meta.url));
const axe = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

async function request(method, params) {
  const headers = { "Content-Type": "application/json", Accept: "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  return (await (await fetch(`${process.argv[2]}/mcp`, { method: "POST", headers, body })).json()).result;
}

/** Runs in the card's frame, before the card. Its timers fire only when a test says so, however slow the machine is. */
function holdTimers() {
  const timers = [];
  window.realSetTimeout = setTimeout;
  window.setTimeout = (callback, _delay, ...args) => timers.push(() => callback(...args));
  window.fireTimers = () => timers.splice(0).forEach((fire) => fire());
}

/** Runs in the chat's page, and defines `chat` there. */
function defineChat(html) {
  const keep = (result, names) => (names ? Object.fromEntries(names.map((name) => [name, result[name]])) : result);
  const never = () => new Promise(() => {});

  async function callTool(params) {
    chat.heard.calls.push(params.arguments);
    const fault = chat.nextFault;
    chat.nextFault = null;
    if (fault === "fails") throw new Error("The connection is closed");
    if (fault === "is delayed") await new Promise((resolve) => (chat.release = resolve));
    const result = await window.callServer(params);
    if (fault === "loses its reply") await new Promise((resolve) => (chat.release = resolve));
    return keep(result, chat.profile.callResult);
  }

  async function takeMessage({ content }) {
    const { messages } = chat.profile;
    if (messages === "unanswered") await never();
    if (messages === "taken") chat.heard.messages.push(content[0].text);
    return { isError: messages === "refused" };
  }

  async function takeContext({ content }) {
    chat.heard.context.push(content[0].text);
    return {};
  }

  window.chat = {
    cards: [],

    reset(profile) {
      for (const { bridge } of chat.cards) bridge.close();
      localStorage.clear();
      const defaults = { messages: "taken", context: true, storage: true, theme: "light", width: 235 };
      const heard = { calls: [], messages: [], context: [] };
      Object.assign(chat, { profile: { ...defaults, ...profile }, heard, cards: [], nextFault: null, release: null });
      document.documentElement.style.colorScheme = chat.profile.theme;
      document.body.style = `width: ${chat.profile.width + 2}px; margin: 0; padding: 12px; font: 15px/1.4 system-ui`;
      document.body.replaceChildren();
    },

    say(text) {
      const bubble = document.body.appendChild(document.createElement("p"));
      bubble.textContent = text;
      bubble.style = "margin: 0 0 12px 40px; padding: 8px 12px; border-radius: 14px; background: #8883";
    },

    /** Builds a card, in the place of any that has the same number. */
    async mount(number, result = chat.cards[number].result) {
      const { messages, context, storage, theme, toolResult } = chat.profile;
      const frame = document.createElement("iframe");
      frame.sandbox = storage ? "allow-scripts allow-same-origin" : "allow-scripts";
      frame.style = "display: block; width: calc(100% - 2px); border: 1px solid #8886; border-radius: 14px";
      const old = chat.cards[number];
      await old?.bridge.close();
      if (old) old.frame.replaceWith(frame);
      else document.body.append(frame);
      chat.release = null;

      const capabilities = { serverTools: {} };
      if (messages !== "unsupported") capabilities.message = { text: {} };
      if (context) capabilities.updateModelContext = { text: {} };
      const bridge = new apps.AppBridge(null, { name: "chat", version: "1" }, capabilities, { hostContext: { theme } });
      chat.cards[number] = { frame, bridge, result };
      bridge.oncalltool = callTool;
      if (capabilities.message) bridge.onmessage = takeMessage;
      if (context) bridge.onupdatemodelcontext = takeContext;
      bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
      const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
      await bridge.connect(new apps.PostMessageTransport(frame.contentWindow, frame.contentWindow));
      frame.srcdoc = html;
      await initialized;
      await bridge.sendToolInput({ arguments: {} });
      if (result) await bridge.sendToolResult(keep(result, toolResult));
      else await bridge.sendToolCancelled({});
    },

    /** Messages arrive in order, so after two round trips the card has acted on the answer to its last request. */
    async flush(number) {
      await chat.cards[number].bridge.request({ method: "ping" });
      await chat.cards[number].bridge.request({ method: "ping" });
    },
  };
}

const starting = startBrowser();
const { tools } = await request("tools/list");
const { resourceUri } = tools.find(({ name }) => name === "ask_to_draw")._meta.ui;
const [{ text: card }] = (await request("resources/read", { uri: resourceUri })).contents;
const preamble = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${holdTimers})()</script>`;
const [{ text: appBridge }] = require("esbuild").buildSync({
  stdin: { contents: 'export * from "@modelcontextprotocol/ext-apps/app-bridge"', resolveDir: import.meta.dirname },
  bundle: true,
  write: false,
  globalName: "apps",
}).outputFiles;

// A page has storage only if it has an origin.
const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<!doctype html>"));
await once(site.listen(0, "127.0.0.1"), "listening");
const browser = await starting;
const page = await browser.newPage();
await page.setViewport({ width: 420, height: 2000, deviceScaleFactor: process.env.CARD_PICTURES ? 2 : 1 });
await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
await page.goto(`http://127.0.0.1:${site.address().port}/`);
await page.exposeFunction("callServer", (params) => request("tools/call", params));
await page.addScriptTag({ content: appBridge });
await page.evaluate(defineChat, card.replace("<head>", `<head>${preamble}`));

async function frameOf(number) {
  return (await page.evaluateHandle((number) => chat.cards[number].frame, number)).contentFrame();
}

/** Waits until the card is at rest, or the host is holding its call, and returns what the person and the host have. */
async function look(number) {
  const frame = await frameOf(number);
  const isAtRest = () => frame.evaluate(() => document.querySelector("main").ariaBusy === "false");
  const isHeld = () => page.evaluate(() => Boolean(chat.release));
  await until("the card to come to rest", async () => (await isAtRest()) || isHeld());
  await page.evaluate((number) => chat.flush(number), number);
  return { number, ...(await frame.evaluate(readCard)), ...(await page.evaluate(() => chat.heard)) };
}

/** Runs in a card's frame, and returns its pieces of text in reading order, with the size of each. */
function measureText() {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const pieces = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    pieces.push([data, parseFloat(getComputedStyle(parentElement).fontSize)]);
  }
  return pieces;
}

await serveCommands({
  look,
  reset: (profile) => page.evaluate((profile) => chat.reset(profile), profile),
  say: (text) => page.evaluate((text) => chat.say(text), text),
  nextCall: (fault) => page.evaluate((fault) => (chat.nextFault = fault), fault),
  measure: async (number) => (await frameOf(number)).evaluate(measureText),
  evaluate: async (number, script) => (await frameOf(number)).evaluate(script),

  async open(result) {
    const number = await page.evaluate(() => chat.cards.length);
    await page.evaluate((...args) => chat.mount(...args), number, result);
    return look(number);
  },

  async remount(number) {
    await page.evaluate((number) => chat.mount(number), number);
    return look(number);
  },

  async sendResult(number, result) {
    await page.evaluate((number, result) => chat.cards[number].bridge.sendToolResult(result), number, result);
    await page.evaluate((number) => chat.flush(number), number);
    return look(number);
  },

  /** Presses a button with the keyboard, which needs no wait for the frame to reach its height. */
  async tap(number, name) {
    const frame = await frameOf(number);
    const find = (name) => [...document.querySelectorAll("button")].find((each) => each.innerText.includes(name));
    await (await frame.evaluateHandle(find, name)).press("Enter");
    return look(number);
  },

  async release(number) {
    await page.evaluate(() => {
      chat.release();
      chat.release = null;
    });
    return look(number);
  },

  async timeOut(number) {
    await (await frameOf(number)).evaluate(() => fireTimers());
    await page.evaluate(() => (chat.release = null));
    return look(number);
  },

  async paste() {
    const field = await page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
    await field.press("v", { commands: ["Paste"] });
    return field.evaluate(({ value }) => value);
  },

  async accessibilityFaults(number) {
    const frame = await frameOf(number);
    await frame.evaluate(`window.setTimeout = realSetTimeout; ${axe}`);
    // The card is one frame of a page, whose host gives the page its main heading.
    const options = { resultTypes: ["violations"], rules: { "page-has-heading-one": { enabled: false } } };
    return frame.evaluate(async (options) => (await axe.run(options)).violations.map(({ id }) => id), options);
  },

  async picture(path) {
    await page.screenshot(); // Painting a frame lets each card report its height.
    await (await page.$("body")).screenshot({ path });
  },
});
await browser.close();
site.close();
