// The draw that draw.html makes of its form, and the posts that it writes.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { names, page, plan } from "./support/form.mjs";
import { choose, commit, publicAt } from "./support/records.mjs";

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
