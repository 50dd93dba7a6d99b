// Decoding signatures and keys: BCN-5.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { hex, unhex } from "../encoding.ts";

const { G1, G2 } = bls12_381;

export type G1Point = typeof G1.Point.BASE;
export type G2Point = typeof G2.Point.BASE;
type Point = { is0(): boolean; assertValidity(): void; toBytes(compressed: boolean): Uint8Array };

export const QUICKNET_KEY =
  "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c" +
  "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb" +
  "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";

/** What that key decodes to. A test checks it, so that no reader has to wait for that. */
const QUICKNET_POINT = {
  x: {
    c0: 0xd1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45an,
    c1: 0x3cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451n,
  },
  y: {
    c0: 0xe5db2b6bfbb01c867749cadffca88b36c24f3012ba09fc4d3022c5c37dce0f977d3adb5d183c7477c442b1f04515273n,
    c1: 0x1a714f2edb74119a2f2b0d5a7c75ba902d163700a61bc224ededd8e63aef7be1aaf8e93d7a9718b047ccddb3eb5d68bn,
  },
};

/** `assertValidity` checks the curve and the subgroup. */
function decode<P extends Point>(group: { fromBytes(bytes: Uint8Array): P }, encoded: string): P | null {
  try {
    const point = group.fromBytes(unhex(encoded));
    point.assertValidity();
    return !point.is0() && hex(point.toBytes(true)) === encoded ? point : null;
  } catch {
    return null;
  }
}

export const decodeSignature = (encoded: string): G1Point | null => decode(G1.Point, encoded);

export const decodeKey = (encoded: string): G2Point | null =>
  encoded === QUICKNET_KEY ? G2.Point.fromAffine(QUICKNET_POINT) : decode(G2.Point, encoded);
