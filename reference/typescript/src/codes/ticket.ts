// What a ticket's code has after its record: TKT-8.
import * as schemas from "built:validators";
import { fit } from "../errors.ts";
import type { Attempt } from "../records.ts";
import { SALT_LENGTH, TICKET_SCHEMA, type Ticket } from "../tickets/ticket.ts";
import type { Fields } from "./fields.ts";
import { pair } from "./rows.ts";

export function readTicketRow(row: unknown, fields: Fields, record: Attempt): Ticket {
  const [entry, number] = pair(row);
  const salt = fields.hex(SALT_LENGTH);
  const path: string[] = [];
  while (!fields.atEnd) path.push(fields.hex(32));
  return fit(schemas.ticket, { schema: TICKET_SCHEMA, ...record, entry, number, salt, path }, "unreadable");
}
