// The draw that draw.html makes of its form, and the posts that it writes.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { names, page, plan } from "./support/form.mjs";
import { choose, commit, publicAt, reveal } from "./support/records.mjs";
import { SIGNATURES } from "./support/servers.mjs";

process.env.TZ = "America/Los_Angeles";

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

  it("lets nobody win twice unless the organiser says so", () => {
    const fields = { list: "Ines x5\nOmar", winners: "3" };
    assert.match(plan(fields, "Yes").message, /only 2 entries can win/);
    assert.equal(plan({ ...fields, again: "on" }, "Yes").draw_spec.params.replacement, true);
  });

  it("asks before it leaves anyone alone in a team", () => {
    const teams = (count, ...replies) => plan({ list: names(7).join("\n"), kind: "teams", teams: count }, ...replies);
    assert.match(teams("4").message, /1 team has only one member/);
    const plans = [teams("4", "Make 3"), teams("4", "Keep 4"), teams("3")];
    assert.deepEqual(
      plans.map(({ draw_spec }) => draw_spec.params.groups.length),
      [3, 4, 3],
    );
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
        assert.match(post, /1,000 winners from 2,000 entries, on Aug 23, 2023, 8:59\sAM PDT/);
      }
    }
  });

  it("name the prizes in their short form if all of them fit, and otherwise none", () => {
    const shortPostWith = (prize) =>
      page.shortPost(drawNamed(`Spring\nPrizes: ${prize} x1000`), { by: "link", link: PAGE });
    assert.match(shortPostWith("Mug"), /^Spring\nPrizes: Mug x1000\n1,000 winners/);
    assert.match(shortPostWith("A weekend for two in the Lake District, with dinner"), /^Spring\n1,000 winners/);
  });

  it("give the organiser's own day and time, and then UTC", () => {
    const evening = page.drawOf(commit(choose(), publicAt(14_212)));
    assert.match(
      page.fullPost(evening, { by: "link", link: PAGE }),
      /Aug 23, 2023, 8:00\sPM PDT \(2023-08-24 03:00 UTC\)/,
    );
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

describe("the result", () => {
  const LINK = { by: "link", link: "https://example.org/verify.html#entropy1a" };
  const finished = (spec, description = "Fete") =>
    reveal(commit(spec, { ...publicAt(1000), description }), { beacon_signature: SIGNATURES[1000] });
  const shortPostOf = (receipt, replaced = []) =>
    page.shortResultPost(page.drawOf(receipt.commitment), page.resultOf(receipt, replaced), LINK);

  it("passes a place down the alternates in their order, as far as they go", () => {
    const receipt = finished(choose(names(9), { k: 2, alternates: 2 }));
    const { items, alternates } = receipt.reveal.outcome;
    assert.deepEqual(page.resultOf(receipt, [1, 7, 1, 0]).sections, [
      {
        heading: "The winners",
        lines: [
          `1st: ${items[0]}`,
          `2nd: ${alternates[1]} (an alternate, in place of ${items[1]} and then ${alternates[0]})`,
        ],
      },
    ]);
  });

  it("has all the winners in its short post or none, and never hides a replacement", () => {
    const three = finished(choose(names(9), { k: 3 }), `Fete\nPrizes: ${"A long prize ".repeat(9)}x3`);
    assert.deepEqual(shortPostOf(three).match(/Name \d/g), three.reveal.outcome.items);
    const many = finished(choose(names(90), { k: 40, alternates: 1 }));
    assert.equal(shortPostOf(many), `Fete\nThe result is out. See it: ${LINK.link}`);
    assert.match(shortPostOf(many, [3]), /An alternate has stepped in/);
  });

  it("guards the cells of its table that could run, and no others", () => {
    const { text, guarded } = page.csvOf([
      ["=1+1", " @ann", "-2+3", "+x"],
      ["-12.50", "-5%", "a=b", "Lee, Ann"],
    ]);
    assert.equal(text, `\ufeff"'=1+1","' @ann","'-2+3","'+x"\r\n-12.50,-5%,a=b,"Lee, Ann"\r\n`);
    assert.equal(guarded, 4);
  });
});
