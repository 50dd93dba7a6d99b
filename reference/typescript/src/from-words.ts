// The adapter's `from_words`: a draw on a stream that starts with chosen words, to reach branches that no seed will.
import { accept, operationOf } from "./draw-spec.ts";
import type { RandomRequest } from "./draws.ts";
import { chooseArm, type ExploreRequest } from "./explore.ts";
import { readJson } from "./json.ts";
import { requestSeed, Stream } from "./stream.ts";

class PrefixedStream extends Stream {
  constructor(
    seed: string,
    private readonly prefix: Iterator<bigint, undefined>,
  ) {
    super(seed);
  }

  protected override word(): bigint {
    return this.prefix.next().value ?? super.word();
  }
}

export function fromWords(data: Uint8Array): object {
  const { words, request } = readJson(data) as { words: string[]; request: RandomRequest | ExploreRequest };
  const prefix = words.map((word) => BigInt(`0x${word}`));
  const stream = new PrefixedStream(requestSeed(request.seed).seed, prefix.values());
  if ("arms" in request) return chooseArm(request, stream);
  const { seed: _, ...given } = request;
  const spec = accept(given);
  return operationOf(spec).draw(spec.params, stream);
}
