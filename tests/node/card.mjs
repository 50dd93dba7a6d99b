// A chat app, as far as a card can tell: Chromium, the official AppBridge, and a real server at the given URL.
// Each line of input is a command, and is answered with what that card then shows.
//   {"open": RESULT, "theme": "dark"}     {"card": 0, "tap": "Draw"}     {"card": 0, "until": "TEXT"}
// Any of them may also have "picture": PATH, and "chat": [what the person said, what the agent said].
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { launch } from "../../reference/typescript/test/support/browsers.mjs";

const CLOSED_PORT = 1;
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"; // a host's default
const pages = createRequire(new URL("../../reference/typescript/package.json", import.meta.url));
const axe = readFileSync(pages.resolve("axe-core/axe.min.js"), "utf8");

async function request(method, params) {
  const headers = { "Content-Type": "application/json", Accept: "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  return (await (await fetch(`${process.argv[2]}/mcp`, { method: "POST", headers, body })).json()).result;
}

const { tools } = await request("tools/list");
const uri = tools.find(({ name }) => name === "commitment")._meta.ui.resourceUri;
const html = (await request("resources/read", { uri })).contents[0].text;
const bridge = pages("esbuild").buildSync({
  stdin: { contents: 'export * from "@modelcontextprotocol/ext-apps/app-bridge"', resolveDir: import.meta.dirname },
  bundle: true,
  write: false,
  globalName: "apps",
}).outputFiles[0].text;

/** Runs in the chat's page. */
async function host(html, result, theme, [said, answered] = []) {
  const line = (text, style) => text && document.body.append(Object.assign(document.createElement("p"), { textContent: text, style }));
  document.documentElement.style.colorScheme = theme;
  document.body.style = "margin: 12px; font: 16px/1.4 system-ui, sans-serif";
  line(said, "margin: 0 0 12px 40px; padding: 8px 12px; border-radius: 14px; background: #8883");
  line(answered, "margin: 0 0 10px");
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: calc(100% - 2px); border: 1px solid #8886; border-radius: 12px";
  const abilities = { serverTools: {}, openLinks: {}, message: { text: {} }, updateModelContext: { text: {} } };
  const bridge = new apps.AppBridge(null, { name: "chat", version: "1" }, abilities, { hostContext: { theme } });
  window.heard = { messages: [], context: [], links: [] };
  const keep = (list) => async (params) => (list.push(params), {});
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onmessage = keep(heard.messages);
  bridge.onupdatemodelcontext = keep(heard.context);
  bridge.onopenlink = keep(heard.links);
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new apps.PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
  await bridge.sendToolInput({ arguments: {} });
  await bridge.sendToolResult(result);
}

const browser = await launch("chromium", CLOSED_PORT);
const cards = [];
for await (const line of createInterface({ input: process.stdin })) {
  const { open, theme = "light", chat, card = cards.length, tap, until = "", picture } = JSON.parse(line);
  if (open) {
    const page = (cards[card] = await browser.newPage());
    await page.setViewport({ width: 375, height: 200, deviceScaleFactor: picture ? 2 : 1 });
    await page.exposeFunction("callTool", (params) => request("tools/call", params));
    await page.addScriptTag({ content: bridge });
    const guarded = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
    await page.evaluate(host, guarded, open, theme, chat);
  }
  const page = cards[card];
  await page.bringToFront();
  const frame = await (await page.$("iframe")).contentFrame();
  if (tap) {
    await frame.evaluate((name) => [...document.querySelectorAll("button")].find((each) => each.innerText.startsWith(name)).focus(), tap);
    await page.keyboard.press("Enter");
  }
  const isSettled = (text) => !/^(Waiting|Drawing)/.test(document.body.innerText) && document.body.innerText.includes(text);
  await frame.waitForFunction(isSettled, { polling: 50, timeout: 60_000 }, until);
  await frame.evaluate(axe);
  const seen = await frame.evaluate(async () => ({
    text: document.body.innerText,
    green: Boolean(document.querySelector(".fair")),
    buttons: [...document.querySelectorAll("button")].map((each) => each.innerText),
    faults: [
      ...(await axe.run()).violations.map(({ id }) => id),
      ...(document.documentElement.scrollWidth > innerWidth ? ["too wide"] : []),
    ],
  }));
  if (picture) await page.screenshot({ path: picture, fullPage: true });
  console.log(JSON.stringify({ card, ...seen, ...(await page.evaluate(() => window.heard)) }));
}
await browser.close();
