// Checking the BLS signature of a beacon round: BCN-4 and BCN-5.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bigEndian, hex, unhex } from "./encoding.ts";

const { G1, G2, shortSignatures } = bls12_381;
const DOMAIN = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

type Point = { is0(): boolean; assertValidity(): void; toBytes(compressed: boolean): Uint8Array };

/** Decodes a point of the prime-order subgroup. It gives null for the identity, and for a second encoding (BCN-5). */
function decode<P extends Point>(group: { fromBytes(bytes: Uint8Array): P }, encoded: string): P | null {
  try {
    const point = group.fromBytes(unhex(encoded));
    point.assertValidity();
    return !point.is0() && hex(point.toBytes(true)) === encoded ? point : null;
  } catch {
    return null;
  }
}

/** Whether this key signed this round. The key and the signature are in hex. */
export function signedRound(key: string, round: number, signature: string): boolean {
  const signaturePoint = decode(G1.Point, signature);
  const keyPoint = decode(G2.Point, key);
  if (!signaturePoint || !keyPoint) return false;
  const message = shortSignatures.hash(sha256(bigEndian(round, 8)), DOMAIN);
  return shortSignatures.verify(signaturePoint, message, keyPoint);
}
