// Who signed a checkpoint, and when: WIT-3 and WIT-7.
import { hex, utf8 } from "../encoding.ts";
import { ed25519Holds } from "../signature.ts";
import { heldInTime } from "../times.ts";
import { type Checkpoint, issuerKey, type Key } from "./checkpoint.ts";

const SIGNATURE_LENGTH = 64;
const TIME_LENGTH = 8;
const TIME_LIMIT = 1n << 63n;

const signaturesBy = ({ name, id }: Key, { lines }: Checkpoint): Uint8Array[] =>
  lines.filter((line) => line.name === name && line.id === id).map(({ signature }) => signature);

const holds = (signature: Uint8Array, message: string, { publicKey }: Key): boolean =>
  signature.length === SIGNATURE_LENGTH && ed25519Holds(signature, utf8(message), publicKey);

export function signedByIssuer(checkpoint: Checkpoint, issuer: string): boolean {
  const key = issuerKey(issuer);
  const signatures = signaturesBy(key, checkpoint);
  return signatures.length > 0 && signatures.every((signature) => holds(signature, checkpoint.text, key));
}

/** The time of a cosignature in milliseconds, or null if the line does not hold or its time is out of range. */
function cosignedAt(signature: Uint8Array, text: string, witness: Key): number | null {
  const time = BigInt(`0x${hex(signature.subarray(0, TIME_LENGTH))}`);
  if (time === 0n || time >= TIME_LIMIT) return null;
  const message = `cosignature/v1\ntime ${time}\n${text}`;
  return holds(signature.subarray(TIME_LENGTH), message, witness) ? Number(time) * 1000 : null;
}

/** Whether the witness signed the checkpoint at least a minute before the round (WIT-7). */
export function cosignedInTime(checkpoint: Checkpoint, witness: Key, issuer: string, roundTime: number): boolean {
  if (hex(witness.publicKey) === issuer) return false;
  const times = signaturesBy(witness, checkpoint).map((signature) => cosignedAt(signature, checkpoint.text, witness));
  return times.every((time) => time !== null) && times.some((time) => heldInTime(time, roundTime));
}
