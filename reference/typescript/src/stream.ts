// Seeds and the stream: STR-1 to STR-4.
import { shake256 } from "@noble/hashes/sha3.js";
import { concatBytes, randomBytes } from "@noble/hashes/utils.js";
import { twoTo } from "./arithmetic.ts";
import { bigEndian, hex, plainHash, tag, unhex, utf8 } from "./encoding.ts";
import { at, times } from "./lists.ts";

const BLOCK = 1024;
/** A block is made in pieces, because most draws in a batch use only the start of one. */
const PIECE = 128;

/** STR-1 and DRW-3: the seed of a request, in hex. */
export function requestSeed(given: string | number | undefined): { seeded: boolean; seed: string } {
  if (given === undefined) return { seeded: false, seed: hex(randomBytes(32)) };
  const text = String(given);
  return { seeded: true, seed: /^[0-9a-fA-F]{64}$/.test(text) ? text.toLowerCase() : plainHash(utf8(text)) };
}

/** Block `i` is the first 1,024 bytes that this gives. */
const block = (seed: string, i: number) =>
  shake256.create().update(concatBytes(tag("stream"), unhex(seed), bigEndian(i, 8)));

export class Stream {
  private view: DataView = new DataView(new ArrayBuffer(0));
  private offset = 0;
  private bytesMade = 0;
  private source: ReturnType<typeof block> | undefined;

  constructor(readonly seed: string) {}

  /** The start of the stream, for a draw that reads nothing else from it. */
  firstBytes(count: number): Uint8Array {
    const blocks = times(Math.ceil(count / BLOCK), (i) => block(this.seed, i).xof(BLOCK));
    return concatBytes(...blocks).subarray(0, count);
  }

  /** The next 64 bits of the stream (STR-2). */
  protected word(): bigint {
    if (this.offset === this.view.byteLength) {
      if (!this.source || this.bytesMade % BLOCK === 0) this.source = block(this.seed, this.bytesMade / BLOCK);
      const bytes = this.source.xof(PIECE);
      this.bytesMade += PIECE;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, PIECE);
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
