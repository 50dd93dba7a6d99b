// Seeds and the stream: STR-1 to STR-4.
import { shake256 } from "@noble/hashes/sha3.js";
import { concatBytes, randomBytes } from "@noble/hashes/utils.js";
import { twoTo } from "./arithmetic.ts";
import { bigEndian, hex, plainHash, tag, unhex, utf8 } from "./encoding.ts";
import { at, times } from "./lists.ts";

const BLOCK = 1024;

/** STR-1 and DRW-3: the seed of a request, in hex. */
export function requestSeed(given: string | number | undefined): { seeded: boolean; seed: string } {
  if (given === undefined) return { seeded: false, seed: hex(randomBytes(32)) };
  const text = String(given);
  return { seeded: true, seed: /^[0-9a-fA-F]{64}$/.test(text) ? text.toLowerCase() : plainHash(utf8(text)) };
}

const block = (seed: string, i: number): Uint8Array =>
  shake256(concatBytes(tag("stream"), unhex(seed), bigEndian(i, 8)), { dkLen: BLOCK });

export class Stream {
  private view: DataView = new DataView(new ArrayBuffer(0));
  private offset = 0;
  private blocks = 0;

  constructor(private readonly seed: string) {}

  /** The start of the stream, for a draw that reads nothing else from it. */
  firstBytes(count: number): Uint8Array {
    const blocks = times(Math.ceil(count / BLOCK), (i) => block(this.seed, i));
    return concatBytes(...blocks).subarray(0, count);
  }

  /** The next 64 bits of the stream (STR-2). */
  private word(): bigint {
    if (this.offset === this.view.byteLength) {
      const bytes = block(this.seed, this.blocks++);
      this.view = new DataView(bytes.buffer, bytes.byteOffset, BLOCK);
      this.offset = 0;
    }
    this.offset += 8;
    return this.view.getBigUint64(this.offset - 8);
  }

  /** A uniform integer from 0 to n − 1 (STR-3). */
  below(n: bigint): bigint {
    let [words, span] = [1, 1n << 64n];
    for (; span < n; span <<= 64n) words++;
    const limit = span - (span % n);
    for (;;) {
      let x = 0n;
      for (let i = 0; i < words; i++) x = (x << 64n) | this.word();
      if (x < limit) return x % n;
    }
  }

  /** A random position in a list of this length. */
  position(length: number): number {
    return Number(this.below(BigInt(length)));
  }

  among<T>(list: T[]): T {
    return at(list, this.position(list.length));
  }

  /** A uniform number strictly between 0 and 1 (STR-4). */
  unit(): number {
    return (2 * Number(this.word() >> 12n) + 1) / twoTo(53);
  }
}
