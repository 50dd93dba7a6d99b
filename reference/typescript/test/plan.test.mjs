// What draw.html reads from its form, what it asks and refuses, and the posts that it writes.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { choose, commit, publicAt } from "./support/records.mjs";
import { importSource } from "./support/source.mjs";

const files = ["plan", "questions", "posts", "draw", "table"].map((name) => `page/draw/${name}.ts`);
const page = await importSource(...files, "src/tickets/prizes.ts");

const names = (count) => Array.from({ length: count }, (_, i) => `Name ${i + 1}`);
const BLANK = { list: names(50).join("\n"), kind: "winners", title: "", prizes: "", winners: "", alternates: "" };

/** The plan, or what stopped it. Each reply is the start of an option, and each must be needed. */
function plan(fields, ...replies) {
  const answers = new page.Answers();
  for (;;) {
    try {
      const result = page.planOf({ ...BLANK, ...fields }, answers);
      assert.deepEqual(replies, []);
      return result;
    } catch (stop) {
      if (!(stop instanceof page.Stop)) throw stop;
      if (replies.length === 0) return stop;
      const reply = replies.shift();
      const position = stop.options.findIndex((option) => option.startsWith(reply));
      assert.ok(position >= 0, `“${reply}” does not answer: ${stop.message}`);
      answers.give(stop, position);
    }
  }
}

