// Whether a key signed a round: BCN-4.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bigEndian } from "../encoding.ts";
import { rememberLast } from "../remember.ts";
import { finalPower } from "./final-power.ts";
import { decodeKey, decodeSignature } from "./points.ts";

const { G2, fields, millerLoopBatch, shortSignatures, utils } = bls12_381;
const DOMAIN = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

const generatorLines = rememberLast(() => utils.calcPairingPrecomputes(G2.Point.BASE));

const keyLines = rememberLast((key: string) => {
  const point = decodeKey(key);
  return point && utils.calcPairingPrecomputes(point.negate());
});

const hashOfRound = rememberLast((round: number) =>
  shortSignatures.hash(sha256(bigEndian(round, 8)), DOMAIN).toAffine(),
);

/** Does the part of `signedRound` that needs no signature, for a caller that is waiting for one. */
export function prepareRound(key: string, round: number): void {
  generatorLines();
  keyLines(key);
  hashOfRound(round);
}

/** e(signature, g) e(H, -key) = 1. */
export function signedRound(key: string, round: number, signature: string): boolean {
  const point = decodeSignature(signature)?.toAffine();
  const lines = point && keyLines(key);
  if (!point || !lines) return false;
  const hash = hashOfRound(round);
  const product = millerLoopBatch([
    [generatorLines(), point.x, point.y],
    [lines, hash.x, hash.y],
  ]);
  return fields.Fp12.eql(finalPower(product), fields.Fp12.ONE);
}
