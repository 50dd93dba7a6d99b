// The short cuts in checking a round, against the library's own way. The vectors cover the verdicts.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { importSource } from "./support/source.mjs";

const { finalPower } = await importSource("src/bls/final-power.ts");
const { decodeKey, QUICKNET_KEY } = await importSource("src/bls/points.ts");
const { prepareRound, signedRound } = await importSource("src/bls/rounds.ts");

const { G2, fields, shortSignatures } = bls12_381;
const { Fp, Fp12 } = fields;

function chainOf(name) {
  const { secretKey, publicKey } = shortSignatures.keygen(Buffer.alloc(shortSignatures.lengths.seed, name));
  const sign = (round) => {
    const message = sha256(Buffer.from(round.toString(16).padStart(16, "0"), "hex"));
    return shortSignatures.sign(shortSignatures.hash(message), secretKey).toHex();
  };
  return { key: publicKey.toHex(), sign };
}

describe("checking a round", () => {
  it("takes quicknet's key for the point that the library decodes and validates", () => {
    const point = G2.Point.fromHex(QUICKNET_KEY);
    point.assertValidity();
    assert.equal(point.is0(), false);
    assert.equal(point.toHex(true), QUICKNET_KEY);
    assert.deepEqual(decodeKey(QUICKNET_KEY).toAffine(), point.toAffine());
  });

  it("raises to the same final power as the library", () => {
    const elements = [2n, 3n, 5n, 7n].map((base) =>
      Fp12.fromBigTwelve(Array.from({ length: 12 }, (_, i) => Fp.pow(base, 1000n + BigInt(i ** 3)))),
    );
    for (const f of [Fp12.ONE, ...elements]) assert.deepEqual(finalPower(f), Fp12.finalExponentiate(f));
  });

  it("holds only for the key and the round that signed, whatever was prepared or checked before", () => {
    const [one, other] = [chainOf("one"), chainOf("other")];
    const signature = one.sign(7);
    prepareRound(other.key, 8);
    assert.equal(signedRound(one.key, 7, signature), true);
    assert.equal(signedRound(one.key, 8, signature), false);
    prepareRound(one.key, 7);
    assert.equal(signedRound(other.key, 7, signature), false);
    assert.equal(signedRound(QUICKNET_KEY, 7, signature), false);
    assert.equal(signedRound(other.key, 7, other.sign(7)), true);
    assert.equal(signedRound(one.key, 7, one.sign(8)), false);
  });
});