describe("the list", () => {
  const ABC = ["Ann", "Bob", "Cy"];
  for (const [list, replies, entries] of [
    ["\ufeff Ann \r\nBob\n\u200b\n\nCy\n", [], ABC],
    ["Names\nAnn\nBob\nCy", ["It is a heading"], ABC],
    ["2027\nAnn\nBob\nCy", ["It is a heading"], ABC],
    ["Who came:\nAnn\nBob", ["It is an entry"], ["Who came:", "Ann", "Bob"]],
    ["Spring\n\nAnn\nBob\nCy", ["It is a heading"], ABC],
    ["2027\n2028\n2029", [], ["2027", "2028", "2029"]],
    ["id,name\n7,Ann\n9,Bob\n4,Cy", ["Column 2", "It is a heading"], ABC],
    ["Ann\ta@example.org\nBob\tb@example.org\nCy\tc@example.org", ["Column 1", "It is an entry"], ABC],
    ["Lee, Ann\nWu, Bob", ["Each whole line", "It is an entry"], ["Lee Ann", "Wu Bob"]],
    ['"Lee, Ann";1\n"Wu ""B""";2', ["Column 1", "It is an entry"], ["Lee, Ann", 'Wu "B"']],
    ["Ann\nBob\nCy\nTotal: 3", ["It is a total"], ABC],
    ["Ann,3\nBob,1\nCy,2\nAll,6", ["Column 1", "It is an entry", "It is a total"], ABC],
    ["Ann,3\n,1\nBob,1\nCy,9", ["Column 1", "It is an entry", "Leave them out"], ABC],
    ["Ann\nBob\nCy\nANN\u200b", ["Count each name once"], ABC],
    ["Ann\nBob\nAnn", ["Keep every line"], ["Ann", "Bob", "Ann"]],
    ["Ann, Bob, Cy", ["Split it into 3"], ABC],
    ["008-010", ["Use each number"], ["008", "009", "010"]],
    ["Ann\nBob, Cy\nDee", ["Each line is one entry"], ["Ann", "Bob, Cy", "Dee"]],
    ["Ann\n1-50\nDee", ["Each line is one entry"], ["Ann", "1-50", "Dee"]],
    ["Ann\vBob\u0085Cy", [], ABC],
    ["Ann;1,5\nBob;2,5\nCy;0,5", ["Column 1", "It is an entry"], ABC],
    ['"Lee, Ann"\nBob | B\nCy', ["Each line is one entry"], ["Lee, Ann", "Bob | B", "Cy"]],
    ["Zo\u00eb\nBob\nZoe\u0308", ["Count each name once"], ["Zo\u00eb", "Bob"]],
    ["react@18.2\nlogo@2x.png\n@ann.lee", [], ["react@18.2", "logo@2x.png", "@ann.lee"]],
  ]) {
    it(`reads ${JSON.stringify(list)}`, () => {
      const result = plan({ list }, ...replies);
      assert.deepEqual(result.list?.entries ?? result.message, entries);
    });
  }

  it("refuses what it cannot take, with no way round", () => {
    for (const [fields, words, ...replies] of [
      [{ list: "" }, /Paste the entries/],
      [{ list: ",,\n,," }, /Paste the entries/],
      [{ list: "Ann" }, /only one entry/],
      [{ list: "Ann\nann" }, /at least two/, "Count each"],
      [{ list: "Ann\n#N/A\nCy" }, /shows the error “#N\/A”/],
      [{ list: "Ann\nBob <bob@example.org>" }, /email address/],
      [{ list: "a@example.org, b@example.org" }, /email address/],
      [{ list: "Ann,1\nWu, Bob,2" }, /more cells than the first/, "Column 1"],
      [{ list: 'Ann\n"Bob\nWu"\nCy' }, /“"Bob” has an unmatched quotation mark/],
      [{ list: '"Bob\nWu"\nLee, Ann' }, /unmatched quotation mark/, "Each whole line"],
      [{ list: "Ann\nbob\uff20example.org" }, /email address/],
      [{ list: "1-999999" }, /up to 50,000/],
      [{ list: "Ann\nB\ud83d" }, /half of a character/],
      [{ title: "Write to me@example.org" }, /email address/],
      [{ title: "Prizes: Gold" }, /cannot start/],
      [{ winners: "51" }, /only 50 entries/],
      [{ winners: "1.5" }, /whole number/],
      [{ winners: "2", prizes: "Gold" }, /2 winners, but listed 1 prize/],
      [{ alternates: "50" }, /Only 49/],
      [{ prizes: "Gold; Silver" }, /several prizes/],
      [{ prizes: "a".repeat(1000) }, /1,000 characters/],
      [{ kind: "teams", teams: "51" }, /only 50 entries/],
    ]) {
      const { message, options } = plan(fields, ...replies);
      assert.match(message, words);
      assert.deepEqual(options, []);
    }
  });

  // Each would take minutes if the work grew with the square of the length.
  it("reads a very long line, a long run of combining marks and a very wide table", () => {
    const wideRow = "1,".repeat(50_000);
    for (const [list, count, ...replies] of [
      [`Ann\n\n${"x".repeat(500_000)}`, 2],
      [`Ann\nb${"\u0301".repeat(200_000)}${"\u0316".repeat(200_000)}`, 2],
      [`${wideRow}\n${names(40_000).join(",7\n")},7\n${wideRow}`, 40_001, "Column 1:", "It is a heading"],
    ]) {
      assert.equal(plan({ list }, ...replies).list.entries.length, count);
    }
  });

  it("reads a file in UTF-8 or UTF-16, and refuses other bytes", async () => {
    const read = (bytes) => page.textOf(new Blob([bytes]));
    assert.equal(await read(Buffer.from("\ufeffZoë", "utf16le")), "Zoë");
    assert.equal(await read(Buffer.from("\ufeffZoë")), "Zoë");
    await assert.rejects(read(Buffer.from("Zoë", "latin1")), /CSV UTF-8/);
    await assert.rejects(read(Buffer.from("PK\x03\x04\0\0")), /CSV UTF-8/);
  });
});

describe("winners and teams", () => {
  it("asks about a prize with two readings, and signs the one that was meant", () => {
    for (const [prizes, replies, wanted] of [
      ["Gold\nSilver x2", [], ["Gold", "Silver", "Silver"]],
      ["Xbox 360", [], ["Xbox 360"]],
      ["2 x Silver", ["2 winners"], ["Silver", "Silver"]],
      ["2 x Silver", ["One winner"], ["2 x Silver"]],
      ["Bronze X3", ["3 winners"], Array(3).fill("Bronze")],
      ["Bronze X3", ["One winner"], ["Bronze X3"]],
      ["Mug x 4", ["4 winners"], Array(4).fill("Mug")],
    ]) {
      const { description, draw_spec } = plan({ title: "Spring", prizes }, ...replies);
      assert.deepEqual(page.prizesOf(description, draw_spec.params.k), wanted);
    }
  });

  it("draws as many alternates as winners, from 3 to 20, as far as entries remain", () => {
    const alternates = ["", "7", "25", "48"].map((winners) => plan({ winners }).draw_spec.params.alternates);
    assert.deepEqual(alternates, [3, 7, 20, 2]);
    assert.equal(plan({ alternates: "0" }).draw_spec.params.alternates, 0);
  });

  it("makes teams with split, and an order with shuffle", () => {
    assert.deepEqual(plan({ kind: "teams", teams: "2", prizes: "unused" }).draw_spec, {
      operation: "split",
      params: { items: names(50), groups: ["Team 1", "Team 2"] },
    });
    assert.equal(plan({ kind: "order" }).draw_spec.operation, "shuffle");
  });
});

describe("the posts", () => {
  const PAGE = "https://example.org/verify.html";
  const drawNamed = (description) =>
    page.drawOf(commit(choose(names(2000), { k: 1000, alternates: 20 }), { ...publicAt(1000), description }));

  it("fit X in their short form, whatever the name", () => {
    for (const title of ["Spring", "Spring giveaway ".repeat(12), "抽選".repeat(100)]) {
      const draw = drawNamed(title);
      for (const carrier of [{ by: "link", link: `${PAGE}#${"a".repeat(900)}` }, page.asFile(draw, PAGE)]) {
        const post = page.shortPost(draw, carrier);
        const length = post.replace(/https:\S+/, "x".repeat(23)).replace(/[抽選…]/g, "xx").length;
        assert.ok(length <= 280, `${length}: ${post}`);
        assert.ok(post.startsWith(title.slice(0, 6)), post);
        assert.match(post, /1,000 winners from 2,000 entries, at 2023-08-23 15:59:24 UTC/);
      }
    }
  });

  it("name the prizes in their short form if all of them fit, and otherwise none", () => {
    const shortPostWith = (prize) =>
      page.shortPost(drawNamed(`Spring\nPrizes: ${prize} x1000`), { by: "link", link: PAGE });
    assert.match(shortPostWith("Mug"), /^Spring\nPrizes: Mug x1000\n1,000 winners/);
    assert.match(shortPostWith("A weekend for two in the Lake District, with dinner"), /^Spring\n1,000 winners/);
  });

  it("name the file, its id and the page when the list is too long for a link", () => {
    const draw = drawNamed("Spring");
    const carrier = page.carrierOf(draw, PAGE);
    assert.equal(carrier.by, "file");
    for (const post of [page.fullPost(draw, carrier), page.shortPost(draw, carrier)]) {
      for (const part of [carrier.name, PAGE, draw.commitment.commitment_id]) assert.ok(post.includes(part), part);
    }
  });
});
