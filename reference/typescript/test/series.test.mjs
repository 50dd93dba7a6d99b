// What the vectors cannot hold about deals: their summaries, and the cost of a large state.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ask } from "./support/adapter.mjs";
import { history, ISSUER } from "./support/records.mjs";
import { deal, dealsOf, weeks } from "./support/series.mjs";

const summaryOf = (input) => ask("verify", [[input, { issuer: ISSUER.key }]])[0].summary;
const ROTA = { items: ["Quentin", "Xavier", "Zelda"], mode: "rota" };

describe("a series", () => {
  it("names a later deal, and does not call it a second try", () => {
    const deals = dealsOf(ROTA, weeks(4));
    assert.match(summaryOf(deals[3]), /This is deal 4 of a series\. Only the whole series shows/);
    assert.match(summaryOf(deals[2]), /^What was left to deal allowed only one result/);
    assert.match(summaryOf(history(deals)), /^4 deals .* what was left decided .* thrown away/);
    for (const input of [deals[3], history(deals)]) assert.doesNotMatch(summaryOf(input), /attempt|count as fair/);
  });

  it("starts its summary with the deals that are in doubt, and quotes no entry", () => {
    const steps = [{}, { items: ["Quentin", "Xavier", "Yolanda"] }, { state: { out: [], last: [] } }];
    const summary = summaryOf(history(dealsOf(ROTA, steps)));
    assert.match(summary, /^The series breaks at deal 3\. .* The list changed at deals 2 and 3\./);
    assert.doesNotMatch(summary, /Quentin|Xavier|Yolanda|Zelda|week/);
  });

  it("gives back 200,000 whole sets of a trial without taking quadratic time", () => {
    const state = { out: Array(200_000).fill("drug"), last: [] };
    const [result] = ask("random", [[{ ...deal({ items: ["drug"], mode: "trial", copies: 1, state }), seed: 1 }]]);
    assert.deepEqual(result.state, { out: [], last: ["drug"] });
  });
});
