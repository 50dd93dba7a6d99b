// VS Code's chat, as code-server serves it to Chromium, with the extension in vscode-model playing the model.
// Run it in a network namespace, in a folder that has the folders `workspace`, `data` and `extensions`.
import { resolve } from "node:path";
import { cardCommands, findCard, openHost, serveCommands, until } from "./driver.mjs";

const ADDRESS = "127.0.0.1:8080";
const INPUT = ".interactive-input-part .monaco-editor";
const APPROVE = ".chat-buttons .monaco-text-button";

const command = [
  "code-server",
  "--auth=none",
  `--bind-addr=${ADDRESS}`,
  "--disable-telemetry",
  "--disable-update-check",
  "--user-data-dir=data",
  "--extensions-dir=extensions",
  "--enable-proposed-api=entropy-tests.scripted-model",
];
const page = await openHost(command, `http://${ADDRESS}/?folder=${resolve("workspace")}`);
const { look, tap } = cardCommands(page);
const textOf = (selector) => page.$eval(selector, ({ innerText }) => innerText.replace(/\s+/g, " "));
const waitForModel = () => until("the model", async () => (await textOf(".statusbar")).includes("The model is ready"));

/** Sends what is in the input box, and approves each tool call, until the chat has `reply`. Returns the chat's text. */
async function send(reply) {
  await page.locator(".interactive-input-part .action-label.codicon-arrow-up:not(.disabled)").click();
  return until(`the reply "${reply}"`, async () => {
    await page.$$eval(APPROVE, (buttons) => buttons.find(({ innerText }) => innerText.startsWith("Allow"))?.click());
    const text = await textOf(".interactive-list");
    const isBusy = await page.$(".interactive-input-part .codicon-stop-circle");
    return text.includes(reply) && !isBusy && text;
  });
}

await serveCommands({
  look,
  tap,
  send,
  waitForModel,

  async say(text, reply) {
    await page.locator(INPUT).click();
    await page.keyboard.sendCharacter(text);
    return send(reply);
  },

  /** Marks the card's window, so that `isMarked` tells whether VS Code has built the card again. */
  mark: async () => (await findCard(page)).evaluate(() => (window.isMarked = true)),
  isMarked: async () => (await findCard(page)).evaluate(() => Boolean(window.isMarked)),

  async reload() {
    await page.reload();
    await waitForModel();
  },

  async scrollBack() {
    await page.hover(".interactive-list");
    await until("the top of the chat", async () => {
      await page.mouse.wheel({ deltaY: -1000 });
      return (await textOf(".interactive-list")).includes("Please tap Draw.");
    });
    return look();
  },
});
await page.browser().close();
