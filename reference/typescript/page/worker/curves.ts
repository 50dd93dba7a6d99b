// By default the library builds large tables for each curve's generator on first use. They pay off over thousands of
// signatures, but for one draw they about double the time of the checks.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { ed25519 } from "@noble/curves/ed25519.js";

const NO_TABLE = 1;

export function skipCurveTables(): void {
  ed25519.Point.BASE.precompute(NO_TABLE);
  bls12_381.G1.Point.BASE.precompute(NO_TABLE);
  bls12_381.G2.Point.BASE.precompute(NO_TABLE);
}
