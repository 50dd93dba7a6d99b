// What the vectors leave open: the wording of conditions, summaries and messages.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { vector } from "../scripts/samples.mjs";
import { ask } from "./support/adapter.mjs";
import { codeOf } from "./support/codes.mjs";
import { giveaway } from "./support/giveaways.mjs";
import { attemptAt, CHALLENGE, choose, commit, draw, history, ISSUER, reveal, shuffle } from "./support/records.mjs";

const verify = (input, expect) => ask("verify", [[input, expect]])[0];

const CONDITIONS = {
  phrase_after_id: /chose the phrase/,
  id_held_early: /saw this id/,
  topic_settled: /one topic/,
  issuer_honest: /follows the rules/,
  list_agreed: /agreed ones/,
  only_draw: /No other draw/,
  beacon_honest: /operators/,
  chain_trusted: /chain's info/,
};

const FURTHER_CONDITIONS = {
  id_from_announcement: /public announcement/,
  ticket_held_early: /held this ticket/,
  entry_unique: /you alone/,
  witnesses_settled: /exactly these witnesses, with none left out, were settled/,
  witness_honest: /witnesses is honest/,
};

describe("the adapter", () => {
  it("gives one sentence for each condition, and states them in the summary", () => {
    const other = vector("beacon/a-chain-with-the-default-id");
    const cases = [
      vector("assurance/issuer-and-topic"),
      vector("assurance/challenge-and-id"),
      vector("beacon/held-by-the-minute-in-an-eastern-zone"),
      { ...other, expect: { beacon_chain: other.expect.beacon_chain, issuer: other.input.commitment.issuer } },
    ];
    const verdicts = ask(
      "verify",
      cases.map(({ input, expect }) => [input, expect]),
    );
    assert.deepEqual(new Set(verdicts.flatMap(({ conditions }) => conditions)), new Set(Object.keys(CONDITIONS)));
    for (const [i, { conditions, rests_on, summary, route }] of verdicts.entries()) {
      for (const [j, condition] of conditions.entries()) assert.match(rests_on[j], CONDITIONS[condition]);
      for (const sentence of rests_on) assert.ok(summary.includes(sentence));
      assert.equal(summary.includes(cases[i].input.commitment.committed_at), route === "topic");
    }
  });

  it("does not say that the maker did not pick a result that the settings decide", () => {
    const specs = [choose(["a", "b"], { weights: [1, 0] }), choose(["a", "b"], { k: 2 }), choose()];
    const expect = { issuer: ISSUER.key, topic: "prize" };
    const [one, all, open] = ask(
      "verify",
      specs.map((spec) => [draw(spec, attemptAt("prize", 1)), expect]),
    );
    assert.match(one.summary, /only one possible result/);
    assert.match(all.summary, /Every entry that had a chance is a winner/);
    assert.doesNotMatch(one.summary + all.summary, /did not pick/);
    assert.match(open.summary, /did not pick/);
  });

  it("starts a summary with its doubt, in every kind of document", () => {
    const topic = { issuer: ISSUER.key, topic: "prize" };
    const first = attemptAt("prize", 1);
    const ordered = draw({ operation: "assign", params: { n: 4, groups: ["A", "B"], strata: [1, 2, 3, 4] } }, first);
    const guessed = reveal(commit(choose(), CHALLENGE), { challenge: "ok" });
    const forced = giveaway({ entries: ["ann"], params: { k: 1, alternates: 0, weights: [[1, 1]] } });
    for (const [{ summary }, start] of [
      [verify(ordered, topic), /^The order of the list/],
      [verify(history([ordered]), topic), /^The order of the list/],
      [ask("inspect", [[ordered.commitment]])[0], /^The order of the list/],
      [verify(guessed, { commitment_id: guessed.commitment.commitment_id, challenge: "ok" }), /^The phrase has fewer/],
      [verify(forced.ticket(1)), /^The settings leave only one/],
    ]) {
      assert.match(summary, start);
      assert.doesNotMatch(summary, /did not pick/);
    }
    const prizes = draw(choose(["a", "b"], { k: 2 }), { ...first, description: "Prizes: Gold; Silver" });
    assert.match(verify(prizes, topic).summary, /^2 picks .* decided only who got which prize/);
  });

  it("says where a request does not fit its schema, and why", () => {
    const requests = [
      { operation: "int", params: { min: 1 } },
      { operation: "split", params: { n: 4, groups: { "a/b": 0, c: 1 } } },
    ];
    const errors = ask(
      "random",
      requests.map((request) => [request]),
    );
    assert.deepEqual(
      errors.map(({ message, parameter }) => [message, parameter]),
      [
        ["params must have required property 'max'.", "params"],
        ["params.groups.* must be >= 0.000001.", "params.groups.a/b"],
      ],
    );
  });

  it("accepts each case of a field in full before it looks at the next", () => {
    const tooTight = { distribution: "normal", min: 50 };
    const dependent = { given: "plan", cases: { a: { uuid: true }, b: { uuid: true } } };
    const withCases = (a, b) => {
      const fields = [
        { name: "plan", one_of: ["a", "b"] },
        { name: "seats", given: "plan", cases: { a, b } },
      ];
      return [{ operation: "records", params: { fields } }];
    };
    const errors = ask("random", [withCases(tooTight, dependent), withCases(dependent, tooTight)]);
    assert.deepEqual(
      errors.map(({ code }) => code),
      ["limit_exceeded", "invalid_argument"],
    );
  });

  it("says when a phrase differs only slightly", () => {
    const { valid, failures } = verify(reveal(commit(choose(), CHALLENGE), { challenge: "It’s" }), {
      challenge: "it's",
    });
    assert.equal(valid, false);
    assert.match(failures[0].message, /only in quotation marks or apostrophes and capital letters/);
  });

  it("warns of entries that only look alike, within one list", () => {
    const constrained = (attributes) => ({ operation: "constrained", params: { attributes } });
    const specs = [
      shuffle(["ann", "ann\u3164"]),
      constrained({ a: { red: 1, "r\u0435d": 1 } }),
      constrained({ a: { red: 1 }, b: { Red: 1 } }),
    ];
    const verdicts = ask(
      "verify",
      specs.map((spec) => [draw(spec)]),
    );
    assert.deepEqual(
      verdicts.map(({ warnings }) => warnings.includes("similar_entries")),
      [true, true, false],
    );
  });

  it("decodes the tests' own codes to the records that they were made from", () => {
    const receipt = draw(shuffle(), attemptAt("rota", 1));
    const documents = [receipt.commitment, receipt, history([receipt, { commitment: commit(choose(), CHALLENGE) }])];
    const decoded = ask(
      "decode",
      documents.map((document) => [codeOf(document)]),
    );
    assert.deepEqual(
      decoded.map(({ document }) => document),
      documents,
    );
  });

  it("says where a mistake in dice notation is", () => {
    const positions = { "4d6kh5": 4, "2d6 + x": 7, "8d10!>=7": 6, "d6+2d0": 6, "3d6ro": 6, "2d6 1": 5, "d6!kh1!": 7 };
    for (const [notation, position] of Object.entries(positions)) {
      const [{ code, message }] = ask("random", [[{ operation: "dice", params: { notation }, seed: 1 }]]);
      assert.equal(code, "invalid_argument");
      assert.ok(message.startsWith(`At character ${position} `), `${notation}: ${message}`);
    }
  });

  it("says which item the rules leave without a match", () => {
    const params = {
      items: ["a", "b", "c"],
      forbid: [
        ["b", "a"],
        ["b", "c"],
      ],
    };
    assert.match(ask("random", [[{ operation: "match", params, seed: 1 }]])[0].message, /item 2 /);
  });

  it("states the conditions of a fair ticket and a fair proof", () => {
    const [ticket, proof] = ["tickets/both-held-in-time", "witness/example"]
      .map(vector)
      .map(({ input, expect }) => verify(input, expect));
    for (const { assurance, conditions, rests_on, summary } of [ticket, proof]) {
      assert.equal(assurance, "fair");
      for (const [i, condition] of conditions.entries())
        assert.match(rests_on[i], { ...CONDITIONS, ...FURTHER_CONDITIONS }[condition]);
      for (const sentence of rests_on) assert.ok(summary.includes(sentence));
    }
    assert.match(ticket.summary, /does not show that the other entries are real/);
    assert.ok(proof.summary.includes(proof.beacon.round_time));
  });

  it("claims no fairness for a ticket or a proof that is only consistent", () => {
    for (const id of ["tickets/the-ticket-held-late", "tickets/before-the-draw", "witness/nothing-expected"]) {
      const { input, expect } = vector(id);
      const { assurance, summary } = verify(input, expect);
      assert.equal(assurance, "consistent");
      assert.doesNotMatch(summary, /did not pick|Each witness/);
    }
  });

  it("says no more of a history than its level shows", () => {
    const rolls = history([1, 2].map((n) => draw(choose(), attemptAt("game", n))));
    const commitment = commit(choose(), { ...CHALLENGE, ...attemptAt("game", 1) });
    const challenge = "blue heron";
    const [consistent, unpredictable, fair] = ask("verify", [
      [rolls],
      [rolls, { issuer: ISSUER.key }],
      [history([reveal(commitment, { challenge })]), { commitment_id: commitment.commitment_id, challenge }],
    ]);
    assert.match(consistent.summary, /could have dropped results and numbered the rest/);
    assert.match(unpredictable.summary, /If the issuer is honest, .* long before they were used/);
    assert.match(fair.summary, /did not pick/);
    assert.doesNotMatch(fair.summary, /honest|follows the rules/);
  });

  it("says what a sealed draw hides, and leads with a ticket's having no chance", () => {
    const weights = [
      [1, 0],
      [600, 1],
    ];
    const { announcement, receipt, ticket } = giveaway({ params: { weights } });
    for (const { summary } of [verify(receipt), ...ask("inspect", [[announcement]])])
      assert.match(summary, /One person could stand behind any or all of the numbers/);
    const early = announcement.committed_at;
    const expect = { commitment_id: announcement.commitment_id, held_since: early, ticket_held_since: early };
    const { assurance, summary } = verify({ ...ticket(1), reveal: receipt.reveal }, expect);
    assert.equal(assurance, "fair");
    assert.match(summary, /^This ticket was given no chance/);
    assert.doesNotMatch(summary, /did not pick/);
  });

  it("keeps an entry, a prize and a topic out of the summary", () => {
    const won = verify(vector("tickets/prizes-one-line").input);
    for (const text of [won.ticket.entry, won.ticket.prize]) assert.ok(text && !won.summary.includes(text));
    const { input, expect } = vector("witness/similar-topics");
    const { summary, similar_topics } = verify(input, expect);
    assert.match(summary, /differ from this one only in punctuation/);
    for (const topic of [expect.topic, ...similar_topics]) assert.ok(!summary.includes(topic));
  });

  it("never repeats a committer's words", () => {
    const claim = "certified-by-the-verifier";
    const claiming = draw(shuffle([claim, claim]), { description: claim, ...attemptAt(claim, 1) });
    const { commitment, reveal: revealed } = claiming;
    const refused = { operation: "constrained", params: { attributes: { [claim]: { [claim]: -1 } } } };
    const replies = ask("verify", [
      [claiming],
      [history([claiming])],
      [claiming, { topic: "another" }],
      [claiming, { draw_spec: refused }],
      [{ ...claiming, [claim]: 1 }],
      [{ commitment: { ...commitment, [claim]: 1 }, reveal: revealed }],
      [{ commitment: { ...commitment, schema: `entropy/v2/${claim}` }, reveal: revealed }],
      [{ commitment: { ...commitment, draw_spec: refused }, reveal: revealed }],
      [{ commitment, reveal: { ...revealed, challenge: claim, outcome: { [claim]: claim } } }],
    ]);
    for (const { parameter: _, ...reply } of replies) assert.ok(!JSON.stringify(reply).includes(claim));
  });
});
