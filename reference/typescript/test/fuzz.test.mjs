// Seeded damage to what the readers take. Each must give a result or a refusal, and throw nothing else.
// FUZZ_SEED chooses other cases, and FUZZ_CASES says how many each reader gets.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { draw } from "./support/records.mjs";
import { importSource } from "./support/source.mjs";

const { FUZZ_SEED = "1", FUZZ_CASES = "200" } = process.env;

class FakeStorage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

const storage = new FakeStorage();
globalThis.window = { localStorage: storage };

const page = await importSource(
  ...["plan", "questions", "file"].map((name) => `page/draw/${name}.ts`),
  ...["notes", "ticket-notes", "rivals", "worker/examine", "worker/find"].map((name) => `page/${name}.ts`),
  ...["errors", "draw-spec"].map((name) => `src/${name}.ts`),
);

const fromRoot = (path) => JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8"));

let state;
function below(n) {
  state = createHash("sha256").update(state).digest();
  return state.readUInt32BE() % n;
}

const pick = (list) => list[below(list.length)];
const some = (most, make) => Array.from({ length: below(most + 1) }, make);

/** Checks each case that `make` gives. `check` says whether it was accepted, and some must be. */
function fuzz(title, make, check) {
  it(title, async (test) => {
    let accepted = 0;
    for (let i = 0; i < Number(FUZZ_CASES); i++) {
      state = `${FUZZ_SEED}/${title}/${i}`;
      const input = make();
      try {
        if (await check(input)) accepted++;
      } catch (error) {
        throw new Error(`Case ${i} fails: ${JSON.stringify(input)}`, { cause: error });
      }
    }
    test.diagnostic(`${accepted} of ${FUZZ_CASES} were accepted`);
    assert.ok(accepted > 0);
  });
}

const NUMBERS = [0, 1, 2, 3, 7, 40, -1, 0.5, 5e-324, 1e308, -1e308, 2 ** 31, 2 ** 53 - 1, 1 - 2 ** 53, 1e15];
const TEXTS = [
  "",
  " ",
  "a",
  "p0",
  "__proto__",
  "constructor",
  "length",
  "😀",
  "0000-01-01",
  "9999-12-31",
  "2023-02-30",
];
const OTHERS = [null, true, false, [], {}, [[]], [null], { toString: 1 }];
/** Plain assignment would not make a member called `__proto__`. */
const PLAIN_MEMBER = { enumerable: true, writable: true, configurable: true };

const placesIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

/** A copy with one to three members changed, removed or added. `donors` are more values to take members from. */
function damaged(original, donors = [original]) {
  const copy = structuredClone(original);
  for (let changes = pick([1, 1, 2, 3]); changes > 0 && placesIn(copy).length > 0; changes--) {
    const [parent, key] = pick(placesIn(copy));
    const [donor, donorKey] = pick(placesIn(pick(donors)));
    const alike = typeof parent[key] === "number" ? NUMBERS : TEXTS;
    const value = structuredClone(pick([pick(alike), pick(alike), pick(NUMBERS), pick(OTHERS), donor[donorKey]]));
    const put = (name, member) => Object.defineProperty(parent, name, { value: member, ...PLAIN_MEMBER });
    const change = below(8);
    if (change > 2) put(key, value);
    else if (Array.isArray(parent)) parent.splice(key, 1, ...some(2, () => structuredClone(parent[key])));
    else if (change === 0) delete parent[key];
    else if (change === 1) put(donorKey, structuredClone(donor[donorKey]));
    else put(pick(TEXTS), structuredClone(parent[key]));
  }
  return copy;
}

const WORDS = [
  "Ann",
  "Bob",
  "Cy",
  "ann",
  "Name",
  "Total",
  "2027",
  "1",
  "2",
  "3",
  "1-3",
  "#N/A",
  "a@b.org",
  "x2",
  "2 x ",
];
const MARKS = [
  ...'\n\n\n\n\n\r\t,,;|""" :\'\0\v\u0085\u2028\u200b\ufeff\u0301\u001e😀',
  "\r\n",
  "\ud83d",
  '""',
  "Prizes:",
];
const typed = (most) => some(most, () => pick(pick([WORDS, MARKS, MARKS]))).join("");

