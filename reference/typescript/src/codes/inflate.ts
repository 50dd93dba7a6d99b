// Inflating the text of a code, strictly and within a bound: step 5 of COD-2.
import { Z_FINISH, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit2 } from "pako";
import { demand } from "../errors.ts";
import { wellMade } from "./fields.ts";

const MAX_TEXT = 4_194_304;
/** To zlib, a negative window size means a raw stream. */
const RAW_DEFLATE = -15;

export function inflate(deflated: Uint8Array): Uint8Array {
  const stream = new ZStream();
  zlibInflateInit2(stream, RAW_DEFLATE);
  stream.input = deflated;
  stream.avail_in = deflated.length;
  // One spare byte shows whether the stream goes past the bound.
  stream.output = new Uint8Array(MAX_TEXT + 1);
  stream.avail_out = stream.output.length;
  const status = zlibInflate(stream, Z_FINISH);
  demand(stream.next_out <= MAX_TEXT, "limit_exceeded", "The code holds more than 4 MiB of text.");
  wellMade(status === Z_STREAM_END && stream.avail_in === 0);
  return stream.output.subarray(0, stream.next_out);
}
