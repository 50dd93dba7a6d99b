// Random bytes: DRW-4.
import { base64 } from "@scure/base";
import { hex } from "../encoding.ts";
import { counted } from "../english.ts";
import { type Operation, withDefaults } from "./operation.ts";

type Params = { count: number; encoding: "hex" | "base64" };
type Outcome = { bytes: string };

export function writeBytes({ encoding }: Params, data: Uint8Array): Outcome {
  return { bytes: encoding === "hex" ? hex(data) : base64.encode(data) };
}

export const bytes: Operation<Params, Outcome> = {
  fill: (given) => withDefaults("bytes", given),
  count: ({ count }) => count,
  // The schema says all that this operation requires.
  checkRequirements: () => 0,
  worstCase: ({ count }) => 2 * count + 3,
  draw: (params, stream) => writeBytes(params, stream.firstBytes(params.count)),
  longEnough: ({ count }, stated) => typeof stated.bytes === "string" && stated.bytes.length >= count,
  describe: ({ count, encoding }) => `${counted(count, "byte")}, written in ${encoding}.`,
  traits: () => ({ entryLists: [], weightLists: [], oneOutcome: false, allChosen: false }),
};
