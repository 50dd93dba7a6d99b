// A beacon that can sign any round, for draws at times that no published round in vectors/ fits. Pages that are built
// with `standInKey` take its key for quicknet's. The published pages never are.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { timeOfRound } from "./servers.mjs";

const { shortSignatures } = bls12_381;
const SECRET = new Uint8Array(32).fill(7);

export const standInKey = {
  name: "stand-in-key",
  setup(build) {
    const key = shortSignatures.getPublicKey(SECRET).toHex();
    build.onLoad({ filter: /src[\\/]beacon\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/public_key:\s*"[^,]*,/, `public_key: "${key}",`),
      loader: "ts",
    }));
  },
};

export function standInSignature(round) {
  const number = Buffer.alloc(8);
  number.writeBigUInt64BE(BigInt(round));
  const message = shortSignatures.hash(createHash("sha256").update(number).digest());
  return shortSignatures.sign(message, SECRET).toHex();
}

/** The latest round at this time. */
export const roundAt = (time) => Math.floor((time - timeOfRound(1)) / 3000) + 1;

/** An honest relay of the stand-in, which has reached `latest`. */
export function standIn(latest) {
  const signatures = new Map();
  return (asked, response) => {
    const round = asked === "latest" ? latest : Number(asked);
    if (round > latest) return response.writeHead(425).end();
    if (!signatures.has(round)) signatures.set(round, standInSignature(round));
    response.end(JSON.stringify({ round, signature: signatures.get(round) }));
  };
}
