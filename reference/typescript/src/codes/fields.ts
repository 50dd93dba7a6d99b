// Reading the binary fields of a code, one after another: COD-4.
import { asUuid, hex } from "../encoding.ts";
import { demand } from "../errors.ts";
import { at } from "../lists.ts";
import { formatTime } from "../times.ts";

const EARLIEST = Date.parse("0001-01-01T00:00:00.000Z");
const LATEST = Date.parse("9999-12-31T23:59:59.999Z");

export function wellMade(holds: boolean): asserts holds {
  demand(holds, "unreadable", "The code does not hold the records of a draw. Ask for it again.");
}

export class Fields {
  private offset = 0;

  constructor(private readonly source: Uint8Array) {}

  get atEnd(): boolean {
    return this.offset === this.source.length;
  }

  bytes(length: number): Uint8Array {
    wellMade(this.offset + length <= this.source.length);
    this.offset += length;
    return this.source.subarray(this.offset - length, this.offset);
  }

  rest(): Uint8Array {
    return this.bytes(this.source.length - this.offset);
  }

  byte(): number {
    return at(this.bytes(1), 0);
  }

  hex(length: number): string {
    return hex(this.bytes(length));
  }

  uuid(): string {
    return asUuid(this.hex(16));
  }

  /** Reads an unsigned integer. One of 2^53 or more may be rounded, but the record's schema then refuses it. */
  integer(length: 4 | 8): number {
    return Number(BigInt(`0x${this.hex(length)}`));
  }

  time(): string {
    const time = Number(BigInt.asIntN(64, BigInt(`0x${this.hex(8)}`)));
    wellMade(EARLIEST <= time && time <= LATEST);
    return formatTime(time);
  }
}
