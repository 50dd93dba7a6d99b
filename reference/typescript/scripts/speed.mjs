// Prints the time from opening a link to its result and to its verdict, in Chromium, on a slow processor and a slow line. Then it
// prints the time from choosing a large proof to its verdict, with nothing slowed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { launch } from "../test/support/browsers.mjs";
import { AGREED, otherLeaf, proof } from "../test/support/proofs.mjs";
import { Reader } from "../test/support/reader.mjs";
import { CHALLENGE, choose, commit, publicAt, reveal } from "../test/support/records.mjs";
import { honest, SIGNATURES, startDeadEnd, startRelays, startSite } from "../test/support/servers.mjs";

const SLOWDOWN = 4;
const LINE = { download: 1_600_000 / 8, upload: 750_000 / 8, latency: 150 };
const RUNS = 5;
const SETTLING = 2000;
const LEAVES = 100_000;

const fifty = choose(Array.from({ length: 50 }, (_, i) => `Entrant number ${i + 1}`));
const CASES = {
  "a challenge receipt": reveal(commit(fifty, CHALLENGE), { challenge: "123456789012" }),
  "a beacon receipt": reveal(commit(fifty, publicAt(1000)), { beacon_signature: SIGNATURES[1000] }),
  "a public draw, with its round fetched": commit(fifty, publicAt(1000)),
};

const folder = mkdtempSync(join(tmpdir(), "entropy-speed-"));
const proofFile = join(folder, "proof.json");
const earlier = Array.from({ length: LEAVES - 1 }, (_, i) => otherLeaf(`giveaway/${i}`));
writeFileSync(proofFile, JSON.stringify(proof({ earlier })));

const deadEnd = await startDeadEnd();
const relays = await startRelays();
const site = await startSite(relays.addresses);
const browser = await launch("chromium", deadEnd.port);
const session = await browser.target().createCDPSession();
relays.serve(honest(1000));

async function slowly(step) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const processIds = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const done = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { processIds, factor: SLOWDOWN, done };
  const thread = new Worker(new URL("slow-down.mjs", import.meta.url), { workerData });
  await once(thread, "online");
  try {
    return await step();
  } finally {
    Atomics.store(done, 0, 1);
    await once(thread, "exit");
  }
}

/** Runs a step on a page that has nothing cached, and whose process has started. */
async function onNewPage(step) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.goto(`${site.origin}/framing.html`);
  // Chromium is busy for a while after it opens a window, which is no part of following a link.
  await setTimeout(SETTLING);
  const result = await step(page);
  await context.close();
  return result;
}

/** Notes the first frame that shows a result, checked or not, and the first that shows a verdict. */
function timeTheScreens() {
  const firstFrameWith = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.querySelector(selector)) requestAnimationFrame(() => resolve(performance.now()));
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  window.screenTimes = Promise.all([firstFrameWith("#unchecked-draw, #trust"), firstFrameWith("#trust")]);
}

async function linkToVerdict(page, document) {
  await page.emulateNetworkConditions(LINE);
  await page.evaluateOnNewDocument(timeTheScreens);
  const link = new Reader(page, `${site.origin}/verify.html`).linkTo(document);
  return slowly(async () => {
    await page.goto(link);
    return page.evaluate(() => window.screenTimes);
  });
}

/** Choosing the file gives a first verdict. The typed details then give a second, which must be fair. */
async function proofToVerdicts(page) {
  const reader = new Reader(page, `${site.origin}/verify.html`);
  await reader.load();
  const chooser = await page.$("#file");
  const start = performance.now();
  await chooser.uploadFile(proofFile);
  await reader.settled();
  const first = performance.now();
  await reader.answer(AGREED);
  const second = performance.now();
  assert.equal((await reader.trust()).assurance, "fair");
  return { chosen: first - start, answered: second - first };
}

function printTimes(name, times) {
  const seconds = times.sort((a, b) => a - b).map((time) => (time / 1000).toFixed(2));
  console.log(`${seconds[Math.floor(RUNS / 2)]} s (${seconds[0]} to ${seconds.at(-1)})  ${name}`);
}

function timeALoopInAWorker() {
  const loop =
    "const t = Date.now(); let x = 1; for (let i = 0; i < 3e8; i++) x ^= i; postMessage([Date.now() - t, x]);";
  const worker = new Worker(URL.createObjectURL(new Blob([loop])));
  return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data[0])));
}

try {
  const achieved = await onNewPage(async (page) => {
    const normal = Math.min(await page.evaluate(timeALoopInAWorker), await page.evaluate(timeALoopInAWorker));
    return (await slowly(() => page.evaluate(timeALoopInAWorker))) / normal;
  });
  console.log(
    `Processor slowed ${SLOWDOWN}x (a worker's loop took ${achieved.toFixed(1)}x), 1.6 Mbit/s, 150 ms latency.`,
  );
  console.log(`A link for 50 names, as the median and range of ${RUNS} runs. The target for a verdict is 3 s.`);
  for (const [name, document] of Object.entries(CASES)) {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await onNewPage((page) => linkToVerdict(page, document)));
    printTimes(
      `${name}: the result`,
      times.map(([result]) => result),
    );
    printTimes(
      `${name}: the verdict`,
      times.map(([, verdict]) => verdict),
    );
  }
  console.log(`A proof over ${LEAVES.toLocaleString("en")} leaves, with nothing slowed. The target is 3 s.`);
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await onNewPage(proofToVerdicts));
  printTimes(
    "from choosing the file to a verdict",
    runs.map(({ chosen }) => chosen),
  );
  printTimes(
    "from entering the details to fair",
    runs.map(({ answered }) => answered),
  );
  console.log(`The machine's load average was ${loadavg()[0].toFixed(1)}.`);
} finally {
  rmSync(folder, { recursive: true });
  await browser.close();
  for (const server of [site, relays, deadEnd]) server.close();
}
