// drand chains and rounds: BCN-1 to BCN-4.
import { signedRound } from "./bls.ts";
import { bigEndian, plainHash, unhex, utf8 } from "./encoding.ts";
import type { Anchor, Header } from "./records.ts";

export type Chain = {
  hash: string;
  period: number;
  genesis_time: number;
  groupHash: string;
  public_key: string;
  metadata: { beaconID: string };
};

export const QUICKNET: Chain = {
  hash: "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
  period: 3,
  genesis_time: 1692803367,
  groupHash: "f477d5c89f21a17c863a7f937c6a6d15859414d2be09cd448d4279af331c5d3e",
  public_key:
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c" +
    "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb" +
    "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
  metadata: { beaconID: "quicknet" },
};

const YEAR_10000 = Date.UTC(10000, 0);

/** Computes the hash that identifies a chain (BCN-1). */
export function chainHash({ period, genesis_time, public_key, groupHash, metadata: { beaconID } }: Chain): string {
  const id = utf8(beaconID === "default" ? "" : beaconID);
  return plainHash(bigEndian(period, 4), bigEndian(genesis_time, 8), unhex(public_key), unhex(groupHash), id);
}

/** Finds the chain that a draw names, which is quicknet or the one that the verifier supplied (BCN-2). */
export const knownChain = (anchor: Anchor, supplied?: Chain): Chain | undefined =>
  [QUICKNET, supplied].find((chain) => chain?.hash === anchor.chain_hash);

export const onOtherChain = ({ beacon_anchor: anchor }: Header): boolean =>
  anchor !== undefined && anchor.chain_hash !== QUICKNET.hash;

/** The time of a round, in milliseconds (BCN-3). It is exact until far beyond the year 10000. */
export const roundTime = (chain: Chain, round: number): number =>
  (chain.genesis_time + (round - 1) * chain.period) * 1000;

export function inOrder(chain: Chain, round: number, committedAt: string): boolean {
  const time = roundTime(chain, round);
  return Date.parse(committedAt) < time && time < YEAR_10000;
}

/**
 * The last key, round and signature that verified. Verifying is the slowest step of a check, and the page meets one
 * round up to five times: in the answer of each of four relays, and then in the receipt.
 */
let lastHeld = "";

/** Whether this is the chain's signature for this round (BCN-4). */
export function roundHolds(chain: Chain, round: number, signature: string): boolean {
  const claim = `${chain.public_key} ${round} ${signature}`;
  if (claim !== lastHeld && !signedRound(chain.public_key, round, signature)) return false;
  lastHeld = claim;
  return true;
}
