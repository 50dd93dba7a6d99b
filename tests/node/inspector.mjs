// The MCP Inspector's web app in Chromium. Run it in a network namespace, with the path of the Inspector's config file.
import { fileURLToPath } from "node:url";
import { cardCommands, openHost, serveCommands, until } from "./driver.mjs";

process.env.MCP_AUTO_OPEN_ENABLED = "false";
process.env.MCP_INSPECTOR_SECRET_STORE = "memory";
process.env.MCP_INSPECTOR_API_TOKEN = "test";
const program = fileURLToPath(new URL("node_modules/.bin/mcp-inspector", import.meta.url));
const command = [process.execPath, program, "--web", "--config", process.argv[2]];
const page = await openHost(command, "http://127.0.0.1:6274/?MCP_INSPECTOR_API_TOKEN=test");
const textOf = (id) => until(id, () => page.$eval(`[data-testid=${id}]`, ({ innerText }) => innerText));

/** Runs in the page, and returns the input that has a label. Where several have that label, `index` says which. */
function findField(name, index) {
  const hasName = (label) => label.offsetParent && label.innerText.replace(" *", "") === name;
  return [...document.querySelectorAll("label")].filter(hasName)[index]?.control;
}

const field = (name, index = 0) => page.waitForFunction(findField, { polling: 50 }, name, index);

/** Runs in the page. The Inspector moves its controls as its lists arrive, so a click at a position can miss. */
function clickIfShown(selector, text) {
  const isReady = (each) => each.offsetParent && !each.disabled && each.innerText.startsWith(text);
  const found = [...document.querySelectorAll(selector)].find(isReady);
  found?.click();
  return Boolean(found);
}

const click = (selector, text) => until(`${selector} ${text}`, () => page.evaluate(clickIfShown, selector, text));

await serveCommands({
  ...cardCommands(page),
  textOf,
  connect: () => click("label:has(input[role=switch])", ""),
  click: (text) => click("button", text),

  async openTool(tab, name) {
    await until(name, async () => (await click("label", tab)) && page.evaluate(clickIfShown, "button", name));
  },

  async type(name, text) {
    await (await field(name)).focus();
    await page.keyboard.sendCharacter(text);
  },

  async select(name, option, index) {
    await (await field(name, index)).click();
    await click("[role=option]", option);
  },
});
await page.browser().close();
