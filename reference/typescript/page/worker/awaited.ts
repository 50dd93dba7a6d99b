import { QUICKNET, roundTime } from "../../src/beacon.ts";
import type { Commitment } from "../../src/records.ts";
import type { Round } from "../protocol.ts";
import type { Document } from "./find.ts";

function unfinished(document: Document): Commitment | null {
  if (document.type === "commitment") return document.commitment;
  return document.type === "ticket" && !document.ticket.reveal ? document.ticket.commitment : null;
}

/** The round of quicknet that would finish a public draw, by the word of a document that is not yet checked. */
export function awaitedRound(document: Document): Round | null {
  const commitment = unfinished(document);
  const anchor = commitment?.seed_source === "none" ? commitment.beacon_anchor : undefined;
  if (anchor?.chain_hash !== QUICKNET.hash) return null;
  return { chainHash: anchor.chain_hash, round: anchor.round, time: roundTime(QUICKNET, anchor.round) };
}
