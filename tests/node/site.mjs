// Visits a site with a phone's screen, and prints what it found as JSON.
//   site.mjs pages|desktop URL...      site.mjs search URL QUERY...      site.mjs controls URL      site.mjs read URL TEXT
import { launch } from "../../reference/typescript/test/support/browsers.mjs";

const CLOSED_PORT = 1; // the browser's proxy for everything but loopback
const [task, ...words] = process.argv.slice(2);
const browser = await launch("chromium", CLOSED_PORT);
const page = await browser.newPage();
await page.setViewport({ width: 390, height: 844 });
page.setDefaultTimeout(60_000);

const { origin } = new URL(words[0]);
const faults = [];
page.on("pageerror", (error) => faults.push(`${page.url()} throws ${error.message}`));
page.on("request", (request) => {
  const url = request.url();
  if (!url.startsWith(`${origin}/`) && !/^(data|blob):/.test(url)) faults.push(`${page.url()} asks for ${url}`);
});
page.on("response", (response) => {
  if (response.status() >= 400) faults.push(`${page.url()} lacks ${response.url()}`);
});

/** The start of each thing that a reader would have to scroll sideways. */
function tooWide() {
  for (const details of document.querySelectorAll("article details")) details.open = true;
  return [...document.querySelectorAll("html, .md-typeset__scrollwrap, .terms, pre > code")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => `${element.tagName}: ${element.innerText.slice(0, 60)}`);
}

/** Each option, such as `--require`, that runs over two lines. */
function brokenFlags() {
  const flags = [...document.querySelectorAll("article .flag")];
  return flags.filter((flag) => flag.getClientRects().length > 1).map((flag) => flag.textContent);
}

/** The theme gives the number of results at once, and then lists the first ten as they load. */
function hasListedResults() {
  const total = Number.parseInt(document.querySelector(".md-search-result__meta").textContent, 10);
  return document.querySelectorAll(".md-search-result__item").length >= Math.min(total, 10);
}

const tasks = {
  async pages(...urls) {
    for (const url of urls) {
      await page.goto(url);
      for (const text of await page.evaluate(tooWide)) faults.push(`${url} is too wide at ${text}`);
      for (const flag of await page.evaluate(brokenFlags)) faults.push(`${url} breaks ${flag}`);
    }
    return urls.length;
  },

  async desktop(...urls) {
    await page.setViewport({ width: 1280, height: 800 });
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await tasks.pages(...urls);
    return page.evaluate(() => [
      getComputedStyle(document.querySelector("article td a")).color,
      getComputedStyle(document.body).backgroundColor,
    ]);
  },

  async search(url, ...queries) {
    const found = {};
    for (const query of queries) {
      await page.goto(url);
      await page.click('.md-header__button[for="__search"]');
      await page.focus(".md-search__input");
      await page.keyboard.sendCharacter(query);
      await page.keyboard.press("End");
      await page.waitForFunction(hasListedResults);
      found[query] = await page.$$eval(".md-search-result__item", (items) =>
        items.map((item) => ({ url: item.querySelector("a").href, text: item.textContent })),
      );
    }
    return found;
  },

  async controls(url) {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await browser.defaultBrowserContext().overridePermissions(origin, ["clipboard-read", "clipboard-sanitized-write"]);
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await page.goto(url);
    await page.click(".tabbed-labels label:nth-child(2)");
    await page.locator('.tabbed-block:nth-child(2) [data-md-type="copy"]').click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    const dark = await background();
    await page.click('[title="Switch to light mode"]');
    return { copied, dark, light: await background() };
  },

  async read(url, text) {
    await page.goto(url);
    await page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
    return page.evaluate(() => document.body.innerText);
  },
};

try {
  console.log(JSON.stringify({ found: await tasks[task](...words), faults }));
} finally {
  await browser.close();
}
