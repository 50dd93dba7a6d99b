// A ticket, and its leaf in a sealed list: TKT-2 and TKT-3.
import { tag, unhex, utf8 } from "../encoding.ts";
import type { JsonObject } from "../json.ts";
import type { Attempt } from "../records.ts";
import { leafHash } from "../tree.ts";

export const TICKET_SCHEMA = "entropy/v1/ticket";
export const SALT_LENGTH = 16;

export type Ticket = Attempt & {
  schema: string;
  entry: string;
  number: number;
  salt: string;
  path: string[];
  outcome?: JsonObject;
};

export const ticketLeaf = (salt: string, entry: string): Uint8Array =>
  leafHash(tag("ticket"), unhex(salt), utf8(entry));
