// The two things that make checking a round faster must not change its answer. The vectors cover the verdicts.
import assert from "node:assert/strict";
import { it } from "node:test";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { importSource } from "./support/source.mjs";

const { shortSignatures } = bls12_381;

function chainOf(name) {
  const { secretKey, publicKey } = shortSignatures.keygen(Buffer.alloc(shortSignatures.lengths.seed, name));
  const sign = (round) => {
    const message = sha256(Buffer.from(round.toString(16).padStart(16, "0"), "hex"));
    return shortSignatures.sign(shortSignatures.hash(message), secretKey).toHex();
  };
  return { public_key: publicKey.toHex(), sign };
}

const [one, other] = [chainOf("one"), chainOf("other")];
const infinity = (bytes) => "c0".padEnd(2 * bytes, "0");
const CASES = [
  [one, 7, one.sign(7), true],
  [one, 7, one.sign(7), true],
  [one, 8, one.sign(7), false],
  [other, 7, one.sign(7), false],
  [one, 7, one.sign(8), false],
  [one, 7, one.sign(8), false],
  [other, 7, other.sign(7), true],
  [{ public_key: infinity(96) }, 7, infinity(48), false],
];

const { signedRound } = await importSource("src/bls.ts");
const { roundHolds, skipCurveTables } = await importSource("src/beacon.ts", "page/worker/curves.ts");

it("gives the plain check's answers with no curve tables, and whatever round was checked before", () => {
  skipCurveTables();
  for (const [chain, round, signature, holds] of CASES) {
    assert.equal(signedRound(chain.public_key, round, signature), holds);
    assert.equal(roundHolds(chain, round, signature), holds);
  }
});
