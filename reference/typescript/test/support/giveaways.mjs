// A sealed draw and its tickets: TKT-2 and TKT-3.
import { freshBytes } from "./bytes.mjs";
import { commit, publicAt, reveal } from "./records.mjs";
import { SIGNATURES } from "./servers.mjs";
import { leafHash, levelsOf, pathOf, rootOf } from "./trees.mjs";

/** 601 entries with 1,140 chances in all. Number 587 has 3. */
const WEIGHTS = [
  [162, 1],
  [339, 2],
  [100, 3],
];
const ENTRIES = Array.from({ length: 601 }, (_, i) => `entrant${i + 1}@example.org`);

/** By default round 1000 decides it. Entries are numbered in the order given, and `params` and `changes` replace defaults. */
export function giveaway({ entries = ENTRIES, params = {}, changes = {}, signature = SIGNATURES[1000] } = {}) {
  const salts = entries.map(() => freshBytes(16));
  const levels = levelsOf(entries.map((entry, i) => leafHash("entropy/v1/ticket\0", salts[i], entry)));
  const sealed = { min: 1, max: entries.length, k: 3, alternates: 2, weights: WEIGHTS, root: rootOf(levels) };
  const announcement = commit(
    { operation: "lottery", params: { ...sealed, ...params } },
    { ...publicAt(1000), description: "Spring giveaway\nPrizes: Gold; Silver x2", ...changes },
  );
  const receipt = reveal(announcement, { beacon_signature: signature });
  const ticket = (number) => ({
    schema: "entropy/v1/ticket",
    commitment: announcement,
    entry: entries[number - 1],
    number,
    salt: salts[number - 1].toString("hex"),
    path: pathOf(levels, number - 1),
  });
  const { numbers, alternates } = receipt.reveal.outcome;
  const losers = entries.map((_, i) => i + 1).filter((number) => ![...numbers, ...alternates].includes(number));
  return { announcement, receipt, ticket, winners: numbers, alternates, losers };
}
