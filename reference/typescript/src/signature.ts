import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, concatBytes } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";

const { Point } = ed25519;

function decode(bytes: Uint8Array) {
  try {
    const point = Point.fromBytes(bytes, false);
    return point.isSmallOrder() ? null : point;
  } catch {
    return null;
  }
}

/**
 * Verifies an Ed25519 signature by REC-6. The library's own `verify` multiplies by the cofactor, and so accepts more.
 */
export function ed25519Holds(signature: Uint8Array, message: Uint8Array, key: Uint8Array): boolean {
  const encodedR = signature.subarray(0, 32);
  const [A, R, S] = [decode(key), decode(encodedR), bytesToNumberLE(signature.subarray(32))];
  if (!A || !R || S >= Point.Fn.ORDER) return false;
  const k = bytesToNumberLE(sha512(concatBytes(encodedR, key, message))) % Point.Fn.ORDER;
  return Point.BASE.multiplyUnsafe(S).equals(R.add(A.multiplyUnsafe(k)));
}