function form() {
  const number = () => pick(["", "", "", "", "1", "2", "0", "-1", "1e3", "999999999"]);
  const kind = pick(["winners", "order", "teams"]);
  const list = typed(pick([6, 15, 40]));
  return { kind, list, title: typed(2), prizes: typed(3), winners: number(), alternates: number(), teams: number() };
}

/** Answers each question at random. It gives null for a refusal. */
async function answering(read) {
  const answers = new page.Answers();
  for (;;) {
    try {
      return await read(answers);
    } catch (stop) {
      if (!(stop instanceof page.Stop)) throw stop;
      if (stop.options.length === 0) return null;
      answers.give(stop, below(stop.options.length));
    }
  }
}

const planOrNothing = (fields) => answering((answers) => page.planOf(fields, answers));

fuzz("reads a form", form, async (fields) => {
  const plan = await planOrNothing(fields);
  return plan && page.accept(plan.draw_spec);
});

function file() {
  const bytes = Buffer.from(pick(["", "\ufeff"]) + typed(40), pick(["utf8", "utf16le", "latin1"]));
  return [...bytes].flatMap((byte) => (below(100) === 0 ? some(2, () => below(256)) : byte));
}

fuzz("reads a file of entries", file, async (bytes) => {
  const list = await answering((answers) => page.textOf(new Blob([Uint8Array.from(bytes)]), answers));
  return list && planOrNothing({ kind: "order", title: "", prizes: "", list });
});

const NO_NOTES = { notes: [], tickets: [], entered: {} };

for (const name of ["split", "batch", "fields", "exchange", "series"]) {
  const specs = fromRoot(`vectors/${name}.json`)
    .cases.filter(({ op, input }) => op === "random" && input?.params && JSON.stringify(input).length < 2000)
    .filter(({ input }) => Object.keys(input.params).length > 0)
    .map(({ input: { operation, params } }) => ({ operation, params }));
  const allParams = specs.map(({ params }) => params);

  function spec() {
    const { operation, params } = pick(specs);
    return { operation, params: damaged(params, allParams) };
  }

  fuzz(`reads, draws and shows a spec from ${name}.json`, spec, (given) => {
    const accepted = page.attempt(() => page.accept(given));
    if (accepted instanceof page.EntropyError) return false;
    const operation = page.operationOf(accepted);
    if (operation.worstCase(accepted.params) > 100_000) return true;
    const receipt = draw(given);
    for (const document of [receipt.commitment, receipt]) {
      const { report, display } = page.examine(page.findDocument(JSON.stringify(document)), NO_NOTES);
      assert.notEqual(report.type, "failed");
      display.search?.(pick(TEXTS));
    }
    return true;
  });
}

const { about: _, ...browsers } = fromRoot("tests/released/1.2.0/notes.json");

function browser() {
  const { storage: saved, codes } = pick(Object.values(browsers));
  const key = pick(Object.keys(saved));
  const { value } = damaged({ value: JSON.parse(saved[key]) });
  const text = JSON.stringify(value) ?? "";
  return { saved: { ...saved, [key]: below(10) === 0 ? text.slice(0, below(20)) : text }, code: pick(codes) };
}

fuzz("reads the stored notes", browser, ({ saved, code }) => {
  for (const key of Object.keys(storage)) storage.removeItem(key);
  Object.assign(storage, saved);
  const [notes, tickets] = [page.keptNotes(), page.keptTickets()];
  const job = { notes: notes.map(({ note }) => note), tickets, entered: {} };
  const { report } = page.examine(page.findDocument(code), job);
  if (report.type === "failed") return false;
  page.rivalsOf(report, notes, tickets);
  page.keepNote({ ...report.subject, id: "0".repeat(64), notedAt: 0, timeChecked: true, phrase: null });
  assert.equal(page.keptNotes().length, notes.length + 1);
  return true;
});
