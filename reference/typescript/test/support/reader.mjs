// A reader with a phone: what the page tests do and see.
import assert from "node:assert/strict";
import { PATIENCE } from "./browsers.mjs";
import { codeOf } from "./codes.mjs";

const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** For `scaleDeadlines`: an honest relay must not miss its deadline because the machine is busy. */
export const SLOW_MACHINE = 20;
const OFTEN = { polling: 25 };

function stopClockAt(time) {
  Date.now = () => time;
}

function scaleDeadlines(factor) {
  globalThis.realTimeout ??= AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delay) => globalThis.realTimeout(delay * factor);
}

/** Keeps the worker from hearing of the next request for this method, or any after it, until `window.release()`. */
function holdWorkerAt(method) {
  const post = Worker.prototype.postMessage;
  const held = [];
  Worker.prototype.postMessage = function (request) {
    if (held.length > 0 || request.method === method) held.push(() => post.call(this, request));
    else post.call(this, request);
  };
  window.release = () => {
    Worker.prototype.postMessage = post;
    for (const send of held) send();
  };
}

/** The scripts that each page runs as it loads. Two readers can share a page. */
const SCRIPTS = new WeakMap();

export class Reader {
  #visits = 0;
  #scripts;

  constructor(page, address) {
    this.page = page;
    this.address = address;
    this.#scripts = SCRIPTS.get(page) ?? new Map();
    SCRIPTS.set(page, this.#scripts);
    page.setDefaultTimeout(PATIENCE);
  }

  linkTo(document) {
    return `${this.address}#${codeOf(document)}`;
  }

  /** Runs a script in this page and in those that follow, in place of any earlier call of it. */
  async #inEveryPage(script, value) {
    const earlier = this.#scripts.get(script);
    if (earlier) await this.page.removeScriptToEvaluateOnNewDocument(earlier.identifier);
    this.#scripts.set(script, await this.page.evaluateOnNewDocument(script, value));
    await this.page.evaluate(script, value);
  }

  /** Sets the device's clock. It then stands still, however long a test takes. */
  setClock(time) {
    return this.#inEveryPage(stopClockAt, time);
  }

  /** Gives the relays so many times as long to answer. */
  scaleDeadlines(factor) {
    return this.#inEveryPage(scaleDeadlines, factor);
  }

  /** Goes to another page of the site, so that a countdown cannot act on what the test does next. */
  async leave() {
    await this.page.goto(new URL("framing.html", this.address).href);
  }

  /** Loads the page afresh. The query only stops the browser from taking it for a move within one page. */
  async load(fragment = "") {
    await this.page.goto(`${this.address}?visit=${++this.#visits}${fragment}`);
  }

  async open(document) {
    await this.load(`#${codeOf(document)}`);
    await this.settled();
  }

  /** The first truthy value that `read` gives in the page. One call cannot see parts of two screens. */
  async until(read, ...given) {
    const value = await this.page.waitForFunction(read, OFTEN, ...given);
    return value.jsonValue();
  }

  /** A public draw that is due settles twice. `trust` waits for its second screen. */
  async settled() {
    await this.page.waitForSelector('body[data-state="shown"]');
  }

  /** Opens a beacon draw, and waits until the four relays have answered this page, not an earlier one. */
  async openAndHearRelays(document) {
    await this.load();
    await this.page.evaluate((code) => {
      const realFetch = window.fetch;
      window.answers = 0;
      window.fetch = (...request) => realFetch(...request).finally(() => window.answers++);
      location.hash = code;
    }, codeOf(document));
    await this.until(() => window.answers >= 4);
  }

  /** Opens a document, and stops the worker just before it runs this method. It gives a function that lets it go on. */
  async openAndPause(document, method) {
    await this.load();
    await this.page.evaluate(holdWorkerAt, method);
    await this.page.evaluate((code) => location.assign(`#${code}`), codeOf(document));
    return () => this.page.evaluate(() => window.release());
  }

  /** Text as it is, or anything else as JSON. */
  async paste(value) {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    await this.page.$eval(
      "#paste",
      (box, pasted) => {
        const event = new Event("paste", { cancelable: true });
        event.clipboardData = { files: [], getData: () => pasted };
        box.dispatchEvent(event);
      },
      text,
    );
    await this.settled();
  }

  async tap(label) {
    const target = await this.page.waitForSelector(`xpath///*[self::button or self::summary][.="${label}"]`);
    await target.evaluate((element) => {
      window.tapped = false;
      element.addEventListener("click", () => Object.assign(window, { tapped: true }), { once: true });
    });
    await target.click();
    await this.until(() => window.tapped);
  }

  /** The text that this button puts on the clipboard. */
  async copied(label) {
    await this.page.evaluate(() => {
      window.copied = null;
      navigator.clipboard.writeText = async (text) => Object.assign(window, { copied: text });
    });
    await this.tap(label);
    return this.until(() => window.copied);
  }

  async fill(id, text) {
    await this.page.$eval(
      `#${id}`,
      (field, value) => {
        field.value = value;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      },
      text,
    );
  }

  /** Fills the form for what was known beforehand, and checks with it. */
  async answer(answers) {
    for (const [id, text] of Object.entries(answers)) await this.fill(id, text);
    await this.page.$eval("#expect", (form) => form.requestSubmit());
    await this.settled();
  }

  async text(selector) {
    const { text } = await this.until((wanted) => {
      const element = document.querySelector(wanted);
      return element && { text: element.textContent };
    }, selector);
    return tidy(text);
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  }

  async has(selector) {
    return (await this.texts(selector)).length > 0;
  }

  async sees(words) {
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts as seen.
    await this.until((wanted) => document.body.innerText.includes(wanted), words);
  }

  async trust() {
    const { assurance, text, isGreen } = await this.until(() => {
      const box = document.getElementById("trust");
      return (
        box && { assurance: box.dataset.assurance, text: box.textContent, isGreen: box.classList.contains("fair") }
      );
    });
    return { assurance, text: tidy(text), isGreen };
  }

  /** The first visit to a challenge draw. It gives the phrase. */
  async noteChallenge(commitment) {
    await this.open(commitment);
    await this.tap("Note this draw and make my phrase");
    return this.text("#phrase");
  }

  async #note(document, label) {
    await this.open(document);
    await this.tap(label);
    await this.page.waitForSelector("#noted");
  }

  noteBeacon(commitment) {
    return this.#note(commitment, "Note this draw");
  }

  noteAnnouncement(commitment) {
    return this.#note(commitment, "Note this announcement");
  }

  noteTicket(ticket) {
    return this.#note(ticket, "Note this ticket");
  }

  async search(text) {
    await this.fill("search", "");
    await this.fill("search", text);
    await this.page.waitForSelector(".answer:not(:empty)");
    return { answer: await this.text(".answer"), entries: await this.texts("#matches .cell") };
  }

  storedNotes() {
    return this.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/note/")).length);
  }

  async assertOnFirstScreen(selector) {
    const { bottom, height, overflow } = await this.page.$eval(selector, (element) => ({
      bottom: element.getBoundingClientRect().bottom + window.scrollY,
      height: window.innerHeight,
      overflow: document.documentElement.scrollWidth - window.innerWidth,
    }));
    assert.ok(bottom <= height, `${selector} ends at ${bottom}, below the first screen`);
    assert.ok(overflow <= 0, "the page scrolls sideways");
  }
}
